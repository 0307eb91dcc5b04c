#include "diagnosis/repair/switched_source.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "base/text/ascii.h"
#include "base/text/wording.h"

namespace puyo {
namespace {

using Kind = Node::Kind;
using Role = Node::Role;
using Part = Edit::Part;

bool is_first_value(const Node& node) {
  const Node* whole = &node;
  while (whole->parent != nullptr && whole->parent->kind == Kind::list) whole = whole->parent;
  if (node.kind == Kind::list || whole->role != Role::value) return false;
  const Node& owner = *whole->parent;
  if (owner.kind == Kind::variable) return whole != &node || !owner.word.starts_with("const ");
  return owner.role == Role::start ||
         (owner.parent != nullptr && owner.parent->role == Role::start);
}

bool is_expression_site(const Node& node) {
  return node.role == Role::test || is_first_value(node);
}

// The smallest expression or statement around the part that can have several versions.
const Node* site_of(const Part& part, const Switch& how) {
  if (part.node->enclosing(Kind::function) == nullptr && !how.reaches_globals) return nullptr;
  if (part.kind != Part::Kind::change) return part.node;
  for (const Node* node = part.node; node != nullptr; node = node->parent) {
    if (is_expression_site(*node) || node->kind == Kind::block ||
        (node->is_statement() && node->kind != Kind::declaration))
      return node;
  }
  return nullptr;
}

class Writer {
 public:
  Writer(const Syntax& syntax, const Switch& how) : syntax_(syntax), how_(how) {}

  SwitchedSource write(std::span<const Edit* const> edits) {
    std::set<std::string> headers;
    int number = 0;
    for (const Edit* edit : edits) {
      ++number;
      if (!edit->header.empty() && headers.insert(edit->header).second) add(edit->header + '\n');
      for (const Part& part : edit->parts) sites_[site_of(part, how_)].push_back({number, &part});
    }
    add(how_.prologue);
    write_inside(syntax_.root());
    add(how_.epilogue);
    return std::move(written_);
  }

 private:
  struct Version {
    int number;
    const Part* part;
  };

  void add(std::string_view text, int number = 0) {
    written_.text += text;
    written_.number_on_line.insert(written_.number_on_line.end(), std::ranges::count(text, '\n'),
                                   number);
  }

  // Each on lines of its own. In `form`, {0} is the test and {1} the text.
  void add_versions(const Node& site, std::initializer_list<Part::Kind> kinds, const char* form) {
    for (const auto& [number, part] : sites_.at(&site)) {
      if (std::ranges::count(kinds, part->kind) == 0) continue;
      const std::string text = part->kind == Part::Kind::change
                                   ? replaced(site.text, part->replacements, site.start)
                                   : part->statement;
      add('\n' +
              fmt::format(fmt::runtime(form), fmt::format("{} == {}", how_.number, number), text),
          number);
      add("\n");
    }
  }

  void write_inside(const Node& node) {
    const std::string_view source = syntax_.source();
    std::size_t done = node.start;
    for (const Node* child : node.children) {
      add(source.substr(done, child->start - done));
      write_node(*child);
      done = child->end;
    }
    add(source.substr(done, node.end - done));
    // An edit may take away the only assignment.
    if (how_.zero != nullptr && node.kind == Kind::variable && node.children.empty() &&
        node.parent->kind == Kind::declaration && source.substr(node.end, 1) != "[")
      add(fmt::format(" = {}", how_.zero(node.word)));
  }

  void write_node(const Node& node) {
    if (!sites_.contains(&node)) {
      write_inside(node);
    } else if (is_expression_site(node)) {
      const bool is_test = node.role == Role::test;
      add("(");
      add_versions(node, {Part::Kind::change}, is_test ? "{} ? !!({}) :" : "{} ? ({}) :");
      add(is_test ? "!!(" : "(");
      write_inside(node);
      add("))");
    } else {
      // Braces would end the scope of a declaration.
      const bool in_braces = node.kind != Kind::declaration;
      add(in_braces ? "{" : "");
      add_versions(node, {Part::Kind::before}, "if ({}) {{ {} }}");
      add_versions(node, {Part::Kind::change, Part::Kind::removal}, "if ({}) {{ {} }} else");
      add(in_braces ? "{" : "");
      write_inside(node);
      add(in_braces ? "}" : "");
      add_versions(node, {Part::Kind::after}, "if ({}) {{ {} }}");
      add(in_braces ? "}" : "");
    }
  }

  const Syntax& syntax_;
  const Switch& how_;
  std::map<const Node*, std::vector<Version>> sites_;
  SwitchedSource written_{"", {0, 0}};
};

}  // namespace

SwitchedSource switch_in(std::span<const Edit* const> edits, const Syntax& syntax,
                         const Switch& how) {
  return Writer(syntax, how).write(edits);
}

std::optional<std::size_t> switched_size(const Edit& edit, const Switch& how) {
  constexpr std::size_t kTest = 16;  // roughly, for the test of its number
  std::size_t size = 0;
  for (const Part& part : edit.parts) {
    const Node* site = site_of(part, how);
    if (site == nullptr) return std::nullopt;
    size += kTest + (part.kind == Part::Kind::change ? site->text.size() : part.statement.size());
  }
  return size;
}

std::set<int> blamed_edits(const SwitchedSource& source, std::string_view compiler_output,
                           std::string_view name_ending) {
  const std::string before_line = std::string(name_ending) + ':';
  std::set<int> numbers;
  for (const std::string& message : split(compiler_output, '\n')) {
    const std::size_t at = message.find(before_line);
    if (at == std::string::npos || contains(message, "note:")) continue;
    std::size_t line = 0;
    std::from_chars(message.data() + at + before_line.size(), message.data() + message.size(),
                    line);
    if (line < source.number_on_line.size()) numbers.insert(source.number_on_line[line]);
  }
  numbers.erase(0);
  return numbers;
}

}  // namespace puyo
