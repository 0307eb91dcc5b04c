#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "diagnosis/repair/edit_kinds.h"
#include "engine/core/board.h"

namespace puyo {
namespace {

using Kind = Node::Kind;
using Role = Node::Role;
using Side = Edit::Part::Kind;

bool has(const Node& node, Kind kind) {
  return std::ranges::count(node.all(), kind, &Node::kind) > 0;
}

bool is_movable(const Node& node) {
  return node.is_statement() && node.role != Role::otherwise &&
         (node.kind == Kind::action || node.kind == Kind::loop || node.kind == Kind::branch);
}

bool is_loop_that_moves_cells(const Node& node) {
  const auto moves_a_cell = [](const Node* one) {
    const Node* target = one->part(Role::target);
    return one->kind == Kind::assignment && target != nullptr && !target->is_name() &&
           one->children.back()->name() == target->name();
  };
  return node.kind == Kind::loop && node.is_statement() &&
         std::ranges::any_of(node.all(), moves_a_cell);
}

std::vector<const Node*> statements_of(const Node* body) {
  if (body == nullptr) return {};
  if (body->kind != Kind::block) return {body};
  return {body->children.begin(), body->children.end()};
}

// Java refuses a statement after such a one.
bool is_never_left_by_its_end(const Node* node) {
  if (node == nullptr) return false;
  if (node->kind == Kind::block)
    return !node->children.empty() && is_never_left_by_its_end(node->children.back());
  if (node->kind == Kind::branch) {
    return is_never_left_by_its_end(node->part(Role::body)) &&
           is_never_left_by_its_end(node->part(Role::otherwise));
  }
  const Node* test = node->part(Role::test);
  return node->kind == Kind::jump || node->kind == Kind::leave ||
         (test != nullptr && test->is_literal() && !has(*node, Kind::jump));
}

bool fits(const Listing& listing, const Node& node, Side side, const Node& place) {
  const bool is_after = side == Side::after;
  return place.is_statement() && (place.role != Role::otherwise || place.kind != Kind::branch) &&
         !(is_after && is_never_left_by_its_end(&place)) &&
         (place.enclosing(Kind::loop) != nullptr || node.kind == Kind::loop ||
          !has(node, Kind::jump)) &&
         listing.scopes.can_stand_at(node, place, is_after);
}

void move(Listing& listing, int cost, const Node& node, Side side, const Node& place) {
  if (!fits(listing, node, side, place)) return;
  listing.edits.push_back(
      {cost, {{Side::removal, &node}, {side, &place, unindented(node, listing.syntax)}}});
}

// To either side of each statement that holds `inner`, within its function.
void move_around(Listing& listing, int cost, const Node& node, const Node& inner) {
  for (const Node* outer = inner.parent; outer != nullptr && outer->kind != Kind::function;
       outer = outer->parent) {
    move(listing, cost, node, Side::after, *outer);
    move(listing, cost + 1, node, Side::before, *outer);
  }
}

void move_into(Listing& listing, const Node& node, const Node& neighbour) {
  for (const Node* inner : neighbour.all()) {
    const std::vector<const Node*> body = statements_of(inner->part(Role::body));
    if (body.empty() || inner->kind == Kind::function) continue;
    const int cost = inner == &neighbour ? kRare : kFarFetched;
    if (node.start < neighbour.start) {
      move(listing, cost, node, Side::before, *body.front());
    } else {
      move(listing, cost, node, Side::after, *body.back());
    }
  }
}

}  // namespace

void delete_statement(Listing& listing, const Node& node) {
  if (!node.is_statement() || node.kind == Kind::declaration || node.kind == Kind::other) return;
  // A compiler may insist on the last of a function's returns.
  const bool may_be_needed = listing.editing.has_braces() && has(node, Kind::leave) &&
                             node.enclosing(Kind::loop) == nullptr &&
                             (node.kind != Kind::branch || node.part(Role::otherwise) != nullptr);
  if (may_be_needed) return;
  const bool leaves_a_shell = node.parent->kind != Kind::block || node.parent->children.size() == 1;
  const int cost = has(node, Kind::loop) ? kRare : leaves_a_shell ? kCommon + 1 : kCommon;
  listing.edits.push_back({cost, {{Side::removal, &node}}});

  const std::vector<const Node*> body = statements_of(node.part(Role::body));
  if (node.kind != Kind::branch || node.parent->kind != Kind::block || body.empty() ||
      node.part(Role::otherwise) != nullptr || body.back()->kind == Kind::jump ||
      body.back()->kind == Kind::leave)
    return;
  std::string unguarded;
  for (const Node* inner : body)
    unguarded += (unguarded.empty() ? "" : "\n") + unindented(*inner, listing.syntax);
  if (&node != node.parent->children[0]) {
    const Node* previous = *(std::ranges::find(node.parent->children, &node) - 1);
    listing.edits.push_back({kRare, {{Side::removal, &node}, {Side::after, previous, unguarded}}});
  } else if (const Node* test = node.part(Role::test)) {
    listing.replace(kRare, *test, "1 == 1");
  } else {
    return;
  }
  listing.edits.back().reason = "extra-condition";
  listing.show(node, node);
}

void change_keyword(Listing& listing, const Node& node) {
  const std::string_view keyword = node.name();
  const auto change_to = [&](int cost, const char* other) {
    listing.change(cost, node, {{node.start, node.start + keyword.size(), other}});
  };
  const bool is_in_loop = node.enclosing(Kind::loop) != nullptr;
  if (node.kind == Kind::jump) change_to(kCommon, keyword == "break" ? "continue" : "break");
  if (node.kind == Kind::leave && is_in_loop && node.children.empty()) {
    change_to(kCommon, "continue");
    change_to(kCommon, "break");
  }
  if (node.kind == Kind::branch && keyword == "if" && node.part(Role::otherwise) == nullptr &&
      !has(node, Kind::jump) && !has(node, Kind::leave))
    change_to(kRare, "while");
}

void move_statement(Listing& listing, const Node& node) {
  if (!is_movable(node) || has(node, Kind::leave)) return;
  const bool is_short = node.kind == Kind::action;
  move_around(listing, is_short ? kCommon : kRare, node, node);
  if (node.parent->kind != Kind::block) return;
  const std::vector<Node*>& all = node.parent->children;
  const auto own = std::ranges::find(all, &node);
  for (auto other = all.begin(); other != all.end(); ++other) {
    const auto apart = std::abs(other - own);
    if (apart == 0 || (!is_short && apart > 1)) continue;
    move(listing, apart == 1 ? kRare : kFarFetched, node, other < own ? Side::before : Side::after,
         **other);
    if (is_short) move_into(listing, node, **other);
  }
}

void move_to_caller(Listing& listing, const Node& node) {
  const Node* function = node.enclosing(Kind::function);
  if (!is_movable(node) || function == nullptr || has(node, Kind::leave)) return;
  // Moving the call does the same.
  if (node.parent->parent == function && node.parent->children.size() == 1) return;
  for (const Node* call : listing.syntax.all()) {
    if (call->kind == Kind::call && call->name() == function->word && !function->holds(*call))
      move_around(listing, node.kind == Kind::action ? kCommon : kFarFetched, node, *call);
  }
}

// A fall that starts at the wrong end.
void reverse_loop(Listing& listing, const Node& node) {
  if (!is_loop_that_moves_cells(node)) return;
  const Node* source = node.part(Role::source);
  if (source != nullptr && source->name() == "range")
    listing.replace(kRare, *source, fmt::format("reversed({})", source->text));
  const Node* start = node.part(Role::start);
  const Node* test = node.part(Role::test);
  const Node* step = node.part(Role::step);
  if (start == nullptr || test == nullptr || step == nullptr || test->children.size() != 2) return;
  const Node& first = *start->all().back();
  const std::optional<int> bound = test->children[1]->integer();
  const std::string_view sign = test->sign();
  if (!first.integer() || !bound) return;
  const bool goes_up = sign.starts_with('<');
  const int last = sign.ends_with('=') ? *bound : goes_up ? *bound - 1 : *bound + 1;
  const std::string_view counter = test->children[0]->text;
  listing.change(kRare, node,
                 {{first.start, first.end, std::to_string(last)},
                  {test->start, test->end,
                   fmt::format("{} {} {}", counter, goes_up ? ">=" : "<=", first.text)},
                  {step->start, step->end, fmt::format("{}{}", counter, goes_up ? "--" : "++")}});
}

// A fall that moves each puyo by one row.
void repeat_loop(Listing& listing, const Node& node) {
  if (!is_loop_that_moves_cells(node)) return;
  const std::string head = listing.editing.has_braces()
                               ? fmt::format("for (int {0} = 0; {0} < {1}; {0}++)",
                                             listing.scopes.new_name("pass"), kRows)
                               : fmt::format("for _ in range({}):", kRows);
  const std::string outer = indentation(node, listing.syntax);
  const std::string deeper = outer.starts_with('\t') ? "\t" : "    ";
  listing.replace(kRare + 1, node,
                  head + '\n' + outer + deeper +
                      boost::replace_all_copy(std::string(node.text), "\n", '\n' + deeper));
}

// What one branch or turn does, and another forgot.
void repeat_statement(Listing& listing, const Node& node) {
  constexpr int kMostLines = 3;  // a longer one is a rewrite, and no slip
  const Syntax& syntax = listing.syntax;
  if (!is_movable(node) || node.kind == Kind::branch || has(node, Kind::leave) ||
      syntax.line_of(node.end) - syntax.line_of(node.start) >= kMostLines)
    return;
  const Node* function = node.enclosing(Kind::function);
  const Node* loop = node.enclosing(Kind::loop);
  for (const Node* body : (function != nullptr ? *function : syntax.root()).all()) {
    const std::vector<const Node*> there = statements_of(body);
    if ((body->role != Role::body && body->role != Role::otherwise) || there.empty() ||
        body->holds(node) || node.holds(*body) || body->enclosing(Kind::function) != function)
      continue;
    const int cost =
        body->parent->holds(node) || body->enclosing(Kind::loop) == loop ? kRare : kFarFetched + 1;
    if (fits(listing, node, Side::after, *there.back()))
      listing.insert(cost, Side::after, *there.back(), unindented(node, syntax));
    if (fits(listing, node, Side::before, *there.front()))
      listing.insert(cost + 1, Side::before, *there.front(), unindented(node, syntax));
  }
}

}  // namespace puyo
