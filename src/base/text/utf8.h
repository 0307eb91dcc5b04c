#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace puyo {

// The well-formed UTF-8 character that starts the text, or else its first byte.
std::string_view first_character(std::string_view text);

inline std::string_view take_character(std::string_view& text) {
  const std::string_view character = first_character(text);
  text.remove_prefix(character.size());
  return character;
}

bool is_utf8(std::string_view text);

// The character's NFKC form where that is ASCII, as "..." for an ellipsis, and nothing for an
// invisible one. Others stay, and so do the likes of ① and ², which would pass for numbers.
std::string ascii_form(std::string_view character);

// In NFC. macOS spells the letters in a file's name in parts.
std::string composed(std::string_view text);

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
