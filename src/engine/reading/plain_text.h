#pragma once

#include <string>
#include <string_view>

namespace puyo {

// A line as UTF-8 with what editors and web pages did to it undone: every kind of space and each
// <pre>-like tag becomes a space, an ellipsis three dots, and a full-width letter plain.
std::string plain_text(std::string_view bytes);

}  // namespace puyo
