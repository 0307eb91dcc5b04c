#include "diagnosis/explanation/parts.h"

#include <algorithm>

namespace puyo {
namespace {

// The loops and functions around a line, the outermost first.
std::vector<const Node*> around(const Syntax& syntax, int line) {
  std::vector<const Node*> nodes = syntax.all();
  std::erase_if(nodes, [&](const Node* node) {
    return (node->kind != Node::Kind::loop && node->kind != Node::Kind::function) ||
           syntax.line_of(node->start) > line || syntax.line_of(node->end - 1) < line;
  });
  return nodes;
}

// Or the function that is called for each step.
const Node* loop_over_steps(const Syntax& syntax, int marker) {
  const std::vector<const Node*> nodes = around(syntax, marker);
  const auto loop = std::ranges::find(nodes, Node::Kind::loop, &Node::kind);
  return loop != nodes.end() ? *loop : nodes.empty() ? nullptr : nodes.back();
}

bool calls_the_holder_of(const Node& steps, const Node& caller) {
  const Node* function = steps.enclosing(Node::Kind::function);
  return function != nullptr && !caller.holds(steps) &&
         std::ranges::any_of(caller.all(), [&](const Node* node) {
           return node->kind == Node::Kind::call && node->name() == function->word;
         });
}

// Nothing if the line lies directly in the loop over the steps, or outside it in a caller.
const Node* widened(const Syntax& syntax, int line, const Node* steps) {
  for (const Node* node : around(syntax, line)) {
    if (steps == nullptr) return node;
    if (calls_the_holder_of(*steps, *node)) return nullptr;
    if (!node->holds(*steps)) return node;
  }
  return nullptr;
}

}  // namespace

std::vector<MistakePlace> places_of(const WrongPart& part, const SyntaxOf& syntax_of) {
  std::vector<MistakePlace> places;
  const auto add = [&](const SourcePlace& line, const Node& node) {
    const Syntax& syntax = *syntax_of(line.file);
    add_place(MistakePlace{line.file, syntax.line_of(node.start), syntax.line_of(node.end - 1),
                           MistakePlace::Basis::part, std::string(part.name)},
              places);
  };
  const SourcePlace& marker = part.step_marker;
  const Syntax* of_marker = marker.line > 0 ? syntax_of(marker.file) : nullptr;
  const Node* steps = of_marker != nullptr ? loop_over_steps(*of_marker, marker.line) : nullptr;
  for (const SourcePlace& line : part.lines) {
    const Syntax* syntax = syntax_of(line.file);
    const Node* node = syntax == nullptr
                           ? nullptr
                           : widened(*syntax, line.line, syntax == of_marker ? steps : nullptr);
    if (node != nullptr) add(line, *node);
  }
  if (places.empty() && steps != nullptr) add(marker, *steps);
  if (!places.empty() || part.lines.empty()) return places;

  // Without a parser, there are only the lines that were seen.
  MistakePlace seen{part.lines[0].file, part.lines[0].line, part.lines[0].line,
                    MistakePlace::Basis::part, std::string(part.name)};
  for (const SourcePlace& line : part.lines) {
    if (line.file != seen.file) continue;
    seen.line = std::min(seen.line, line.line);
    seen.last_line = std::max(seen.last_line, line.line);
  }
  return {seen};
}

}  // namespace puyo
