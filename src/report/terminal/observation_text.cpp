#include "report/terminal/observation_text.h"

#include "base/text/utf8.h"
#include "results/message.h"

namespace puyo {

std::string observation_text(const Counterexample& found) {
  using Kind = Observation::Kind;
  if (!found.observation) return "";
  const Observation& seen = *found.observation;
  const WrongStep wrong = found.wrong_step.value_or(WrongStep{});
  const int step = found.wrong_step ? wrong.step : 0;
  const int count =
      seen.kind == Kind::leaves_marks ? static_cast<int>(seen.marks.count()) : seen.puyos;
  const std::initializer_list<MessageArgument> facts{
      {"step", step}, {"last", step - 1}, {"count", count}, {"finding", printable(seen.finding)}};
  if (seen.kind == Kind::stops_early && step == 1) return say("saw-stops-at-once", facts);
  if (seen.kind == Kind::leaves_a_gap && wrong.actual == wrong.before)
    return say("saw-nothing-falls", facts);
  if (seen.kind == Kind::never_ends && step > found.expected && wrong.actual == wrong.expected)
    return say("saw-goes-on");
  if (seen.kind == Kind::miscounts && found.expected == 0) return say("saw-miscounts-nothing");
  // Its place says all that is known.
  if ((seen.kind == Kind::never_ends && step == 0) ||
      (seen.kind == Kind::crashes &&
       (seen.finding.empty() || seen.finding == "SEGV" || seen.finding == "ABRT")))
    return "";
  const std::optional<KnownMessage> message =
      find_message("saw-" + std::string(name_of(seen.kind).id));
  return message ? say(*message, facts) : "";
}

}  // namespace puyo
