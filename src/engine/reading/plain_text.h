#pragma once

#include <string>
#include <string_view>

namespace puyo {

// From UTF-8, CP949 or a Western code page. Code pages have no signature, so the first that fits is
// taken.
std::string as_utf8(std::string_view bytes);

// A line as UTF-8 with what editors and web pages did to it undone: every kind of space and each
// <pre>-like tag becomes a space, an ellipsis three dots, and a full-width letter plain.
std::string plain_text(std::string_view bytes);

}  // namespace puyo
