// A table of the neighbours that has three of the four:
//
//   dy = [-1, 0, 0]       or       ((y - 1, x), (y, x + 1), (y, x - 1))
//   dx = [0, 1, -1]
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text/ascii.h"
#include "diagnosis/repair/edit_kinds.h"

namespace puyo {
namespace {

using Kind = Node::Kind;
using Role = Node::Role;

constexpr int kGiven = 3;

// One coordinate of each direction.
struct Axis {
  std::string base;  // the `y` of `y - 1`, or empty for plain numbers
  int missing = 0;   // the steps of all four directions add up to 0

  std::string missing_text() const {
    if (base.empty()) return std::to_string(missing);
    return missing == 0 ? base : fmt::format("{} {} 1", base, missing < 0 ? '-' : '+');
  }
};

std::optional<Axis> axis_of(const std::vector<Node*>& coordinates) {
  Axis axis{std::string(coordinates[0]->name())};
  if (coordinates[0]->integer()) axis.base.clear();
  for (const Node* coordinate : coordinates) {
    std::string text(coordinate->text);
    std::erase(text, ' ');
    if (!text.starts_with(axis.base)) return std::nullopt;
    const std::string step = text.substr(axis.base.size());
    if (!std::set<std::string_view>{"", "0", "1", "+1", "-1"}.contains(step)) return std::nullopt;
    axis.missing -= step == "-1" ? -1 : static_cast<int>(step.ends_with('1'));
  }
  return axis;
}

// Its two coordinates, or none unless just one neighbour is missing.
Words missing_direction(const std::vector<Node*>& rows, const std::vector<Node*>& columns) {
  const std::optional<Axis> one = axis_of(rows);
  const std::optional<Axis> other = axis_of(columns);
  if (!one || !other || std::abs(one->missing) + std::abs(other->missing) != 1) return {};
  return {one->missing_text(), other->missing_text()};
}

bool is_list_of(const Node& node, std::size_t size) {
  return node.kind == Kind::list && node.children.size() == size;
}

Replacement appended(const Node& list, const std::string& text) {
  const std::size_t end = list.children.back()->end;
  return {end, end, ", " + text};
}

std::vector<Replacement> added_to_pairs(const Node& list) {
  std::array<std::vector<Node*>, 2> coordinates;
  for (const Node* pair : list.children) {
    if (!is_list_of(*pair, 2)) return {};
    for (const int axis : {0, 1}) coordinates[axis].push_back(pair->children[axis]);
  }
  const Words fourth = missing_direction(coordinates[0], coordinates[1]);
  if (fourth.empty()) return {};
  const std::string_view model = list.children[0]->text;
  return {
      appended(list, fmt::format("{}{}, {}{}", model.front(), fourth[0], fourth[1], model.back()))};
}

std::vector<Replacement> added_to_two_lists(const Node& list, const std::vector<const Node*>& all) {
  const auto next = std::ranges::find_if(
      all, [&](const Node* node) { return node->start >= list.end && is_list_of(*node, kGiven); });
  if (next == all.end()) return {};
  const Words fourth = missing_direction(list.children, (*next)->children);
  if (fourth.empty()) return {};
  return {appended(list, fourth[0]), appended(**next, fourth[1])};
}

// Where the 3 of `k < 3`, `range(3)` or `int dx[3]` is.
std::optional<std::size_t> count_of_directions(const Node& node, std::string_view table) {
  const std::size_t name = node.name().size();
  if (node.kind == Kind::variable && node.text.substr(name).starts_with("[3]") &&
      !node.children.empty() && is_list_of(*node.children.back(), kGiven))
    return node.start + name + 1;
  if (node.integer() != kGiven || node.parent == nullptr) return std::nullopt;
  const Node& parent = *node.parent;
  const bool is_bound = parent.role == Role::source ||
                        (parent.role == Role::test && parent.parent->kind == Kind::loop);
  const Node* loop = node.enclosing(Kind::loop);
  return is_bound && loop != nullptr && contains(loop->text, fmt::format("{}[", table))
             ? std::optional(node.start)
             : std::nullopt;
}

}  // namespace

void add_direction(Listing& listing, const Node& node) {
  if (!is_list_of(node, kGiven)) return;
  const Syntax& syntax = listing.syntax;
  std::vector<Replacement> replacements = added_to_pairs(node);
  if (replacements.empty()) replacements = added_to_two_lists(node, syntax.all());
  if (replacements.empty()) return;
  for (const Node* other : syntax.all()) {
    if (const auto at = count_of_directions(*other, node.parent->name()))
      replacements.push_back({*at, *at + 1, "4"});
  }
  std::ranges::sort(replacements, {}, &Replacement::start);
  listing.change(kRemovesCause, syntax.root(), replacements);
  listing.show(node, node);
}

}  // namespace puyo
