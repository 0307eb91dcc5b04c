// A gradebook and, after a form feed, a sheet of overrides, on any bytes: a refusal that is safe to
// print, or a filled sheet in which only the class's grades and comments have changed.
#include <set>

#include "base/os/descriptor.h"
#include "base/text/errors.h"
#include "report/gradebook/gradebook.h"
#include "report/gradebook/overrides.h"
#include "report/gradebook/page_archive.h"
#include "target.h"

namespace puyo {
namespace {

// The first few on the roster hand in work, as Moodle names it.
RunResult run_of(const std::vector<Student>& roster) {
  constexpr std::array kScores{100.0, 99.9, 24.6, 0.0};
  RunResult run;
  for (std::size_t index = 0; index < std::min(roster.size(), kScores.size()); ++index) {
    SubmissionResult& one = run.submissions.emplace_back();
    one.path = roster[index].name + '_' + roster[index].id + kMoodleFolderEnd + "file/a.c";
    one.student = roster[index].name;
    one.student_id = roster[index].id;
    one.verdict = index == 0 ? Verdict::ac : Verdict::wa;
    one.stored_score = kScores[index];
  }
  return run;
}

void check_filling(const Sheet& before, const SheetLayout& layout, const std::string& filled,
                   const std::vector<Mark>& marks) {
  const Sheet after(
      "filled", filled,
      [&](const Sheet& sheet, std::size_t row) {
        return row == before.heading_row() && sheet.separator() == before.separator();
      },
      "has lost its headings");
  require(after.rows() == before.rows(), "the filled sheet", "has other rows");
  std::set<std::size_t> rows;
  std::set<std::pair<std::size_t, std::size_t>> ours;
  for (const Mark& mark : marks) {
    for (const Participant& member : mark.members) {
      require(rows.insert(member.row).second, "a student", "has two marks");
      if (layout.comment_column && !mark.teacher.comment.empty())
        ours.emplace(member.row, *layout.comment_column);
      const std::string& grade = after.cell(member.row, layout.score_column);
      if (!mark.score() || grade == before.cell(member.row, layout.score_column)) continue;
      ours.emplace(member.row, layout.score_column);
      const std::optional<double> maximum = number_in_cell(layout.maximum);
      require(number_in_cell(grade) >= 0 && number_in_cell(grade) <= maximum, "a grade",
              "is not from 0 to the maximum");
      require(mark.score() == 100 || number_in_cell(grade) < maximum, "a failure",
              "has full marks");
    }
  }
  for (std::size_t row = 0; row < before.rows(); ++row) {
    const std::size_t columns = std::max(before.columns(row), after.columns(row));
    for (std::size_t column = 0; column < columns; ++column)
      require(ours.contains({row, column}) || after.cell(row, column) == before.cell(row, column),
              "a cell", "has changed, and is not ours");
  }
}

}  // namespace
}  // namespace puyo

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace puyo;
  const std::string_view text = as_text(data, size);
  if (text.starts_with("PK")) is_page_archive("/dev/fd/" + std::to_string(memory_file(text).get()));
  const std::string bytes(text.substr(0, text.find('\f')));
  const ScoreColumn wanted{true, std::nullopt};
  std::optional<Gradebook> gradebook;
  RunResult run;
  std::vector<Mark> marks;
  try {
    gradebook.emplace("fuzz", bytes, wanted);
    run = run_of(gradebook->roster());
    marks = marks_of(run);
    gradebook->match(marks);
    if (bytes.size() < size)
      Overrides("fuzz", std::string(text.substr(bytes.size() + 1))).apply(marks);
  } catch (const InputError& error) {
    require_printable(error.what(), "the error");
    return 0;
  }
  std::string filled = gradebook->filled(marks).bytes;
  if (planted_bug() == "filling-drops-quotes") std::erase(filled, '"');
  check_filling(gradebook->sheet(), gradebook->layout(), filled, marks);
  return 0;
}
