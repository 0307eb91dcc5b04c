#include "report/terminal/outcome_text.h"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <utility>

#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "results/message.h"

namespace puyo {
namespace {

struct OutcomeWording {
  KnownMessage sentence;
  std::string_view clause;  // that follows "it" or a solver's name
};

OutcomeWording wording_of(const Outcome& outcome) {
  const bool has_cause = !cause_text(outcome.cause).empty();
  switch (outcome.kind) {
    case Outcome::Kind::answer: break;
    case Outcome::Kind::other_output:
      if (has_cause) return {"misbehaves", "misbehaves ({cause})"};
      if (trimmed(outcome.output).empty()) return {"prints-nothing", "prints nothing"};
      return {"prints-other", "prints \"{output}\""};
    case Outcome::Kind::crash:
      if (outcome.cause.kind == Cause::Kind::exit_code) return {"exits", "ends with {cause}"};
      return {"crashes", "crashes ({cause})"};
    case Outcome::Kind::memory_error: return {"memory-error", "has a memory error ({cause})"};
    case Outcome::Kind::time_limit: return {"too-slow", "does not finish in time"};
    case Outcome::Kind::memory_limit: return {"too-much-memory", "uses too much memory"};
    case Outcome::Kind::output_limit:
      if (has_cause) return {"too-many-files", "fills more than 16 MiB of files"};
      return {"too-much-output", "prints more than 1 MiB"};
  }
  if (has_cause) return {"wrong-answer-where", "says {answer} {cause}"};
  return {"wrong-answer", "says {answer}"};
}

std::string start_of_output(const Outcome& outcome) {
  constexpr std::size_t kShownBytes = 40;  // more would bury the sentence around it
  return printable(
      boost::replace_all_copy(shortened(trimmed(outcome.output), kShownBytes), "\n", "\\n"));
}

std::string say_cause(Cause cause) {
  const int line = cause.in_batch ? 0 : std::exchange(cause.line, 0);
  const std::string what(translated(cause_text(cause)));
  return line == 0 ? what : say("cause-at-line", {{"cause", what}, {"line", line}});
}

}  // namespace

std::string outcome_sentence(const Counterexample& found) {
  const Outcome& outcome = found.outcome;
  const MessageArgument expected("expected", found.expected);
  if (found.is_wrong_step()) return say("right-answer-wrong-step", {expected});
  // An uncaught exception ends Python and Java with an exit code.
  const std::string error = printable(telling_line(outcome.errors));
  if (outcome.kind == Outcome::Kind::crash && outcome.cause.kind == Cause::Kind::exit_code &&
      !error.empty())
    return say("crashes", {expected, {"cause", error}});
  return say(wording_of(outcome).sentence, {expected,
                                            {"answer", outcome.answer},
                                            {"cause", printable(say_cause(outcome.cause))},
                                            {"output", start_of_output(outcome)},
                                            {"code", outcome.cause.number}});
}

std::string what_it_did(const Outcome& outcome) {
  return fmt::format(fmt::runtime(wording_of(outcome).clause), fmt::arg("answer", outcome.answer),
                     fmt::arg("cause", printable(cause_text(outcome.cause))),
                     fmt::arg("output", start_of_output(outcome)));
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
