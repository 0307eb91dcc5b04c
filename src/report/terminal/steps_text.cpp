#include "report/terminal/steps_text.h"

#include "base/text/wording.h"
#include "report/terminal/drawing.h"
#include "results/message.h"

namespace puyo {
namespace {

std::string what_pops(const Board& before, const Board& popped) {
  std::vector<std::string> parts;
  for (const Cell colour : kColours) {
    int count = 0;
    for (int cell = 0; cell < kCells; ++cell) {
      count += before[cell] == colour && popped[cell] != colour ? 1 : 0;
    }
    if (count > 0)
      parts.push_back(say("steps-puyos", {{"count", count},
                                          {"colour", std::string(1, static_cast<char>(colour))}}));
  }
  return joined(parts, ", ");
}

}  // namespace

std::string draw_steps(const Trace& trace, const Style& style) {
  std::vector<Panel> panels;
  panels.reserve(trace.steps.size() + 1);
  for (int index = 0; index < trace.chains(); ++index) {
    panels.push_back({say("title-step", {{"step", index + 1}}), trace.before(index),
                      differences(trace.before(index), trace.steps[index].popped)});
  }
  panels.push_back(
      {trace.chains() == 0 ? say("title-nothing-pops") : say("title-end"), trace.final_board()});
  return draw_panels(panels, style);
}

std::string list_steps(const Trace& trace) {
  std::string text;
  for (int index = 0; index < trace.chains(); ++index) {
    const Step& step = trace.steps[index];
    const std::initializer_list<MessageArgument> facts{
        {"step", index + 1}, {"puyos", what_pops(trace.before(index), step.popped)}};
    text += "  " +
            (step.popped == step.fallen ? say("steps-no-fall", facts) : say("steps-fall", facts)) +
            '\n';
  }
  return text;
}

}  // namespace puyo
