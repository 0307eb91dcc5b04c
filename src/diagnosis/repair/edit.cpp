#include "diagnosis/repair/edit.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/sort/insert_sort/insert_sort.hpp>

#include "base/text/ascii.h"

namespace puyo {
namespace {

using Replacements = std::vector<Replacement>;

std::size_t line_start(const Syntax& syntax, std::size_t at) {
  return at == 0 ? 0 : syntax.source().rfind('\n', at - 1) + 1;
}

std::size_t line_end(const Syntax& syntax, std::size_t at) {
  return std::min(syntax.source().find_first_of("\r\n", at), syntax.source().size());
}

// But for a comment after it.
bool has_own_lines(const Node& node, const Syntax& syntax) {
  const std::string_view rest =
      std::string_view(syntax.source()).substr(node.end, line_end(syntax, node.end) - node.end);
  const std::string_view after = trimmed(rest);
  return line_start(syntax, node.start) + indentation(node, syntax).size() == node.start &&
         (after.empty() || after.starts_with("//") || after.starts_with('#') ||
          (after.starts_with("/*") && after.ends_with("*/")));
}

Replacements removal(const Node& node, const Syntax& syntax, const Editing& editing) {
  const Node& parent = *node.parent;
  if (editing.has_braces() && parent.kind != Node::Kind::block)
    return {{node.start, node.end, "{}"}};
  if (!editing.has_braces() && parent.children.size() == 1) return {{node.start, node.end, "pass"}};
  const std::size_t start = line_start(syntax, node.start);
  if (start == 0 || !has_own_lines(node, syntax)) return {{node.start, node.end, ""}};
  const std::size_t newline = start > 1 && syntax.source()[start - 2] == '\r' ? 2 : 1;
  return {{start - newline, line_end(syntax, node.end), ""}};
}

Replacements insertion(const Edit::Part& part, const Syntax& syntax, const Editing& editing) {
  const Node& node = *part.node;
  const bool is_before = part.kind == Edit::Part::Kind::before;
  const bool needs_braces = editing.has_braces() && node.parent->kind != Node::Kind::block;
  const std::string newline = '\n' + indentation(node, syntax);
  std::string statement = boost::replace_all_copy(part.statement, "\n", newline);
  boost::replace_all(statement, newline + '\n', "\n\n");
  const bool is_alone = has_own_lines(node, syntax);
  const std::string gap = is_alone ? newline : editing.has_braces() ? " " : "; ";
  const std::size_t end = is_alone ? line_end(syntax, node.end) : node.end;
  const Replacement added = is_before ? Replacement{node.start, node.start, statement + gap}
                                      : Replacement{end, end, gap + statement};
  if (!needs_braces) return {added};
  if (!is_alone) return {{node.start, node.start, "{ "}, added, {end, end, " }"}};
  const std::size_t head = syntax.code().find_last_not_of(" \t\r\n", node.start - 1) + 1;
  return {{head, head, " {"}, added, {end, end, '\n' + indentation(*node.parent, syntax) + '}'}};
}

}  // namespace

std::pair<std::size_t, std::size_t> shown_span(const Edit& edit) {
  if (edit.shown) return *edit.shown;
  const auto& [kind, node, statement, replacements] = edit.parts[0];
  switch (kind) {
    case Edit::Part::Kind::change: return {replacements.front().start, replacements.back().start};
    case Edit::Part::Kind::before: return {node->start, node->start};
    case Edit::Part::Kind::after: return {node->end - 1, node->end - 1};
    case Edit::Part::Kind::removal: break;
  }
  return {node->start, node->end - 1};
}

std::optional<Replacements> lay_out(const Edit& edit, const Syntax& syntax,
                                    const Editing& editing) {
  Replacements all;
  if (!edit.header.empty()) {
    const std::size_t last = syntax.code().rfind("#include", edit.parts[0].node->start);
    const std::size_t at = last == std::string::npos ? 0 : line_end(syntax, last);
    all.push_back({at, at, at == 0 ? edit.header + '\n' : '\n' + edit.header});
  }
  for (const Edit::Part& part : edit.parts) {
    const Replacements more = part.kind == Edit::Part::Kind::change ? part.replacements
                              : part.kind == Edit::Part::Kind::removal
                                  ? removal(*part.node, syntax, editing)
                                  : insertion(part, syntax, editing);
    all.insert(all.end(), more.begin(), more.end());
  }
  boost::sort::insert_sort(all.begin(), all.end(),
                           [](const Replacement& one, const Replacement& other) {
                             return std::tie(one.start, one.end) < std::tie(other.start, other.end);
                           });
  const auto collide = [](const Replacement& one, const Replacement& next) {
    return one.end > next.start;
  };
  if (std::adjacent_find(all.begin(), all.end(), collide) != all.end()) return std::nullopt;
  return all;
}

std::string replaced(std::string_view text, std::span<const Replacement> replacements,
                     std::size_t offset) {
  std::string result;
  std::size_t done = 0;
  for (const Replacement& one : replacements) {
    result.append(text.substr(done, one.start - offset - done)).append(one.text);
    done = one.end - offset;
  }
  return result.append(text.substr(done));
}

std::string indentation(const Node& node, const Syntax& syntax) {
  const std::size_t start = line_start(syntax, node.start);
  return syntax.source().substr(start, syntax.source().find_first_not_of(" \t", start) - start);
}

std::string unindented(const Node& statement, const Syntax& syntax) {
  std::string text(statement.text);
  std::erase(text, '\r');
  boost::replace_all(text, '\n' + indentation(statement, syntax), "\n");
  return text;
}

}  // namespace puyo
