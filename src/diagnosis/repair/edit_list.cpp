#include "diagnosis/repair/edit_list.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "diagnosis/repair/edit_kinds.h"

namespace puyo {
namespace {

// At equal cost, the earlier comes first: a deletion is plainer than a constant that disables.
constexpr std::array kKinds{
    give_loop_own_counters, give_block_own_variable, sort_what_is_consumed, delete_statement,
    drop_condition,         change_operator,         change_constant,       change_keyword,
    move_statement,         move_to_caller,          empty_a_cell,          add_jump,
    reset_variable,         name_other_variable,     shift_by_one,          repeat_statement};

int distance(const Node& node, const Syntax& syntax, std::span<const int> lines) {
  const auto is_suspected = [&](const Node* around) {
    return around != nullptr && std::any_of(lines.begin(), lines.end(), [&](int line) {
             return syntax.line_of(around->start) <= line && line <= syntax.line_of(around->end);
           });
  };
  if (lines.empty() || is_suspected(&node)) return 0;
  if (is_suspected(node.enclosing(Node::Kind::loop))) return 1;
  return is_suspected(node.enclosing(Node::Kind::function)) ? 2 : 3;
}

}  // namespace

std::vector<Edit> list_edits(const Syntax& syntax, const Editing& editing,
                             std::span<const int> suspected_lines) {
  constexpr std::size_t kMost = 50'000;
  Listing listing{syntax, editing, Scopes(syntax, editing.has_braces)};
  const std::vector<const Node*> nodes = syntax.root().all();
  for (const auto add_edits : kKinds) {
    for (const Node* node : nodes) {
      if (node->parent != nullptr && listing.edits.size() < kMost) add_edits(listing, *node);
    }
  }
  std::multimap<int, Edit> ranked;
  for (Edit& edit : listing.edits) {
    const int rank = edit.cost + distance(*edit.parts[0].node, syntax, suspected_lines);
    ranked.emplace(rank, std::move(edit));
  }

  std::vector<Edit> different;
  std::set<std::size_t> seen{std::hash<std::string>()(syntax.source())};
  for (auto& [rank, edit] : ranked) {
    const auto laid_out = lay_out(edit, syntax, editing);
    if (laid_out &&
        seen.insert(std::hash<std::string>()(replaced(syntax.source(), *laid_out))).second)
      different.push_back(std::move(edit));
  }
  return different;
}

}  // namespace puyo
