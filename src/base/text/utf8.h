#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace puyo {

// The length of the well-formed UTF-8 character that starts the text, or 0.
std::size_t utf8_length(std::string_view text);

// That character, or else the first byte.
std::string_view first_character(std::string_view text);

bool is_utf8(std::string_view text);

// Other people's bytes as one line of harmless UTF-8: controls, direction overrides and
// malformed bytes are spelled out, as in \x1b.
std::string printable(std::string_view text);

// The same, but line feeds and tabs stay as they are.
std::string printable_lines(std::string_view text);

// Only malformed bytes are spelled out.
std::string valid_utf8(std::string_view text);

// Terminal columns, counting East Asian characters as two.
std::size_t display_width(std::string_view text);

// At most this many bytes, cut between characters, and "..." if anything was cut.
std::string shortened(std::string_view text, std::size_t bytes);

}  // namespace puyo
