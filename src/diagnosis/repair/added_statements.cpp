#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text/ascii.h"
#include "diagnosis/repair/edit_kinds.h"
#include "engine/core/board.h"

namespace puyo {
namespace {

using Kind = Node::Kind;
using Role = Node::Role;
using Side = Edit::Part::Kind;

// The fields and the constant indices that a loop uses.
Words keys_in(const Node& loop) {
  Words keys;
  for (const Node* node : loop.all()) {
    const bool is_called = node->parent->kind == Kind::call && node->parent->start == node->start;
    std::string key;
    if (node->kind == Kind::member && !is_called && node->word != "length") key = '.' + node->word;
    if (is_indexed(*node) && node->children[0]->kind != Kind::index &&
        node->children[1]->kind == Kind::number)
      key = fmt::format("[{}]", node->children[1]->text);
    if (!key.empty() && std::ranges::count(keys, key) == 0) keys.push_back(key);
  }
  return keys;
}

// A collection that is indexed, asked for an element or measured, and is no board.
bool is_drawn_from(const Node& name) {
  const Node& use = *name.parent;
  return name.role == Role::test || use.kind == Kind::member ||
         (use.kind == Kind::index && use.start == name.start && use.role != Role::target &&
          (use.parent->kind != Kind::index || use.parent->children.back()->kind == Kind::number));
}

void add_sortings(Listing& listing, const Node& loop, const Node& what, bool is_gone_over) {
  const Node* variable = listing.scopes.find(what.text, loop);
  if (variable == nullptr && !is_gone_over) return;
  const Consumed consumed{std::string(what.text), variable != nullptr ? variable->word : "",
                          is_gone_over, keys_in(loop), listing.syntax.source()};
  int cost = kLikely;
  for (const Sorting& sorting : listing.editing.sortings(consumed)) {
    if (sorting.statement.empty()) {
      listing.replace(cost, what, sorting.replacement);
    } else {
      listing.insert(cost, Side::before, loop, sorting.statement);
    }
    listing.edits.back().header = sorting.header;
    cost = kLikely + 1;
  }
}

// The empty cell, and the marks or numbers that the program writes into this array.
std::set<std::string_view> constants_stored_in(const Listing& listing, std::string_view array) {
  std::set<std::string_view> constants{"'.'"};
  for (const Node* node : listing.syntax.all()) {
    const Node* target = node->part(Role::target);
    if (node->kind == Kind::assignment && is_cell(target) && target->name() == array &&
        node->children.back()->is_literal())
      constants.insert(node->children.back()->text);
  }
  return constants;
}

// The cells at either end of the line along which `to = from` shifts.
Words ends_of_shift(const Node& to, const Node& from) {
  const std::string_view row = to.children[0]->children[1]->text;
  const std::string_view column = to.children[1]->text;
  const bool row_varies = row != from.children[0]->children[1]->text;
  Words ends;
  // 1 is the first row of a board with a border.
  for (const int end : {0, kRows - 1, 1}) {
    ends.push_back(row_varies ? fmt::format("{}[{}][{}]", to.name(), end, column)
                              : fmt::format("{}[{}][{}]", to.name(), row, end));
  }
  return ends;
}

// Statements that give a variable its first value again.
Words resets_of(const Listing& listing, const Node& variable) {
  const bool has_braces = listing.editing.has_braces();
  const std::string name(variable.name());
  const std::string& type = variable.word;
  const Node* value = (has_braces ? variable : *variable.parent).part(Role::value);
  if (type.starts_with("const ")) return {};
  for (const char* collection :
       {"vector<", "set<", "deque<", "List<", "Set<", "Queue<", "Deque<"}) {
    if (contains(type, collection)) return {name + ".clear();"};
  }
  if (has_braces && contains(type, "][") && !contains(type, "[]") && value == nullptr) {
    if (type.starts_with("char") || !(contains(listing.syntax.source(), "string") ||
                                      contains(listing.syntax.source(), "stdc++.h")))
      return {};
    return {fmt::format("memset({0}, 0, sizeof({0}));", name)};
  }
  if (value == nullptr) return type == "int" || type == "bool" ? Words{name + " = 0;"} : Words{};
  const std::string_view text = value->text;
  const bool is_fresh =
      value->is_literal() || (has_braces ? text.starts_with("new ") && text.ends_with(']')
                                         : text.starts_with('[') || text.ends_with("()"));
  if (!is_fresh) return {};
  return {listing.statement(name + " = " + unindented(*value, listing.syntax))};
}

}  // namespace

void sort_what_is_consumed(Listing& listing, const Node& node) {
  if (node.kind != Kind::loop || !node.is_statement()) return;
  const Node* source = node.part(Role::source);
  if (source != nullptr && !source->text.starts_with("range"))
    add_sortings(listing, node, *source, true);
  std::set<std::string_view> seen;
  for (const Node* name : node.all()) {
    if (name->kind == Kind::name && name->enclosing(Kind::loop) == &node && is_drawn_from(*name) &&
        seen.insert(name->text).second)
      add_sortings(listing, node, *name, false);
  }
}

void add_jump(Listing& listing, const Node& node) {
  if (!node.is_statement() || node.kind == Kind::jump || node.kind == Kind::leave ||
      node.role == Role::otherwise || node.enclosing(Kind::loop) == nullptr)
    return;
  const Node& body = node.parent->kind == Kind::block ? *node.parent : node;
  if (body.parent->kind != Kind::branch || (&body != &node && &node != body.children.back()))
    return;
  listing.insert(kCommon + 1, Side::after, node, listing.statement("break"));
  listing.insert(kRare, Side::after, node, listing.statement("continue"));
}

void empty_a_cell(Listing& listing, const Node& node) {
  const Node* to = node.part(Role::target);
  const Node* from = node.part(Role::value);
  if (node.kind != Kind::assignment || !is_cell(to) || !is_cell(from) || to->name() != from->name())
    return;
  const std::set<std::string_view> constants = constants_stored_in(listing, to->name());
  const char* guarded =
      listing.editing.has_braces() ? "if ({0} == {1}) {0} = {2};" : "if {0} == {1}: {0} = {2}";
  for (const std::string_view empty : constants) {
    const auto emptying = [&](std::string_view cell) {
      return listing.statement(fmt::format("{} = {}", cell, empty));
    };
    if (node.parent->is_statement())
      listing.insert(kCommon, Side::after, *node.parent, emptying(from->text));
    for (const Node* loop = node.enclosing(Kind::loop); loop != nullptr && loop->is_statement();
         loop = loop->enclosing(Kind::loop)) {
      const bool row_varies = to->children[0]->text != from->children[0]->text;
      const Node& fixed = row_varies ? *to->children[1] : *to->children[0];
      if (!listing.scopes.can_stand_at(fixed, *loop, true)) break;
      for (const std::string& cell : ends_of_shift(*to, *from)) {
        listing.insert(kCommon, Side::after, *loop, emptying(cell));
        for (const std::string_view mark : constants) {
          if (mark != empty) {
            listing.insert(kCommon + 1, Side::after, *loop,
                           fmt::format(fmt::runtime(guarded), cell, mark, empty));
          }
        }
      }
    }
  }
}

void reset_variable(Listing& listing, const Node& node) {
  const Node* body = node.part(Role::body);
  if (body == nullptr || body->kind != Kind::block || body->children.empty()) return;
  const Node& first = *body->children.front();
  if (!first.is_statement()) return;
  for (const Node* variable : listing.scopes.visible_at(first)) {
    if (node.holds(*variable)) continue;
    for (const std::string& reset : resets_of(listing, *variable))
      listing.insert(node.kind == Kind::branch ? kFarFetched : kRare, Side::before, first, reset);
  }
}

}  // namespace puyo
