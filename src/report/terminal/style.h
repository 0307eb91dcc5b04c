#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace puyo {

// How text may look where it is going.
struct Style {
  bool colour = false;
  int width = 100;

  // For sentences: longer lines are hard to read, and shorter ones would be mostly indentation.
  std::size_t text_width() const { return static_cast<std::size_t>(std::clamp(width, 60, 100)); }

  // `code` is an ANSI graphic rendition, such as "1;31".
  std::string paint(std::string_view code, std::string_view text) const {
    if (!colour) return std::string(text);
    return std::string("\x1b[").append(code).append("m").append(text).append("\x1b[0m");
  }
  std::string good(std::string_view text) const { return paint("1;32", text); }
  std::string bad(std::string_view text) const { return paint("1;31", text); }
  std::string bold(std::string_view text) const { return paint("1", text); }
  std::string faint(std::string_view text) const { return paint("2", text); }
};

}  // namespace puyo
