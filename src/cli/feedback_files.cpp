#include "cli/feedback_files.h"

#include <algorithm>
#include <set>

#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "cli/saved_boards.h"
#include "report/formats/recognition.h"
#include "report/gradebook/page_archive.h"
#include "report/gradebook/sites.h"
#include "report/page/html.h"

namespace puyo {
namespace {

// Without a worksheet, only the name of Moodle's own folder shows that an ID is a participant's.
std::vector<Participant> named_by_moodle(const Mark& mark) {
  if (mark.is_group || mark.id.empty() || !is_in_moodle_folder(mark)) return {};
  return {{mark.student, mark.id, mark.id}};
}

}  // namespace

FeedbackFiles::FeedbackFiles(Path target, const std::vector<Mark>& marks, bool has_moodle_ids)
    : target_(std::move(target)),
      is_zip_(extension_of(target_) == ".zip" && !std::filesystem::is_directory(target_)) {
  std::set<std::string> taken;
  for (const Mark& mark : marks) {
    if (mark.best == nullptr && !mark.teacher.score && mark.teacher.comment.empty()) continue;
    const std::vector<Participant> people = has_moodle_ids ? mark.members : named_by_moodle(mark);
    // A group's members may all have marks of their own.
    const bool is_for_moodle =
        !people.empty() || (has_moodle_ids && mark.gradebook_trouble.empty());
    if (is_zip_ && is_for_moodle) {
      // Moodle takes the second word between underscores for the ID. Before 4.1 it wants the last
      // one.
      for (const Participant& one : people)
        names_.push_back(file_name_part(one.name) + '_' + one.id + kMoodleFolderEnd +
                         "file_/feedback.html");
    } else {
      const std::string label = mark.student + ' ' + mark.id;
      // Some file systems take two cases for one.
      const bool is_free = taken.insert(lower_case(file_name_part(label))).second;
      const std::string stem =
          is_free ? file_name_part(label)
                  : first_free(hashed_name(label, ""), [&](const std::string& name) {
                      return taken.insert(lower_case(name)).second;
                    });
      names_.push_back(stem + ".html");
      not_for_moodle_.push_back(&mark);
    }
    marks_.resize(names_.size(), &mark);
  }
}

std::vector<OutputFile> FeedbackFiles::prepare() const {
  if (is_zip_) {
    const auto is_unknown_group = [](const Mark* mark) {
      return mark->is_group && mark->gradebook_trouble.empty();
    };
    if (std::ranges::any_of(not_for_moodle_, is_unknown_group))
      throw InputError(
          "Moodle takes feedback for each member of a group, so --feedback FILE.zip needs the "
          "--gradebook that lists them");
    return {{"feedback", target_, is_page_archive}};
  }
  require_writable_folder(target_);
  std::vector<OutputFile> files;
  files.reserve(names_.size());
  for (const std::string& name : names_)
    files.push_back({"feedback", target_ / name, is_page_file});
  return files;
}

std::string FeedbackFiles::write(Hints hints, Locale locale) const {
  const auto page = [&](std::size_t index) {
    const UseLocale use(locale);
    return feedback_html(*marks_[index], hints);
  };
  if (!is_zip_) {
    for (std::size_t index = 0; index < names_.size(); ++index)
      write_file(target_ / names_[index], page(index));
    return "";
  }
  write_file(target_, page_archive(names_, page));
  if (not_for_moodle_.empty()) return "";
  return "Moodle's upload will pass over " + counted(not_for_moodle_.size(), "page") + " of " +
         target_.native() + ", such as that of " + not_for_moodle_[0]->label() +
         ": no participant's number is known";
}

}  // namespace puyo
