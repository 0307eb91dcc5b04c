#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/text/wording.h"

namespace puyo {

// As at_line(), then the line's text with a caret under this byte.
std::string at_column(std::string_view file, std::uint64_t line, std::string_view cause,
                      std::string_view text, std::size_t offset);

std::string no_board_found(std::string_view file);

}  // namespace puyo
