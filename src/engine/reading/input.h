#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/os/descriptor.h"
#include "base/os/file_window.h"
#include "base/text/encoding.h"

namespace puyo {

inline constexpr std::size_t kMaxLineBytes = 1 << 20;

// A file or a pipe as lines, in bounded memory and without a BOM. UTF-16 and UTF-32 arrive as
// UTF-8. Everything throws InputError.
class Input {
 public:
  // "-" is standard input.
  explicit Input(const std::string& path);
  Input(std::string name, Descriptor descriptor);

  const std::string& name() const { return name_; }
  std::uint64_t line_number() const { return line_number_; }  // of the last line taken

  // Without its LF, CRLF or CR. It lasts until the next call. Nothing at the end.
  std::optional<std::string_view> next_line();

  // Whether next_line() would have to wait for a person, or for a program that is slow or quiet.
  bool is_stalled(int milliseconds);

  // The bytes ahead: at least `wanted`, unless the input ends or would block first.
  std::string_view peek(std::size_t wanted);
  // May go beyond the bytes seen only if allows_windows().
  void skip(std::uint64_t bytes, std::uint64_t lines);

  // Whether this is a regular file whose bytes need no decoding.
  bool allows_windows() const { return regular_ && !decoder_; }
  std::uint64_t offset() const { return read_so_far_ - (decoder_ ? 0 : end_ - begin_); }
  std::shared_ptr<const FileWindow> window(std::uint64_t start, std::size_t size) const {
    return std::make_shared<FileWindow>(descriptor_.get(), start, size);
  }

 private:
  std::string_view ahead() const { return {buffer_.data() + begin_, end_ - begin_}; }
  std::size_t find_line_end() const;
  bool can_read_within(int milliseconds) const;
  void read_more();
  void decode_from(std::size_t start);

  std::string name_;
  Descriptor descriptor_;
  bool regular_ = false;
  off_t size_at_start_ = 0;
  bool ended_ = false;
  bool encoding_known_ = false;
  bool undecodable_ = false;
  std::unique_ptr<Decoder> decoder_;
  std::vector<char> buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  std::uint64_t read_so_far_ = 0;
  std::uint64_t line_number_ = 0;
  std::chrono::steady_clock::time_point last_stall_ = std::chrono::steady_clock::now();
};

}  // namespace puyo
