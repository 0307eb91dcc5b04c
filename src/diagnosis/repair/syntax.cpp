#include "diagnosis/repair/syntax.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <ranges>
#include <span>
#include <sstream>

#include "base/text/ascii.h"

namespace puyo {
namespace {

using Kind = Node::Kind;
using Role = Node::Role;

constexpr auto kKindNames = std::to_array<std::string_view>(
    {"other",       "function", "block",      "loop",   "branch",   "jump",   "leave",
     "declaration", "action",   "assignment", "binary", "negation", "index",  "member",
     "call",        "list",     "variable",   "name",   "number",   "letter", "truth"});
constexpr auto kRoleNames = std::to_array<std::string_view>(
    {"none", "start", "test", "step", "target", "source", "value", "body", "otherwise"});

// An unknown name gives the first.
template <class Enum>
Enum named(std::span<const std::string_view> names, std::string_view name) {
  return static_cast<Enum>((std::ranges::find(names, name) - names.begin()) % names.size());
}

// A conversion or a copy that nobody wrote.
bool is_implied_around(const Node& outer, const Node& inner) {
  return outer.parent != nullptr && (outer.kind == Kind::other || outer.kind == Kind::call) &&
         outer.children.empty() && outer.start == inner.start && outer.end == inner.end;
}

bool assigns(std::string_view sign) {
  return sign == "=" || (sign.size() == 2 && sign[1] == '=' && contains("+-*/%&|^", sign[0]));
}

}  // namespace

bool Node::is_statement() const {
  return parent != nullptr && kind != Kind::block && kind != Kind::function &&
         (parent->kind == Kind::block || role == Role::body || role == Role::otherwise);
}

std::string_view Node::name() const {
  const auto is_in_name = [](char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '$' || !is_ascii(c);
  };
  return {text.begin(), std::find_if_not(text.begin(), text.end(), is_in_name)};
}

std::optional<int> Node::integer() const {
  int value = 0;
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || rest != text.data() + text.size()) return std::nullopt;
  return value;
}

const Node* Node::part(Role wanted) const {
  const auto found = std::ranges::find(children, wanted, &Node::role);
  return found == children.end() ? nullptr : *found;
}

const Node* Node::enclosing(Kind wanted) const {
  const Node* above = parent;
  while (above != nullptr && above->kind != wanted) above = above->parent;
  return above;
}

std::vector<const Node*> Node::all() const {
  std::vector<const Node*> found;
  for (std::vector<const Node*> waiting{this}; !waiting.empty();) {
    const Node* next = found.emplace_back(waiting.back());
    waiting.pop_back();
    waiting.insert(waiting.end(), next->children.rbegin(), next->children.rend());
  }
  return found;
}

Syntax::Syntax(std::string source, std::string code, std::string_view description)
    : source_(std::move(source)), code_(std::move(code)) {
  for (std::size_t at = 0; at < source_.size(); ++at) {
    if (source_[at] == '\n') line_starts_.push_back(at + 1);
  }
  read(description);
  if (nodes_.empty()) nodes_.emplace_back();
  nodes_.front().start = 0;
  nodes_.front().end = source_.size();
  for (Node& node : std::views::reverse(nodes_)) settle(node);
  all_ = root().all();
}

void Syntax::read(std::string_view description) {
  constexpr int kDeepest = 200;                // the tree is walked by recursion
  std::vector<std::pair<Node*, int>> by_line;  // with its depth; null if it was left out
  std::istringstream lines{std::string(description)};
  Node node;
  std::string kind;
  std::string role;
  for (std::size_t parent = 0; lines >> parent >> kind >> role >> node.start >> node.end &&
                               std::getline(lines, node.word);) {
    node.kind = named<Kind>(kKindNames, kind);
    node.role = named<Role>(kRoleNames, role);
    node.word = std::string(trimmed(node.word));
    const auto [above, depth] = parent < by_line.size() ? by_line[parent] : std::pair<Node*, int>();
    node.parent = above;
    if ((above == nullptr && !by_line.empty()) || node.start >= node.end ||
        node.end > source_.size() || depth > kDeepest) {
      by_line.emplace_back();
    } else if (above != nullptr && is_implied_around(*above, node)) {
      above->kind = node.kind;
      above->word = node.word;
      by_line.emplace_back(above, depth);
    } else {
      by_line.emplace_back(&nodes_.emplace_back(node), depth + 1);
      if (above != nullptr) above->children.push_back(&nodes_.back());
    }
  }
}

// Its children are settled already.
void Syntax::settle(Node& node) {
  std::ranges::sort(node.children, {}, &Node::start);
  std::size_t reached = node.start;
  std::vector<Node*> apart;
  for (Node* child : node.children) {
    const bool extends = child->is_statement() || child->kind == Kind::block ||
                         node.kind == Kind::declaration || node.kind == Kind::function;
    if (child->start < reached || (child->end > node.end && !extends)) continue;
    if (!apart.empty())
      child->sign_before = trimmed(std::string_view(code_).substr(reached, child->start - reached));
    reached = apart.emplace_back(child)->end;
  }
  node.children = apart;
  node.end = std::max(node.end, reached);
  if (node.is_statement() && source_[node.end - 1] != ';') {
    const std::size_t next = source_.find_first_not_of(" \t\r\n", node.end);
    if (next < source_.size() && source_[next] == ';') node.end = next + 1;
  }
  node.text = std::string_view(source_).substr(node.start, node.end - node.start);
  if (node.kind == Kind::binary && assigns(node.sign())) {
    node.kind = Kind::assignment;
    apart[0]->role = Role::target;
    apart[1]->role = Role::value;
  }
}

int Syntax::line_of(std::size_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

}  // namespace puyo
