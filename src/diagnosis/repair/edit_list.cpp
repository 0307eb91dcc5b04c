#include "diagnosis/repair/edit_list.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "diagnosis/repair/edit_kinds.h"

namespace puyo {
namespace {

struct EditKind {
  void (*add_edits)(Listing&, const Node&);
  std::string_view reason;  // after "why-", the id of its message
};

constexpr std::size_t kTraps = 8;  // the first of the kinds

// At equal cost, the earlier comes first: a deletion is plainer than a constant that disables.
constexpr auto kKinds = std::to_array<EditKind>({
    {make_separate_rows, "shared-rows"},
    {copy_each_row, "shallow-copy"},
    {compare_strings_by_letters, "string-identity"},
    {keep_place_while_removing, "removes-in-loop"},
    {give_inner_loop_own_counters, "reused-loop-variable"},
    {give_first_value, "uninitialised"},
    {declare_global, "missing-global"},
    {add_direction, "missing-direction"},
    {give_loop_own_counters, "overwritten-variable"},
    {give_block_own_variable, "overwritten-variable"},
    {sort_what_is_consumed, "order"},
    {add_bound, "missing-bound"},
    {swap_indices, "swapped-indices"},
    {delete_statement, "extra-statement"},
    {drop_condition, "extra-condition"},
    {change_operator, "operator"},
    {change_constant, "constant"},
    {change_keyword, "keyword"},
    {move_statement, "misplaced"},
    {move_to_caller, "misplaced"},
    {empty_a_cell, "missing-emptying"},
    {add_jump, "missing-statement"},
    {reset_variable, "missing-reset"},
    {name_other_variable, "variable"},
    {shift_by_one, "off-by-one"},
    {reverse_loop, "loop-direction"},
    {repeat_loop, "runs-once"},
    {repeat_statement, "missing-statement"},
});

}  // namespace

std::vector<Edit> list_edits(const Syntax& syntax, const Editing& editing, EditKinds kinds) {
  constexpr std::size_t kMost = 50'000;  // bounds the memory; far fewer are ever tried
  Listing listing{syntax, editing, Scopes(syntax, editing.has_braces())};
  std::multimap<int, Edit> ranked;
  for (const auto& [add_edits, reason] :
       std::span(kKinds).first(kinds == EditKinds::traps ? kTraps : kKinds.size())) {
    for (const Node* node : syntax.all()) {
      if (node->parent != nullptr && ranked.size() + listing.edits.size() < kMost)
        add_edits(listing, *node);
    }
    for (Edit& edit : std::exchange(listing.edits, {})) {
      if (edit.reason.empty()) edit.reason = reason;
      ranked.emplace(edit.cost, std::move(edit));
    }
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
