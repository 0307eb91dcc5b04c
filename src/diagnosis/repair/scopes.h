#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "diagnosis/repair/syntax.h"

namespace puyo {

// Which variables can be named where. It is a good guess, and the compiler has the last word.
class Scopes {
 public:
  Scopes(const Syntax& syntax, bool has_declarations);

  // One for each name, the nearest first.
  std::vector<const Node*> visible_at(const Node& place) const;
  const Node* find(std::string_view name, const Node& place) const;
  // Whether the variables that a statement takes from around it exist beside `place` too, and
  // its own hide none there.
  bool can_stand_at(const Node& statement, const Node& place, bool is_after) const;

  // Variables of one type can stand in for each other. Where none is declared it is "int",
  // "array" or empty, by how the name is used.
  std::string type_of(const Node& variable) const;

  // Like this one, and not yet in the source.
  std::string new_name(std::string_view name) const;

 private:
  bool is_visible(const Node& variable, const Node& place, std::size_t offset) const;

  const Syntax& syntax_;
  bool has_declarations_;
  std::vector<const Node*> variables_;
  std::set<std::string_view> numbers_, arrays_;
};

}  // namespace puyo
