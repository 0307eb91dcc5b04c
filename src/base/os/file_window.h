#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace puyo {

// A stretch of a regular file, mapped to spare the copy that read() makes. It is shorter at the
// file's end, and empty if the file cannot be mapped.
class FileWindow {
 public:
  FileWindow(int descriptor, std::uint64_t offset, std::size_t size);
  FileWindow(const FileWindow&) = delete;
  FileWindow& operator=(const FileWindow&) = delete;
  ~FileWindow();

  // For the calling thread, until its next call. Where the file has since been cut short, or the
  // disk fails, the bytes are NULs.
  std::string_view bytes(std::size_t start, std::size_t size) const;

 private:
  char* pages_ = nullptr;
  std::size_t skipped_ = 0;  // of the first page
  std::size_t size_ = 0;
};

}  // namespace puyo
