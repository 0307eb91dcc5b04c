#include "cli/marking.h"

#include <map>

#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "cli/feedback_files.h"
#include "cli/shared_options.h"
#include "report/formats/csv.h"
#include "report/formats/recognition.h"

namespace puyo {
namespace {

void note_if_any(const std::string& sentence, Console& console) {
  if (!sentence.empty()) console.note("note: " + printable(sentence));
}

void say_what_to_review(const std::vector<Mark>& marks, Console& console) {
  constexpr std::size_t kMostNamed = 10;  // --marks has them all
  std::map<std::string, std::vector<std::string>> by_reason;
  for (const Mark& mark : marks) by_reason[mark.review()].push_back(mark.label());
  by_reason.erase("");
  for (auto& [reason, students] : by_reason) {
    const std::size_t count = students.size();
    students.resize(std::min(count, kMostNamed));
    if (count > kMostNamed) students.push_back("and " + with_commas(count - kMostNamed) + " more");
    console.note(printable("review (" + reason + "): " + joined(students, "; ")));
  }
}

// Nothing tells a sheet as we wrote it from one in which the teacher has since changed a score.
void write_sheet(const Path& file, const std::string& bytes, Console& console) {
  namespace fs = std::filesystem;
  std::error_code error;
  const bool is_there = !is_stream(file) && fs::is_regular_file(file, error);
  const std::string earlier = is_there ? read_file(file, Sheet::kMostBytes) : "";
  if (!earlier.empty() && earlier != bytes) {
    const std::string backup = first_free(file.native() + ".bak", [&](const std::string& name) {
      return !fs::exists(fs::symlink_status(name, error));
    });
    if (!fs::copy_file(file, backup, error))
      throw MachineError(printable(backup) + ": " + error.message());
    note_if_any("the earlier " + file.native() + " was different, and is kept as " + backup,
                console);
  }
  write_file(file, bytes);
}

}  // namespace

std::vector<Option> marking_options() {
  return {
      {"marks", "FILE", "write CSV with each student's score, from 0 to 100, and what to review"},
      {"feedback", "PATH",
       "write a page for each student into a folder, or into a .zip for Moodle"},
      {"gradebook", "FILE", "the class list: Moodle's grading worksheet, or Canvas's export"},
      {"gradebook-out", "FILE", "write that sheet again, with the scores filled in"},
      {"gradebook-column", "NAME", "the column to fill, if the sheet has several that could be"},
      {"overrides", "FILE", "CSV of id, score and comment: your own word on some students"}};
}

Marking::Marking(const Arguments& arguments) : arguments_(arguments) {
  for (const std::string option : {"gradebook-out", "gradebook-column"}) {
    if (arguments.has(option) && !arguments.has("gradebook"))
      throw InputError("--" + option + " needs the --gradebook that Moodle or Canvas exported");
  }
  for (const std::string option : {"gradebook-out", "overrides"}) {
    if (arguments.has(option) && arguments.has("shard"))
      throw InputError("--" + option +
                       " is for the whole class; give it to 'report', which merges the shards");
  }
  if (const auto file = arguments.text("gradebook"))
    gradebook_.emplace(
        *file, Sheet::bytes_of(*file),
        ScoreColumn{arguments.has("gradebook-out"), arguments.text("gradebook-column")});
  if (const auto file = arguments.text("overrides"))
    overrides_.emplace(*file, Sheet::bytes_of(*file));
}

bool Marking::needs_scores() const {
  return arguments_.has("marks") || arguments_.has("feedback") || gradebook_ || overrides_;
}

std::vector<Student> Marking::roster() const {
  return gradebook_ ? gradebook_->roster() : std::vector<Student>{};
}

std::vector<Mark> Marking::marks(const RunResult& result) const {
  std::vector<Mark> marks = marks_of(result);
  // A part of the class cannot show who is missing.
  if (result.partial || result.shard) return marks;
  if (gradebook_) gradebook_->match(marks);
  if (overrides_) overrides_->apply(marks);
  return marks;
}

std::vector<OutputFile> Marking::prepare(const RunResult& planned) const {
  const std::vector<Mark> all = marks(planned);
  std::vector<OutputFile> files;
  if (const auto target = arguments_.text("feedback"))
    files = FeedbackFiles(*target, all, has_moodle_ids()).prepare();
  if (const auto file = arguments_.text("marks")) files.push_back({"marks", *file, is_marks_file});
  if (const auto file = arguments_.text("gradebook-out"); file && gradebook_) {
    const auto is_filled_copy = [&sheet = *gradebook_, all](const Path& old) {
      return sheet.is_filled_copy(read_file(old, Sheet::kMostBytes), all);
    };
    files.push_back({"gradebook-out", *file, is_filled_copy,
                     "is another file, or has cells that this run would lose"});
  }
  return files;
}

void Marking::write(const std::vector<Mark>& marks, Outputs& outputs, Console& console) const {
  outputs.make_if_given("marks", [&](const Path& file) {
    write_sheet(file, marks_csv(marks, overrides_.has_value()), console);
  });
  outputs.make_if_given("feedback", [&](const Path& target) {
    const FeedbackFiles files(target, marks, has_moodle_ids());
    note_if_any(files.write(chosen_hints(arguments_), chosen_locale(arguments_)), console);
  });
  if (gradebook_) {
    outputs.make_if_given("gradebook-out", [&, &sheet = *gradebook_](const Path& file) {
      const Gradebook::Filled filled = sheet.filled(marks);
      write_sheet(file, filled.bytes, console);
      for (const std::string& note : filled.notes) note_if_any(note, console);
    });
  }
  if (needs_scores()) say_what_to_review(marks, console);
}

}  // namespace puyo
