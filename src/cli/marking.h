// The options of grade and report that give a class its marks, and the files that they write.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "cli/console.h"
#include "cli/output_files.h"
#include "report/gradebook/gradebook.h"
#include "report/gradebook/overrides.h"

namespace puyo {

std::vector<Option> marking_options();

// Writes a file; see `deliver`.
using Writer = std::function<void()>;

class Marking {
 public:
  // Reads the gradebook and the overrides. Throws InputError.
  explicit Marking(const Arguments& arguments);

  bool needs_scores() const;
  std::vector<Student> roster() const;
  // For before the work, when the submissions have no verdicts yet. Throws InputError if the sheets
  // do not fit the class.
  std::vector<OutputFile> prepare(const RunResult& planned) const;

  std::vector<Mark> marks(const RunResult& result) const;
  // They refer to the marks.
  std::vector<Writer> writers(const std::vector<Mark>& marks, Console& console) const;

 private:
  bool has_moodle_ids() const { return gradebook_ && gradebook_->is_moodle(); }

  const Arguments& arguments_;
  std::optional<Gradebook> gradebook_;
  std::optional<Overrides> overrides_;
};

}  // namespace puyo
