// Each kind of edit looks at one node, and adds what it could do there.
#pragma once

#include <vector>

#include "diagnosis/repair/edit.h"
#include "diagnosis/repair/scopes.h"

namespace puyo {

// The costs only rank the edits, with room for a step between two of them. An edit that removes a
// cause comes before one that only makes up for it.
inline constexpr int kRemovesCause = -10;
inline constexpr int kLikely = 0;
inline constexpr int kCommon = 2;
inline constexpr int kRare = 4;
inline constexpr int kFarFetched = 7;

struct Listing {
  const Syntax& syntax;
  const Editing& editing;
  Scopes scopes;
  std::vector<Edit> edits = {};

  void change(int cost, const Node& holder, std::vector<Replacement> replacements) {
    edits.push_back({cost, {{Edit::Part::Kind::change, &holder, "", std::move(replacements)}}});
  }
  void replace(int cost, const Node& node, std::string_view text) {
    change(cost, node, {{node.start, node.end, std::string(text)}});
  }
  void insert(int cost, Edit::Part::Kind side, const Node& beside, std::string statement) {
    edits.push_back({cost, {{side, &beside, std::move(statement)}}});
  }
  void show(const Node& first, const Node& last) { edits.back().shown = {first.start, last.start}; }
  std::string statement(const std::string& text) const {
    return editing.has_braces() ? text + ';' : text;
  }
};

// a[i]
inline bool is_indexed(const Node& node) {
  return node.kind == Node::Kind::index && node.children.size() == 2;
}
// a[i][j]
inline bool is_cell(const Node* node) {
  return node != nullptr && is_indexed(*node) && is_indexed(*node->children[0]);
}

// traps.cpp
void make_separate_rows(Listing& listing, const Node& node);
void copy_each_row(Listing& listing, const Node& node);
void compare_strings_by_letters(Listing& listing, const Node& node);
void keep_place_while_removing(Listing& listing, const Node& node);
void give_first_value(Listing& listing, const Node& node);
void declare_global(Listing& listing, const Node& node);

// directions.cpp
void add_direction(Listing& listing, const Node& node);

// variable_edits.cpp
void give_inner_loop_own_counters(Listing& listing, const Node& node);
void give_loop_own_counters(Listing& listing, const Node& node);
void give_block_own_variable(Listing& listing, const Node& node);
void name_other_variable(Listing& listing, const Node& node);

// expression_edits.cpp
void change_operator(Listing& listing, const Node& node);
void change_constant(Listing& listing, const Node& node);
void shift_by_one(Listing& listing, const Node& node);
void drop_condition(Listing& listing, const Node& node);
void add_bound(Listing& listing, const Node& node);
void swap_indices(Listing& listing, const Node& node);

// statement_edits.cpp
void delete_statement(Listing& listing, const Node& node);
void change_keyword(Listing& listing, const Node& node);
void move_statement(Listing& listing, const Node& node);
void move_to_caller(Listing& listing, const Node& node);
void repeat_statement(Listing& listing, const Node& node);
void reverse_loop(Listing& listing, const Node& node);
void repeat_loop(Listing& listing, const Node& node);

// added_statements.cpp
void sort_what_is_consumed(Listing& listing, const Node& node);
void add_jump(Listing& listing, const Node& node);
void empty_a_cell(Listing& listing, const Node& node);
void reset_variable(Listing& listing, const Node& node);

}  // namespace puyo
