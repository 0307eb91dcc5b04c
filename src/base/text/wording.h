#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace puyo {

// 1,234,567
std::string with_commas(std::uint64_t number);

// "1 board", "2,000 boards"
std::string counted(std::uint64_t number, std::string_view noun);

std::string joined(const std::vector<std::string>& words, std::string_view separator = ", ");

std::vector<std::string> split(std::string_view text, char separator);

// "FILE:LINE: cause", safe to print.
std::string at_line(std::string_view file, std::uint64_t line, std::string_view cause);

// As at_line(), then the line's text with a caret under this byte.
std::string at_column(std::string_view file, std::uint64_t line, std::string_view cause,
                      std::string_view text, std::size_t offset);

// Of a compiler's or a runtime's messages, the first line that names an error, shortened.
std::string telling_line(std::string_view messages);

}  // namespace puyo
