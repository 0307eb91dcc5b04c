#include "report/terminal/bench_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "report/terminal/layout.h"
#include "report/terminal/submission_text.h"

namespace puyo {
namespace {

std::string three_digits(double value) {
  if (value >= 100) return with_commas(std::llround(value));
  return fmt::format("{:.{}f}", value, 2 - static_cast<int>(std::floor(std::log10(value))));
}

std::string times_text(const BenchResult& result) {
  std::vector<std::vector<TableCell>> rows{{"solver", "ns a board"}};
  if (result.rows.size() > 1) rows[0].insert(rows[0].end(), {"time / first", "99% interval", ""});
  for (const auto& [name, nanoseconds, ratio] : result.rows) {
    rows.push_back({printable(name), three_digits(nanoseconds)});
    if (rows.size() == 2) continue;
    const char* reading = ratio.median < 1 ? "faster" : "slower";
    rows.back().insert(
        rows.back().end(),
        {three_digits(ratio.median), three_digits(ratio.low) + " to " + three_digits(ratio.high),
         ratio.holds(1) ? "no clear difference" : reading});
  }
  return fmt::format("{} in {}. Every answer was right.\n\n{}", counted(result.boards, "board"),
                     counted(result.rounds, "round"), table(rows));
}

}  // namespace

std::string bench_text(const BenchResult& result, const Style& style) {
  std::string text = result.rows.empty() ? "" : times_text(result);
  for (const SubmissionResult& one : result.checked.submissions) {
    if (one.verdict != Verdict::ac) text += submission_text(one, style) + '\n';
  }
  for (const Note& note : result.checked.notes) text += "Note: " + printable(note.text) + '\n';
  if (result.rows.empty())
    text += style.bad("No times are given") + ", since not every solver passed.\n";
  return text;
}

}  // namespace puyo
