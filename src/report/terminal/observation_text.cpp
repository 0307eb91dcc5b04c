#include "report/terminal/observation_text.h"

#include <fmt/format.h>

#include "base/text/utf8.h"
#include "base/text/wording.h"

namespace puyo {
namespace {

std::string of_file(const Counterexample& found) {
  return found.file.empty() ? "" : " of " + printable(found.file.substr(found.file.rfind('/') + 1));
}

std::string what_it_does(const Observation& observation, const Counterexample& found) {
  using Kind = Observation::Kind;
  const int step = found.wrong_step ? found.wrong_step->step : 0;
  const std::string who =
      observation.line > 0 ? fmt::format("line {}{}", observation.line, of_file(found)) : "it";
  const std::string puyos = counted(observation.puyos, "puyo");
  const auto in_step = [&](const std::string& text) {
    return fmt::format("In step {}, {}.", step, text);
  };
  switch (observation.kind) {
    case Kind::erases_too_much:
      return in_step(fmt::format("{} erases more than should pop: {} too many", who, puyos));
    case Kind::leaves_a_group:
      return in_step(fmt::format("{} should pop, but it leaves them on the board", puyos));
    case Kind::erases_part_of_a_group:
      return in_step(
          fmt::format("it erases only part of a group, and leaves {} that should pop", puyos));
    case Kind::stops_early:
      return fmt::format(
          "It stops {}, though {} should pop in step {}.",
          step == 1 ? "without erasing anything" : fmt::format("after step {}", step - 1), puyos,
          step);
    case Kind::falls_too_early:
      return in_step(
          who +
          " moves puyos before it has finished erasing, and the step ends on the wrong board");
    case Kind::loses_a_puyo:
      return in_step(fmt::format("it loses {} while letting them fall", puyos));
    case Kind::copies_a_puyo:
      return in_step(fmt::format(
          "the fall ends with {} too many: cells that should have been emptied hold a puyo",
          puyos));
    case Kind::overwrites_a_puyo:
      return in_step("the fall ends with a puyo in the place of one of another colour");
    case Kind::reorders_puyos:
      return in_step("the fall changes the order of the puyos in a column");
    case Kind::leaves_a_gap:
      if (found.wrong_step && found.wrong_step->actual == found.wrong_step->before)
        return in_step(fmt::format("nothing falls, though {} should", puyos));
      return in_step(fmt::format("the fall leaves a gap: {} should be lower", puyos));
    case Kind::leaves_marks:
      return in_step(fmt::format("the mark that it puts on popped puyos stays in {} after the fall",
                                 counted(observation.marks.count(), "cell")));
    case Kind::never_ends:
      return found.wrong_step && step > found.expected &&
                     found.wrong_step->actual == found.wrong_step->expected
                 ? "Every pop and fall is right, but it goes on when nothing is left to pop."
             : step > 0 ? fmt::format("It does not get through step {}.", step)
                        : "";
    case Kind::miscounts:
      return found.expected == 0
                 ? "It rightly erases nothing, so only its count is wrong."
                 : "Its board is right after every step, so only its count is wrong.";
    case Kind::crashes: break;
  }
  if (observation.finding.empty()) return fmt::format("It ends at {}.", who);
  return fmt::format("The sanitizers report {} at {}.", printable(observation.finding), who);
}

}  // namespace

std::string observation_text(const Counterexample& found) {
  std::string text = found.observation ? what_it_does(*found.observation, found) : "";
  if (const auto& loop = found.loop) {
    text +=
        fmt::format("{}When it was stopped, it was still repeating {}{}.", text.empty() ? "" : " ",
                    loop->first_line == loop->last_line
                        ? fmt::format("line {}", loop->first_line)
                        : fmt::format("lines {} to {}", loop->first_line, loop->last_line),
                    of_file(found));
  }
  return text;
}

}  // namespace puyo
