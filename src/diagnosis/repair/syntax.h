// What repair knows of a source, in any language. Each family's parser prints it, a node a line and
// parents first:
//
//   PARENT KIND ROLE START END WORD
//
// PARENT counts lines from 0, and is -1 for the root. START and END are byte offsets.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace puyo {

struct Node {
  enum class Kind {
    other,
    function,
    block,
    loop,
    branch,
    jump,         // break or continue
    leave,        // return, throw or goto
    declaration,  // as a statement
    action,       // an expression as a statement
    assignment,
    binary,  // two or more operands, with operators between them
    negation,
    index,
    member,
    call,
    list,
    variable,  // where it is declared or, in a language without declarations, set; from its name on
    name,
    number,
    letter,
    truth,
  };
  // What it is to its parent.
  enum class Role { none, start, test, step, target, source, value, body, otherwise };

  Kind kind = Kind::other;
  Role role = Role::none;
  std::size_t start = 0;
  std::size_t end = 0;
  std::string word;  // a variable's type, or a function's or a member's name
  std::string_view text;
  // What stands between it and the child before it, as a view into Syntax::code().
  std::string_view sign_before;
  Node* parent = nullptr;
  std::vector<Node*> children;  // in the text's order, and apart

  bool holds(const Node& other) const { return start <= other.start && other.end <= end; }
  bool is_name() const { return kind == Kind::name || kind == Kind::variable; }
  bool is_literal() const { return kind >= Kind::number; }
  bool is_statement() const;  // a block is not
  std::string_view name() const;
  // The operator, if it has just two operands.
  std::string_view sign() const { return children.size() == 2 ? children[1]->sign_before : ""; }
  std::optional<int> integer() const;  // if its text is one, in decimal
  const Node* part(Role wanted) const;
  const Node* enclosing(Kind wanted) const;
  std::vector<const Node*> all() const;  // itself and all below it, parents first
};

class Syntax {
 public:
  // `code` is the source with its comments and literals blanked. The parser read somebody else's
  // text, so nodes that do not fit it are left out.
  Syntax(std::string source, std::string code, std::string_view description);
  Syntax(const Syntax&) = delete;
  Syntax& operator=(const Syntax&) = delete;

  const std::string& source() const { return source_; }
  const std::string& code() const { return code_; }
  const Node& root() const { return nodes_.front(); }
  const std::vector<const Node*>& all() const { return all_; }  // parents first
  int line_of(std::size_t offset) const;

 private:
  void read(std::string_view description);
  void settle(Node& node);

  std::string source_;
  std::string code_;
  std::vector<std::size_t> line_starts_{0};
  std::deque<Node> nodes_;
  std::vector<const Node*> all_;
};

}  // namespace puyo
