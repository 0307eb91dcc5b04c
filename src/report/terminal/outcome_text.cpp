#include "report/terminal/outcome_text.h"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"

namespace puyo {

std::string what_it_did(const Outcome& outcome) {
  constexpr std::size_t kShownBytes = 40;
  const std::string_view output = trimmed(outcome.output);
  const std::string cause = printable(cause_text(outcome.cause));
  switch (outcome.kind) {
    case Outcome::Kind::answer: break;
    case Outcome::Kind::other_output:
      if (!cause.empty()) return "misbehaves (" + cause + ")";
      return output.empty() ? "prints nothing"
                            : "prints \"" +
                                  printable(boost::replace_all_copy(shortened(output, kShownBytes),
                                                                    "\n", "\\n")) +
                                  '"';
    case Outcome::Kind::crash:
      if (outcome.cause.kind == Cause::Kind::exit_code) return "ends with " + cause;
      return "crashes (" + cause + ")";
    case Outcome::Kind::memory_error: return "has a memory error (" + cause + ")";
    case Outcome::Kind::time_limit: return "does not finish in time";
    case Outcome::Kind::memory_limit: return "uses too much memory";
    case Outcome::Kind::output_limit:
      return cause.empty() ? "prints more than 1 MiB" : "fills more than 16 MiB of files";
  }
  return "says " + std::to_string(outcome.answer) + (cause.empty() ? "" : " " + cause);
}

std::string what_went_wrong(const Counterexample& found) {
  const std::string answer = std::to_string(found.expected);
  if (found.is_wrong_step()) return "it rightly says " + answer + ", but takes a wrong step";
  const std::string in_batch = found.batch.empty()
                                   ? ""
                                   : ", as board " + std::to_string(found.place_in_batch + 1) +
                                         " of a batch of " + std::to_string(found.batch.size());
  if (found.outcome.kind == Outcome::Kind::memory_error)
    return "it " + what_it_did(found.outcome) + in_batch;
  return "the answer is " + answer + ", but it " + what_it_did(found.outcome) + in_batch;
}

bool is_worth_drawing(const Counterexample& found) {
  return found.board_matters && (found.board != Board{} || !found.batch.empty());
}

std::string failure_summary(const Counterexample& found) {
  if (!found.board_matters) return "without reading the board, it " + what_it_did(found.outcome);
  if (!is_worth_drawing(found)) return "even on an empty board " + what_went_wrong(found);
  return fmt::format("on a board of {} {}", counted(count_puyos(found.board), "puyo"),
                     what_went_wrong(found));
}

}  // namespace puyo
