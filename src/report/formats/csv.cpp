#include "base/text/ascii.h"
#include "base/text/encoding.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "report/formats/formats.h"
#include "report/terminal/departure_text.h"
#include "report/terminal/submission_text.h"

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
       departure_text(found), found.places.empty() ? "" : std::to_string(found.places[0].line)});
}

}  // namespace

std::string run_csv(const RunResult& result) {
  // Without the mark, Excel reads the file in the machine's code page.
  std::string csv =
      std::string(kByteOrderMark) +
      line({"path", "student", "language", "verdict", "passed", "tried", "total", "change",
            "summary", "diagnosis", "advice", "notes", "board", "source", "departure", "line"});
  for (const SubmissionResult& one : result.submissions) csv += submission_line(one);
  return csv;
}

}  // namespace puyo
