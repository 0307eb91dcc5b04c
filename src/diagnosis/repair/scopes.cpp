#include "diagnosis/repair/scopes.h"

#include <algorithm>
#include <ranges>

#include "base/text/ascii.h"

namespace puyo {

Scopes::Scopes(const Syntax& syntax, bool has_declarations)
    : syntax_(syntax), has_declarations_(has_declarations) {
  for (const Node* node : syntax.all()) {
    if (node->kind == Node::Kind::variable) variables_.push_back(node);
    if (node->kind != Node::Kind::name || node->parent == nullptr) continue;
    const std::vector<Node*>& family = node->parent->children;
    if (node->parent->kind == Node::Kind::index) {
      (node == family[0] ? arrays_ : numbers_).insert(node->text);
    } else if (node->parent->kind == Node::Kind::binary &&
               (std::ranges::count(family, Node::Kind::number, &Node::kind) > 0 ||
                family.back()->kind == Node::Kind::index)) {
      numbers_.insert(node->text);
    }
  }
}

bool Scopes::is_visible(const Node& variable, const Node& place, std::size_t offset) const {
  const Node* function = variable.enclosing(Node::Kind::function);
  if (function == nullptr && place.enclosing(Node::Kind::function) != nullptr && !has_declarations_)
    return true;
  const Node* scope = has_declarations_ ? variable.parent : function;
  if (scope != nullptr && scope->kind == Node::Kind::declaration) scope = scope->parent;
  if (scope == &place || (scope != nullptr && !scope->holds(place))) return false;
  const bool is_field = has_declarations_ && function == nullptr && scope != &syntax_.root();
  return is_field || variable.end <= offset;
}

std::vector<const Node*> Scopes::visible_at(const Node& place) const {
  std::vector<const Node*> found;
  std::set<std::string_view> names;
  for (const Node* variable : std::views::reverse(variables_)) {
    if (is_visible(*variable, place, place.start) && names.insert(variable->name()).second)
      found.push_back(variable);
  }
  return found;
}

const Node* Scopes::find(std::string_view name, const Node& place) const {
  const auto found = std::find_if(variables_.rbegin(), variables_.rend(), [&](const Node* one) {
    return one->name() == name && is_visible(*one, place, place.start);
  });
  return found == variables_.rend() ? nullptr : *found;
}

bool Scopes::can_stand_at(const Node& statement, const Node& place, bool is_after) const {
  for (const Node* node : statement.all()) {
    if (has_declarations_ && node->kind == Node::Kind::variable) {
      const Node* hidden = find(node->name(), place);
      if (hidden != nullptr && hidden->enclosing(Node::Kind::function) != nullptr) return false;
    }
    const Node* variable = node->kind == Node::Kind::name ? find(node->text, *node) : nullptr;
    if (variable == nullptr || statement.holds(*variable)) continue;
    const auto stands_in = [&](const Node* other) {
      return other->name() == node->text && other->word == variable->word &&
             is_visible(*other, place, is_after ? place.end : place.start);
    };
    if (std::ranges::none_of(variables_, stands_in)) return false;
  }
  return true;
}

std::string Scopes::type_of(const Node& variable) const {
  constexpr std::string_view kConst = "const ";
  if (has_declarations_)
    return variable.word.substr(variable.word.starts_with(kConst) ? kConst.size() : 0);
  return arrays_.contains(variable.name())    ? "array"
         : numbers_.contains(variable.name()) ? "int"
                                              : "";
}

std::string Scopes::new_name(std::string_view name) const {
  int number = 2;
  while (contains(syntax_.code(), std::string(name) + std::to_string(number))) ++number;
  return std::string(name) + std::to_string(number);
}

}  // namespace puyo
