#include <algorithm>
#include <functional>
#include <map>

#include "diagnosis/repair/edit_kinds.h"

namespace puyo {
namespace {

using Kind = Node::Kind;
using Role = Node::Role;
using Renamed = std::map<std::size_t, Replacement>;  // by where each starts

// What an assignment sets, if that is one plain name or several.
std::vector<const Node*> names_set(const Node* target) {
  if (target == nullptr) return {};
  if (target->is_name()) return {target};
  std::vector<const Node*> names;
  for (const Node* child : target->children) {
    if (target->kind == Kind::list && child->is_name()) names.push_back(child);
  }
  return names;
}

// What a loop's head sets without declaring it.
std::vector<const Node*> borrowed_counters(const Node& loop, const Editing& editing) {
  if (loop.kind != Kind::loop) return {};
  if (!editing.has_braces()) return names_set(loop.part(Role::target));
  const Node* start = loop.part(Role::start);
  if (start != nullptr && start->kind == Kind::action && !start->children.empty())
    start = start->children[0];
  return start != nullptr && start->kind == Kind::assignment ? names_set(start->part(Role::target))
                                                             : std::vector<const Node*>();
}

// From `first` to the end of `holder`, but for what is evaluated before it is set.
void rename(const Listing& listing, const Node& first, const Node& holder, const Node* earlier,
            Renamed& renamed) {
  const std::string name = listing.scopes.new_name(first.name());
  const Node* variable = listing.scopes.find(first.name(), first);
  if (listing.editing.has_braces() && variable != nullptr)
    renamed[first.start] = {first.start, first.end, variable->word + ' ' + name};
  for (const Node* node : holder.all()) {
    if (node->is_name() && node->start >= first.start && node->name() == first.name() &&
        (earlier == nullptr || !earlier->holds(*node)))
      renamed.insert({node->start, {node->start, node->start + node->name().size(), name}});
  }
}

void add(Listing& listing, int cost, const Node& holder, const Renamed& renamed) {
  std::vector<Replacement> replacements;
  for (const auto& [start, one] : renamed) replacements.push_back(one);
  if (replacements.size() > 1) listing.change(cost, holder, replacements);
}

bool counts_an_outer_loop(const Node& counter, const Node& loop) {
  for (const Node* outer = loop.enclosing(Kind::loop); outer != nullptr;
       outer = outer->enclosing(Kind::loop)) {
    const Node* body = outer->part(Role::body);
    for (const Node* node : outer->all()) {
      if (body != nullptr && node->end <= body->start && node->is_name() &&
          node->name() == counter.name())
        return true;
    }
  }
  return false;
}

// In this loop and those inside it.
void rename_counters(Listing& listing, int cost, const Node& node,
                     const std::function<bool(const Node& counter)>& is_taken) {
  if (std::ranges::none_of(borrowed_counters(node, listing.editing),
                           [&](const Node* counter) { return is_taken(*counter); }))
    return;
  Renamed renamed;
  for (const Node* loop : node.all()) {
    for (const Node* counter : borrowed_counters(*loop, listing.editing)) {
      const Node* earlier = listing.editing.has_braces() ? counter->parent->part(Role::value)
                                                         : loop->part(Role::source);
      if (is_taken(*counter)) rename(listing, *counter, *loop, earlier, renamed);
    }
  }
  add(listing, cost, node, renamed);
}

}  // namespace

void give_inner_loop_own_counters(Listing& listing, const Node& node) {
  rename_counters(listing, kRemovesCause, node,
                  [&](const Node& counter) { return counts_an_outer_loop(counter, node); });
}

void give_loop_own_counters(Listing& listing, const Node& node) {
  rename_counters(listing, kRemovesCause + kRare, node, [&](const Node& counter) {
    return listing.scopes.find(counter.name(), node) != nullptr;
  });
}

void give_block_own_variable(Listing& listing, const Node& node) {
  const Node* value = node.part(Role::value);
  if (node.kind != Kind::assignment || value == nullptr || value->is_literal() ||
      !node.parent->is_statement() || node.parent->parent->kind != Kind::block ||
      node.enclosing(Kind::loop) == nullptr || node.sign() != "=")
    return;
  const Node& block = *node.parent->parent;
  Renamed renamed;
  for (const Node* name : names_set(node.part(Role::target))) {
    const Node* variable = listing.scopes.find(name->name(), node);
    if (variable != nullptr && !block.holds(*variable))
      rename(listing, *name, block, value, renamed);
  }
  add(listing, kRemovesCause + kRare, block, renamed);
}

void name_other_variable(Listing& listing, const Node& node) {
  // Each use of a name gives this many edits, so only the nearest variables are tried early.
  constexpr int kNearest = 3;
  constexpr int kMost = 8;
  const Node* own = node.kind == Kind::name ? listing.scopes.find(node.text, node) : nullptr;
  if (own == nullptr || node.role == Role::step || node.parent->role == Role::step) return;
  const std::string type = listing.scopes.type_of(*own);
  int count = 0;
  for (const Node* other : listing.scopes.visible_at(node)) {
    if (type.empty() || other->name() == node.text || listing.scopes.type_of(*other) != type)
      continue;
    if (++count > kMost) break;
    listing.replace(count <= kNearest ? kRare : kFarFetched, node, other->name());
  }
}

}  // namespace puyo
