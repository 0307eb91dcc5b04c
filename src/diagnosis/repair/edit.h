#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "diagnosis/repair/editing.h"
#include "diagnosis/repair/syntax.h"

namespace puyo {

struct Replacement {
  std::size_t start = 0;
  std::size_t end = 0;
  std::string text;  // its lines end in LF
};

// One small change to a source, in terms of its syntax.
struct Edit {
  struct Part {
    enum class Kind { change, removal, before, after };
    Kind kind;
    const Node* node;  // a statement; for a change, what holds the replacements and their effect
    std::string statement = {};  // to insert; not indented
    std::vector<Replacement> replacements = {};
  };
  int cost = 0;  // the likeliest and the cleanest cost least
  std::vector<Part> parts;
  std::string header = {};
  std::string_view reason = {};  // its kind, as reports name it
  // From where to where in the source to point, if that is not where its first part is.
  std::optional<std::pair<std::size_t, std::size_t>> shown = std::nullopt;
};

// The offsets of the first and the last byte that a person would look at.
std::pair<std::size_t, std::size_t> shown_span(const Edit& edit);

// The edit as a person would type it, in the text's order. Nothing if its parts collide.
std::optional<std::vector<Replacement>> lay_out(const Edit& edit, const Syntax& syntax,
                                                const Editing& editing);

// `text` starts at `offset`, and the replacements are in order.
std::string replaced(std::string_view text, std::span<const Replacement> replacements,
                     std::size_t offset = 0);

// Of the line on which the node starts.
std::string indentation(const Node& node, const Syntax& syntax);

// A statement's text, without the indentation of its later lines.
std::string unindented(const Node& statement, const Syntax& syntax);

}  // namespace puyo
