// What a command writes. An output replaces only an empty file, or a report of its own kind.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/os/files.h"
#include "cli/arguments.h"

namespace puyo {

using KindTest = std::function<bool(const Path&)>;

struct OutputFile {
  std::string option;
  Path path;
  KindTest is_own_kind;
  std::string refusal = {};  // what is wrong with a file that fails the test, if not its kind
};

// For before the work. Throws InputError if one cannot be written, would replace something else
// or an input of this command, or is named twice.
void require_safe_outputs(const std::vector<OutputFile>& outputs, const Arguments& arguments);

// A long run's result is not lost to one output that fails: the others are still made.
class Outputs {
 public:
  explicit Outputs(const Arguments& arguments) : arguments_(arguments) {}

  void make(const std::function<void()>& write);
  // At the option's path.
  void make_if_given(const std::string& option, const std::function<void(const Path&)>& write);
  // Throws one MachineError for all that failed.
  void finish() const;

 private:
  const Arguments& arguments_;
  std::vector<std::string> failures_;
};

bool may_replace(const Path& path, const KindTest& is_own_kind);

// For names that we choose: the stem itself if it `is_free`, or else STEM-2, STEM-3 and so on.
std::string first_free(const std::string& stem,
                       const std::function<bool(const std::string&)>& is_free);

}  // namespace puyo
