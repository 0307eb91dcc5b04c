// The options of grade and report that give a class its marks, and the files that they write.
#pragma once

#include <optional>
#include <vector>

#include "cli/console.h"
#include "cli/output_files.h"
#include "report/gradebook/gradebook.h"
#include "report/gradebook/overrides.h"

namespace puyo {

std::vector<Option> marking_options();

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
  void write(const std::vector<Mark>& marks, Outputs& outputs, Console& console) const;

 private:
  // A shard's marks are not matched with the gradebook.
  bool has_moodle_ids() const {
    return gradebook_ && gradebook_->is_moodle() && !arguments_.has("shard");
  }

  const Arguments& arguments_;
  std::optional<Gradebook> gradebook_;
  std::optional<Overrides> overrides_;
};

}  // namespace puyo
