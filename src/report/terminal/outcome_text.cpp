#include "report/terminal/outcome_text.h"

#include <boost/algorithm/string/replace.hpp>

#include "base/text/ascii.h"
#include "base/text/utf8.h"

namespace puyo {

std::string what_it_did(const Outcome& outcome) {
  constexpr std::size_t kShownBytes = 40;
  const std::string_view output = trimmed(outcome.output);
  switch (outcome.kind) {
    case Outcome::Kind::answer: break;
    case Outcome::Kind::other_output:
      if (!outcome.cause.empty()) return "misbehaves (" + printable(outcome.cause) + ")";
      return output.empty() ? "prints nothing"
                            : "prints \"" +
                                  printable(boost::replace_all_copy(shortened(output, kShownBytes),
                                                                    "\n", "\\n")) +
                                  '"';
    case Outcome::Kind::crash:
      if (outcome.cause.starts_with("exit code")) return "ends with " + printable(outcome.cause);
      return "crashes (" + printable(outcome.cause) + ")";
    case Outcome::Kind::memory_error:
      return "has a memory error (" + printable(outcome.cause) + ")";
    case Outcome::Kind::time_limit: return "does not finish in time";
    case Outcome::Kind::memory_limit: return "passes the memory limit";
    case Outcome::Kind::output_limit: return "prints more than 1 MiB";
  }
  return "says " + std::to_string(outcome.answer) +
         (outcome.cause.empty() ? "" : " " + printable(outcome.cause));
}

std::string what_went_wrong(const Counterexample& found) {
  const std::string answer = std::to_string(found.expected);
  if (found.kind == FailureKind::step)
    return "it rightly says " + answer + ", but takes a wrong step";
  const std::string company = found.batch.empty()
                                  ? ""
                                  : ", as board " + std::to_string(found.place_in_batch + 1) +
                                        " of a batch of " + std::to_string(found.batch.size());
  if (found.kind == FailureKind::memory) return "it " + what_it_did(found.outcome) + company;
  return "the answer is " + answer + ", but it " + what_it_did(found.outcome) + company;
}

}  // namespace puyo
