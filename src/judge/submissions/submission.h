#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/os/scratch_folder.h"
#include "programs/languages/languages.h"
#include "results/run_result.h"

namespace puyo {

inline constexpr std::size_t kLargestSource = 1 << 20;

// A file that a submission needs beside its own.
struct Companion {
  std::string name;  // in the project
  Path file;
  std::string path;          // as reports give it
  std::string bytes = {};    // once read
  bool is_included = false;  // by another file, so the compiler is not given its name
  bool is_doubtful = false;  // the submission may build without it
};

struct Submission {
  Path file;
  std::string path;  // as reports give it
  std::optional<Student> student;
  std::string language;
  // Why it cannot be graded: a student handed in nothing that can be, or it cannot be read.
  std::optional<Note> obstacle = std::nullopt;
  std::string bytes = {};  // once read; past the limit, one more than that
  bool is_read = false;    // pasted code is from the start
  std::string name = {};   // as its author gave it, with the folders that its project needs
  std::vector<Companion> companions = {};
  std::shared_ptr<ScratchFolder> unpacked = nullptr;  // that its file lies in
  std::optional<Note> remark = std::nullopt;          // on how it was found

  std::size_t size_limit() const { return language == kExecutable ? 64 << 20 : kLargestSource; }
  Companion& add_companion(const std::string& its_name, const Path& its_file);
  // Once read: of its bytes, and of its companions' names and bytes.
  std::string source_digest() const;
};

// Each is read only when its turn comes, so that a large class takes little memory.
Submission with_bytes(Submission submission);

// Relative to the working folder, if it lies there.
std::string shown_path(const Path& file);

// "post.md" for "post.md#2".
std::string document_of(const std::string& path);

bool lies_under(const Path& path, const Path& folder);

}  // namespace puyo
