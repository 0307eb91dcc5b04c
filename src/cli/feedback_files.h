// What --feedback writes: a page for each student, in a folder or in a zip that Moodle takes.
#pragma once

#include <vector>

#include "cli/output_files.h"
#include "report/page/hints.h"
#include "results/class_marks.h"

namespace puyo {

class FeedbackFiles {
 public:
  // With `has_moodle_ids`, the marks' members are Moodle's participants.
  FeedbackFiles(Path target, const std::vector<Mark>& marks, bool has_moodle_ids);

  // For before the work. Makes the folder, and throws InputError if Moodle could not take the zip.
  std::vector<OutputFile> prepare() const;
  // Gives a sentence for the user, if there is one.
  std::string write(Hints hints, Locale locale) const;

 private:
  Path target_;
  bool is_zip_;
  std::vector<std::string> names_;
  std::vector<const Mark*> marks_;  // one for each name
  std::vector<const Mark*> not_for_moodle_;
};

}  // namespace puyo
