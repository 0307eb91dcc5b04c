#include "report/formats/csv.h"

#include <fmt/format.h>

#include "base/text/ascii.h"
#include "base/text/encoding.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "report/terminal/observation_text.h"
#include "report/terminal/submission_text.h"
#include "results/class_marks.h"

namespace puyo {
namespace {

std::string field(std::string_view value) {
  const std::string text = printable(value);
  // A spreadsheet would run these as a formula, quoted or not.
  const std::string_view start = without_leading(text, " ");
  std::string quoted = !start.empty() && contains("=+-@", start[0]) ? "\"'" : "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string line(std::vector<std::string> values) {
  for (std::string& value : values) value = field(value);
  return joined(values, ",") + "\r\n";
}

// On one line, in a form that our reader takes.
std::string board_field(const Board& board) {
  std::vector<std::string> rows = split(board_text(board), '\n');
  rows.pop_back();
  return joined(rows, "/");
}

std::string submission_line(const SubmissionResult& one) {
  std::vector<std::string> notes;
  notes.reserve(one.notes.size());
  for (const Note& note : one.notes) notes.push_back(note.text);
  const std::string board = one.counterexample ? board_field(one.counterexample->board) : "";
  const std::string since(one.change ? change_name(*one.change) : "");
  const Counterexample found = one.counterexample.value_or(Counterexample{});
  const Diagnosis diagnosis = one.diagnosis.value_or(Diagnosis{});
  return line(
      {one.path, one.student.value_or(""), one.language, std::string(verdict_name(one.verdict)),
       std::to_string(one.passed), std::to_string(one.tried), std::to_string(one.total), since,
       headline(one), diagnosis.id, diagnosis.text, joined(notes, "; "), board, one.source,
       observation_text(found), found.places.empty() ? "" : std::to_string(found.places[0].line),
       found.places.empty() ? "" : found.places[0].file, one.first_failure});
}

}  // namespace

std::string run_csv(const RunResult& result) {
  // Without the mark, Excel reads the file in the machine's code page.
  std::string csv = std::string(kByteOrderMark) +
                    line({"path", "student", "language", "verdict", "passed", "tried", "total",
                          "change", "summary", "diagnosis", "advice", "notes", "board", "source",
                          "departure", "line", "file", "first_failure"});
  for (const SubmissionResult& one : result.submissions) csv += submission_line(one);
  return csv;
}

std::string marks_csv(const RunResult& result) {
  std::string csv =
      std::string(kByteOrderMark) + line({"student", "id", "late", "path", "verdict", "score"});
  for (const Mark& mark : marks_of(result)) {
    const SubmissionResult& best = *mark.best;
    const std::optional<double> score = score_of(best);
    csv += line({mark.student, best.student_id,
                 !best.late   ? ""
                 : *best.late ? "yes"
                              : "no",
                 best.path, std::string(verdict_name(best.verdict)),
                 score ? fmt::format("{:g}", *score) : ""});
  }
  return csv;
}

std::string matrix_head() {
  return std::string(kByteOrderMark) + line({"path", "board", "verdict", "expected", "output"});
}

std::string matrix_rows(const std::string& path, const BoardSet& set, std::span<const int> answers,
                        std::span<const BoardVerdict> rows) {
  const std::string start = field(path);
  std::string csv;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const BoardVerdict& row = rows[index];
    const std::string output =
        row.verdict == Verdict::ac ? std::to_string(answers[index]) : row.output;
    const bool is_number =
        !output.empty() && consists_of(output.substr(output[0] == '-' ? 1 : 0), "0123456789");
    csv += fmt::format("{},{},{},{},{}\r\n", start, field(set.name_of(index)),
                       row.verdict ? verdict_name(*row.verdict) : "UNTRIED", answers[index],
                       is_number ? output : field(output));
  }
  return csv;
}

}  // namespace puyo
