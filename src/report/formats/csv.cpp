#include "report/formats/csv.h"

#include <fmt/format.h>

#include "base/text/ascii.h"
#include "base/text/csv_cell.h"
#include "base/text/encoding.h"
#include "base/text/wording.h"
#include "report/terminal/explanation_text.h"
#include "report/terminal/submission_text.h"
#include "results/class_marks.h"

namespace puyo {
namespace {

std::string field(std::string_view value) { return csv_quoted(as_spreadsheet_text(value)); }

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

// Without the mark, Excel reads the file in the machine's code page.
std::string first_line(std::vector<std::string> columns) {
  return std::string(kByteOrderMark) + line(std::move(columns));
}

std::string mark_line(const Mark& mark, bool with_comment) {
  std::vector<std::string> values{mark.student, mark.id};
  if (mark.best == nullptr) {
    values.insert(values.end(), {"", "", ""});
  } else {
    const std::optional<bool> late = mark.best->late;
    values.insert(values.end(), {!late   ? ""
                                 : *late ? "yes"
                                         : "no",
                                 mark.best->path, std::string(verdict_name(mark.best->verdict))});
  }
  const std::optional<double> score = mark.score();
  values.push_back(score ? fmt::format("{:g}", *score) : "");
  if (with_comment) values.push_back(mark.teacher.comment);
  values.push_back(mark.review());
  return line(values);
}

}  // namespace

std::vector<std::string> report_columns() {
  return {"path",  "student", "language",  "verdict",   "passed", "tried",
          "total", "change",  "summary",   "diagnosis", "advice", "notes",
          "board", "source",  "departure", "line",      "file",   "first_failure"};
}

std::vector<std::string> marks_columns(bool with_comments) {
  std::vector<std::string> columns{"student", "id", "late", "path", "verdict", "score", "review"};
  if (with_comments) columns.insert(columns.end() - 1, "comment");
  return columns;
}

std::vector<std::string> matrix_columns() {
  return {"path", "board", "verdict", "expected", "output"};
}

std::string run_csv(const RunResult& result) {
  std::string csv = first_line(report_columns());
  for (const SubmissionResult& one : result.submissions) csv += submission_line(one);
  return csv;
}

std::string marks_csv(const std::vector<Mark>& marks, bool with_comments) {
  std::string csv = first_line(marks_columns(with_comments));
  for (const Mark& mark : marks) csv += mark_line(mark, with_comments);
  return csv;
}

std::string matrix_head() { return first_line(matrix_columns()); }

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
