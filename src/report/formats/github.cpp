#include "report/formats/github.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "report/terminal/check_text.h"
#include "report/terminal/explanation_text.h"
#include "report/terminal/run_text.h"
#include "report/terminal/submission_text.h"

namespace puyo {
namespace {

std::string percent_encoded(std::string_view text, std::string_view special) {
  std::string encoded;
  for (const char c : text)
    encoded += contains(special, c) ? fmt::format("%{:02X}", c) : std::string(1, c);
  return encoded;
}

// GitHub shows ten annotations of each level in a step, and drops the rest without a word.
class Annotations {
 public:
  Annotations(std::string level, std::string folder)
      : level_(std::move(level)), folder_(std::move(folder)) {}

  void add(const std::string& file, std::uint64_t line, const std::string& title,
           const std::string& message) {
    if (++count_ > kShown) return;
    const auto property = [](const std::string& text) {
      return percent_encoded(printable(text), "%:,");
    };
    lines_.push_back(
        fmt::format("::{} file={},line={},title={}::{}\n", level_,
                    property(file.starts_with('/') ? file : folder_ + file), line, property(title),
                    percent_encoded(without_commands(printable_lines(message)), "%\n")));
  }

  std::string text() {
    if (count_ > kShown)
      lines_.back() = fmt::format("::{}::{} more are in the log\n", level_, count_ - kShown + 1);
    return joined(lines_, "");
  }

 private:
  static constexpr std::size_t kShown = 10;
  std::string level_;
  std::string folder_;
  std::vector<std::string> lines_;
  std::size_t count_ = 0;
};

// Entities are never Markdown or HTML syntax.
std::string as_text(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    const bool is_plain =
        !is_ascii(c) || is_letter(c) || is_digit(c) || c == ' ' || c == ',' || c == '/';
    escaped += is_plain ? std::string(1, c) : fmt::format("&#{};", static_cast<int>(c));
  }
  return escaped;
}

std::string summary_row(const SubmissionResult& one) {
  std::string why = as_text(headline(one));
  const Explanation explanation = one.counterexample ? explanations_of(one)[0] : Explanation{};
  if (!explanation.inside.empty()) why += "<br>" + as_text(explanation.inside);
  for (const Explanation::Lines& place : explanation.places)
    why += "<br>" + as_text(place.where) + ' ' + as_text(place.why);
  if (!explanation.likeness.empty()) why += "<br>" + as_text(explanation.likeness);
  for (const Note& note : one.notes) why += "<br>" + as_text(note.text);
  std::string board;
  if (const auto& found = one.counterexample) {
    for (int row = std::min(top_row(found->board), kRows - 1); row < kRows; ++row)
      board += fmt::format("<code>{}</code><br>", as_text(found->board.row(row)));
  }
  const std::string change =
      one.change ? fmt::format(" ({})", as_text(change_name(*one.change))) : "";
  return fmt::format("| **{}**{} | <code>{}</code> | {} | {} |\n", verdict_name(one.verdict),
                     change, as_text(one.path), why, board);
}

}  // namespace

std::string run_annotations(const RunResult& result, const std::string& folder) {
  Annotations errors("error", folder);
  Annotations warnings("warning", folder);
  constexpr std::size_t kLongestMessage = 3000;  // a longer one would bury the code beside it
  for (const SubmissionResult& one : result.submissions) {
    if (!one.fails_the_run() && !one.is_newly_skipped()) continue;
    const std::string title =
        fmt::format("{}{}", verdict_name(one.verdict),
                    one.change ? fmt::format(" ({})", change_name(*one.change)) : "");
    SourcePlace place{one.path, 1};
    if (one.counterexample && !one.counterexample->places.empty())
      place = {one.counterexample->places[0].file, one.counterexample->places[0].line};
    else if (one.repair && !one.repair->places.empty())
      place = one.repair->places[0];
    (one.fails_the_run() ? errors : warnings)
        .add(place.file, place.line, title, shortened(submission_text(one, {}), kLongestMessage));
  }
  return errors.text() + warnings.text();
}

std::string check_annotations(const CheckResult& result, const std::string& folder) {
  Annotations errors("error", folder);
  for (const Disagreement& found : result.disagreements) {
    errors.add(found.place.file, found.place.line, "The solvers disagree", board_text(found.board));
  }
  for (const WrongAnswer& wrong : result.wrong_answers) {
    errors.add(wrong.stated_file, wrong.stated_line, "Wrong answer",
               fmt::format("The answer is {}, but this {}", wrong.chains, what_is_stated(wrong)));
  }
  return errors.text();
}

std::string job_summary(const RunResult& result) {
  constexpr std::size_t kRoom = 500'000;      // a step may run us twice
  constexpr std::size_t kLongestNote = 1000;  // so that the notes leave that room to the table
  std::string text =
      fmt::format("### puyocheck {}: {}\n\n", result.command, as_text(totals(result)));
  if (result.gone) text += as_text(change_totals(result)) + "\n\n";
  for (const Note& note : result.notes)
    text += as_text(shortened(note.text, kLongestNote)) + "\n\n";
  std::string rows;
  std::size_t left_out = 0;
  for (const bool urgent : {true, false}) {
    for (const SubmissionResult& one : result.submissions) {
      if (urgent ? !one.fails_the_run() : !one.is_newly_skipped() && one.change != Change::fixed)
        continue;
      const std::string row = summary_row(one);
      const bool fits = text.size() + rows.size() + row.size() <= kRoom;
      rows += fits ? row : "";
      left_out += fits ? 0 : 1;
    }
  }
  if (!rows.empty())
    text += "| Verdict | Submission | Why | Board |\n|---|---|---|---|\n" + rows + '\n';
  return left_out == 0
             ? text
             : text + counted(left_out, "more submission") + " did not fit; see the log.\n\n";
}

std::string without_commands(std::string_view text) {
  std::string safe;
  bool at_line_start = true;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool opens = (at_line_start && text.substr(at).starts_with("::")) ||
                       (c == '[' && text.substr(0, at).ends_with("##"));
    safe += opens ? fmt::format("\\x{:02x}", c) : std::string(1, c);
    // The runner trims every kind of Unicode space.
    at_line_start =
        c == '\n' || c == '\r' || (at_line_start && (c == ' ' || c == '\t' || !is_ascii(c)));
  }
  return safe;
}

}  // namespace puyo
