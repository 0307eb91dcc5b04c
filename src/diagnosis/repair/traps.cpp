// Code that looks right, and that its language takes in another way. Each edit is the usual cure.
#include <fmt/format.h>

#include <algorithm>

#include "base/text/ascii.h"
#include "diagnosis/repair/edit_kinds.h"
#include "programs/languages/source_text.h"

namespace puyo {
namespace {

using Kind = Node::Kind;
using Role = Node::Role;
using Side = Edit::Part::Kind;
using Dialect = Editing::Dialect;

// Of `list.remove(x)`, the node of `list`, if the method is one of these.
const Node* receiver_of(const Node& call, std::initializer_list<std::string_view> methods) {
  if (call.kind != Kind::call || call.children.empty()) return nullptr;
  const Node& method = *call.children[0];
  return method.kind == Kind::member && !method.children.empty() &&
                 std::ranges::count(methods, method.word) > 0
             ? method.children[0]
             : nullptr;
}

bool is_java_string(const Listing& listing, const Node& node) {
  if ((node.text.starts_with('"') && node.kind != Kind::call) ||
      receiver_of(node, {"substring", "toString"}) != nullptr)
    return true;
  std::string type = "String";
  const Node* whole = &node;
  for (; whole->kind == Kind::index && !whole->children.empty(); whole = whole->children[0])
    type += "[]";
  const Node* list = receiver_of(*whole, {"get", "poll", "peek", "pop"});
  const Node* variable = listing.scopes.find((list != nullptr ? list : whole)->text, node);
  return variable != nullptr &&
         (list != nullptr ? variable->word.ends_with('<' + type + '>') : variable->word == type);
}

// for x in items:            items[:] = [x for x in items if not (test)]
//     if test:          ->
//         items.remove(x)
std::optional<std::string> as_comprehension(const Node& loop, const Node& removal) {
  const Node* branch = removal.enclosing(Kind::branch);
  const Node* item = loop.part(Role::target);
  const Node* items = loop.part(Role::source);
  if (branch == nullptr || item == nullptr || branch->parent->parent != &loop ||
      branch->parent->children.size() != 1 || branch->children.size() != 2 ||
      branch->children[1]->text != fmt::format("{}.remove({})", items->text, item->text))
    return std::nullopt;
  return fmt::format("{0}[:] = [{1} for {1} in {0} if not ({2})]", items->text, item->text,
                     branch->children[0]->text);
}

// Says whether the loop is one that goes through the list.
bool mend_loop(Listing& listing, const Node& loop, const Node& removal, const Node& list) {
  const bool is_python = listing.editing.dialect == Dialect::python;
  const Node* source = loop.part(Role::source);
  const Node* test = loop.part(Role::test);
  const Node& argument = *removal.children.back();
  const Node& index = argument.children.empty() ? argument : *argument.children.back();
  if (source != nullptr && source->text == list.text && is_python) {
    if (const auto kept = as_comprehension(loop, removal)) {
      listing.replace(kRemovesCause, loop, *kept);
    } else {
      listing.replace(kRemovesCause, *source, fmt::format("list({})", list.text));
    }
  } else if (source != nullptr && source->text == list.text) {
    listing.replace(kRemovesCause, *source,
                    fmt::format("new java.util.ArrayList<>({})", list.text));
  } else if (source != nullptr && source->text == fmt::format("range(len({}))", list.text)) {
    listing.replace(kRemovesCause, *source, fmt::format("reversed({})", source->text));
  } else if (test != nullptr && loop.part(Role::step) != nullptr && index.kind == Kind::name &&
             test->name() == index.text && contains(test->text, list.text)) {
    listing.replace(kRemovesCause, index, fmt::format("{}--", index.text));
  } else {
    return false;
  }
  return true;
}

bool is_plain_type(std::string_view type) {
  return std::ranges::any_of(
             std::array{"int", "bool", "_Bool", "char", "short", "long", "unsigned"},
             [&](const char* word) { return type.starts_with(word); }) &&
         !contains(type, '*');
}

}  // namespace

void make_separate_rows(Listing& listing, const Node& node) {
  if (listing.editing.dialect != Dialect::python || node.kind != Kind::binary || node.sign() != "*")
    return;
  const Node& outer = *node.children[0];
  if (outer.kind != Kind::list || outer.children.size() != 1) return;
  const Node& row = *outer.children[0];
  if (row.text.starts_with('[') || row.kind == Kind::call)
    listing.replace(kRemovesCause, node,
                    fmt::format("[{} for _ in range({})]", row.text, node.children[1]->text));
}

void copy_each_row(Listing& listing, const Node& node) {
  const Node* copied = receiver_of(node, {"copy", "clone"});
  if (node.kind == Kind::index && node.text.ends_with("[:]") && node.role == Role::value)
    copied = node.children[0];
  if (node.kind == Kind::call && node.children.size() == 2 &&
      (node.name() == "list" || node.children[0]->text.ends_with("copy")))
    copied = node.children[1];
  const Node* variable = copied != nullptr ? listing.scopes.find(copied->text, node) : nullptr;
  if (variable == nullptr) return;
  const std::string& type = variable->word;
  if (listing.editing.dialect == Dialect::java && type.ends_with("[][]")) {
    listing.replace(kRemovesCause, node,
                    fmt::format("java.util.Arrays.stream({}).map({}::clone).toArray({}::new)",
                                copied->text, type.substr(0, type.size() - 2), type));
  } else if (listing.editing.dialect == Dialect::python &&
             listing.scopes.type_of(*variable) == "array") {
    listing.replace(kRemovesCause, node, fmt::format("[row[:] for row in {}]", copied->text));
  }
}

// All of a class's at once, since any one that stays may hide what the others gain.
void compare_strings_by_letters(Listing& listing, const Node& node) {
  if (listing.editing.dialect != Dialect::java || node.parent != &listing.syntax.root()) return;
  std::vector<Replacement> replacements;
  const Node* first = nullptr;
  for (const Node* test : node.all()) {
    const std::string_view sign = test->sign();
    if (test->kind != Kind::binary || (sign != "==" && sign != "!=")) continue;
    const Node& left = *test->children[0];
    const Node& right = *test->children[1];
    if (right.text == "null" || left.text == "null" ||
        !(is_java_string(listing, left) || is_java_string(listing, right)))
      continue;
    const std::string receiver =
        left.kind == Kind::binary ? fmt::format("({})", left.text) : std::string(left.text);
    replacements.push_back(
        {test->start, test->end,
         fmt::format("{}{}.equals({})", sign == "!=" ? "!" : "", receiver, right.text)});
    if (first == nullptr) first = test;
  }
  if (first == nullptr) return;
  listing.change(kRemovesCause, node, replacements);
  listing.show(*first, *first);
}

void keep_place_while_removing(Listing& listing, const Node& node) {
  const Node* list = receiver_of(node, {"remove", "pop", "erase"});
  if (list == nullptr || node.children.size() < 2) return;
  for (const Node* loop = node.enclosing(Kind::loop); loop != nullptr;
       loop = loop->enclosing(Kind::loop)) {
    if (mend_loop(listing, *loop, node, *list)) return listing.show(*loop, node);
  }
}

void give_first_value(Listing& listing, const Node& node) {
  const Node* function = node.enclosing(Kind::function);
  if (listing.editing.dialect != Dialect::c_or_cpp || node.kind != Kind::variable ||
      node.parent->kind != Kind::declaration || function == nullptr || !is_plain_type(node.word) ||
      node.text.find_first_of("={(") != node.text.npos)
    return;
  const std::vector<const Node*> all = function->all();
  const auto use = std::ranges::find_if(all, [&](const Node* one) {
    return one->kind == Kind::name && one->start > node.start && one->text == node.name();
  });
  // Most are counters and input, which get their value where they are first named.
  if (use == all.end() || (*use)->parent->text.starts_with('&') ||
      ((*use)->role == Role::target && (*use)->parent->sign() == "="))
    return;
  listing.change(kRemovesCause, node,
                 {{node.end, node.end, contains(node.word, '[') ? " = {0}" : " = 0"}});
  listing.show(node, **use);
}

void declare_global(Listing& listing, const Node& node) {
  const Node* function = node.enclosing(Kind::function);
  if (listing.editing.dialect != Dialect::python || node.kind != Kind::variable ||
      node.parent->kind != Kind::assignment || function == nullptr)
    return;
  const auto declares_it = [&](const Node* statement) {
    return statement->is_statement() && statement->name() == "global" &&
           std::ranges::count(tokens_of(statement->text), node.text) > 0;
  };
  const auto is_outside = [&](const Node* other) {
    return other->kind == Kind::variable && other->text == node.text &&
           other->parent->kind == Kind::assignment && other->enclosing(Kind::function) == nullptr;
  };
  const Node* body = function->part(Role::body);
  if (body == nullptr || body->children.empty() || std::ranges::any_of(body->all(), declares_it) ||
      std::ranges::none_of(listing.syntax.all(), is_outside))
    return;
  listing.insert(kRemovesCause, Side::before, *body->children[0],
                 fmt::format("global {}", node.text));
  listing.show(node, node);
}

}  // namespace puyo
