#include <fmt/format.h>

#include <map>
#include <set>

#include "base/text/ascii.h"
#include "diagnosis/repair/edit_kinds.h"
#include "engine/core/board.h"

namespace puyo {
namespace {

using Kind = Node::Kind;
using Role = Node::Role;

// The likeliest first.
const std::map<std::string_view, Words>& other_operators() {
  static const std::map<std::string_view, Words> kOthers{
      {"<", {"<=", ">"}},  {"<=", {"<", ">="}},
      {">", {">=", "<"}},  {">=", {">", "<=", "=="}},
      {"!=", {"=="}},      {"==", {">=", "!=", "<="}},
      {"&&", {"||"}},      {"||", {"&&"}},
      {"and", {"or"}},     {"or", {"and"}},
      {"+", {"-"}},        {"-", {"+"}},
      {"+=", {"=", "-="}}, {"-=", {"=", "+="}},
      {"=", {"+=", "|="}}};
  return kOthers;
}

bool joins_conditions(std::string_view sign) {
  return sign == "&&" || sign == "||" || sign == "and" || sign == "or";
}

// `count = fill(...)` in a loop may have been meant to gather.
bool may_gather(const Node& assignment, std::string_view sign) {
  const Node& value = *assignment.children.back();
  if (!assignment.parent->is_statement()) return false;
  if (assignment.children[0]->is_name())
    return value.kind == Kind::call || value.kind == Kind::name ||
           (sign == "+=" && value.kind == Kind::number);
  return sign == "+=" && value.kind == Kind::name && assignment.enclosing(Kind::loop) != nullptr;
}

// Whether `x SIGN value` asks what the rules ask: is it on the board, or are there four?
bool is_test_of_the_rules(std::string_view sign, int value) {
  if (sign == "<=" || sign == ">") {
    ++value;
  } else if (sign != "<" && sign != ">=") {
    return false;
  }
  return value == 0 || value == kGroupToPop || value == kColumns || value == kRows;
}

// An edit that leads away from a test of the rules more likely makes up for a mistake elsewhere.
int cost_of_test(bool was_of_the_rules, bool is_of_the_rules) {
  return kCommon + static_cast<int>(was_of_the_rules) - static_cast<int>(is_of_the_rules);
}

// So does a number that the rules have no use for.
int cost_of_number(const Node& number, int old_value, int value) {
  const Node& test = *number.parent;
  const std::string_view sign =
      test.kind == Kind::binary && test.children.back() == &number ? number.sign_before : "";
  const bool has_use = value <= 1 || (value >= kGroupToPop - 1 && value <= kColumns) ||
                       (value >= kRows - 2 && value <= kRows);
  return has_use ? cost_of_test(is_test_of_the_rules(sign, old_value),
                                is_test_of_the_rules(sign, value))
                 : kCommon + 1;
}

void change_number(Listing& listing, const Node& node) {
  constexpr std::array<std::pair<int, int>, 4> kMixedUp{
      {{kRows, kColumns}, {kColumns, kRows}, {kRows - 1, kColumns - 1}, {kColumns - 1, kRows - 1}}};
  // A larger number is the size of a buffer, or no decimal.
  const int value = node.integer().value_or(kCells + 1);
  if (value > kCells) return;
  const bool is_negated = node.parent->text.starts_with('-') && node.parent->children.size() == 1;
  for (const int other : {value - 1, value + 1}) {
    if (other >= 0 || !is_negated)
      listing.replace(cost_of_number(node, value, other), node, std::to_string(other));
  }
  if (is_negated) listing.replace(kRare, *node.parent, node.text);
  if (value > 1 || (value == 1 && node.parent->kind == Kind::list))
    listing.replace(kRare, node, value == 1 ? "-1" : "0");
  for (const auto& [one, other] : kMixedUp) {
    if (value == one) listing.replace(kCommon, node, std::to_string(other));
  }
}

// To the empty cell, another mark of the program's, or a range that no colour lies in.
void change_letter(Listing& listing, const Node& node) {
  if (node.text.size() != 3) return;
  std::set<char> letters{static_cast<char>(Cell::empty)};
  if (is_digit(node.text[1]) || is_upper(node.text[1])) letters.insert('a');
  for (const Node* other : listing.syntax.all()) {
    if (other->kind == Kind::letter && other->text.size() == 3) letters.insert(other->text[1]);
  }
  for (const char letter : letters) {
    if (letter != node.text[0])
      listing.replace(kRare, node, std::string{node.text[0], letter, node.text[0]});
  }
}

}  // namespace

void change_operator(Listing& listing, const Node& node) {
  if (node.kind == Kind::negation && node.children.size() == 1)
    listing.replace(kRare, node, node.children[0]->text);
  if (node.kind != Kind::binary && node.kind != Kind::assignment) return;
  for (const Node* right : node.children) {
    const std::string_view sign = right->sign_before;
    if (!other_operators().contains(sign)) continue;
    const std::size_t start = sign.data() - listing.syntax.code().data();
    const Words& others = other_operators().at(sign);
    const std::optional<int> value = right->integer();
    // Colours have no order, so `<= '.'` can only work by accident.
    const bool is_of_letters = right->kind == Kind::letter;
    for (const std::string& other : others) {
      if (sign == "=" ? !may_gather(node, other) : is_of_letters && sign == "==" && other != "!=")
        continue;
      const int cost = other != others[0] ? kRare
                       : value            ? cost_of_test(is_test_of_the_rules(sign, *value),
                                                         is_test_of_the_rules(other, *value))
                                          : kCommon;
      listing.change(cost, node, {{start, start + sign.size(), other}});
    }
  }
}

void change_constant(Listing& listing, const Node& node) {
  static const std::map<std::string_view, std::string> kOpposites{
      {"true", "false"}, {"false", "true"}, {"True", "False"}, {"False", "True"}};
  if (node.role == Role::test) return;
  if (node.kind == Kind::number) change_number(listing, node);
  if (node.kind == Kind::letter) change_letter(listing, node);
  if (kOpposites.contains(node.text)) listing.replace(kCommon, node, kOpposites.at(node.text));
  if (node.kind == Kind::assignment && node.sign() == "+=" && !node.children[1]->is_literal())
    listing.replace(kCommon, *node.children[1], "1");
}

void shift_by_one(Listing& listing, const Node& node) {
  const Node& parent = *node.parent;
  if (node.kind == Kind::binary && (node.sign() == "+" || node.sign() == "-") &&
      node.children[1]->kind == Kind::number)
    listing.replace(kCommon - 1, node, node.children[0]->text);
  const Node* variable = node.kind == Kind::name ? listing.scopes.find(node.text, node) : nullptr;
  const bool is_number = variable != nullptr ? listing.scopes.type_of(*variable) == "int"
                                             : node.kind == Kind::number && !is_digit(node.text[0]);
  const bool is_bound = node.role == Role::value || parent.role == Role::source ||
                        (parent.role == Role::test && parent.parent->kind == Kind::loop &&
                         &node != parent.children[0]);
  if (!is_number || (!is_bound && parent.kind != Kind::index && parent.kind != Kind::call)) return;
  for (const char* shift : {" + 1", " - 1"})
    listing.replace(is_bound ? kRare : kFarFetched, node, std::string(node.text) + shift);
}

void add_bound(Listing& listing, const Node& node) {
  if (node.role != Role::test) return;
  const char* both = listing.editing.has_braces() ? "&&" : "and";
  const bool has_alternatives = contains(node.text, "||") || contains(node.text, " or ");
  const std::string test =
      has_alternatives ? fmt::format("({})", node.text) : std::string(node.text);
  for (const Node* cell : node.all()) {
    if (!is_indexed(*cell)) continue;
    const Node& index = *cell->children[1];
    if (index.kind != Kind::name && index.kind != Kind::binary) continue;
    for (const std::string& bound :
         Words{fmt::format("< {}", kRows), ">= 0", fmt::format("< {}", kColumns)})
      listing.replace(node.parent->kind == Kind::loop ? kLikely + 1 : kRare, node,
                      fmt::format("{} {} {} {}", index.text, bound, both, test));
  }
}

// grid[y][x], or visit(y, x).
void swap_indices(Listing& listing, const Node& node) {
  const auto swap = [&](int cost, const Node& one, const Node& other) {
    if (one.kind != Kind::name || other.kind != Kind::name) return;
    listing.change(cost, node,
                   {{one.start, one.end, std::string(other.text)},
                    {other.start, other.end, std::string(one.text)}});
  };
  const std::vector<Node*>& parts = node.children;
  if (is_cell(&node)) swap(kCommon, *parts[0]->children[1], *parts[1]);
  if (node.kind == Kind::list && parts.size() >= 2) swap(kRare, *parts[0], *parts[1]);
  if (node.kind == Kind::call && parts.size() >= 3) swap(kRare, *parts[1], *parts[2]);
}

void drop_condition(Listing& listing, const Node& node) {
  const std::vector<Node*>& operands = node.children;
  if (node.kind != Kind::binary || operands.size() < 2 ||
      !joins_conditions(operands[1]->sign_before))
    return;
  listing.change(kCommon, node, {{operands[0]->start, operands[1]->start, ""}});
  for (std::size_t index = 1; index < operands.size(); ++index)
    listing.change(kCommon, node, {{operands[index - 1]->end, operands[index]->end, ""}});
}

}  // namespace puyo
