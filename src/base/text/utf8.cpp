#include "base/text/utf8.h"

#include <algorithm>

namespace puyo {
namespace {

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

char32_t code_point(std::string_view character) {
  const auto lead = static_cast<unsigned char>(character[0]);
  if (character.size() == 1) return lead;
  char32_t code = lead & (0xFFU >> (character.size() + 1));
  for (const char byte : character.substr(1)) {
    code = code << 6 | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  return code;
}

bool is_harmless(char32_t code) {
  const bool control = code < 0x20 || (code >= 0x7F && code < 0xA0);
  const bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  const bool barred_from_xml = code == 0xFFFE || code == 0xFFFF;
  return !control && !reorders && !barred_from_xml;
}

bool is_wide(char32_t code) {
  return (code >= 0x1100 && code <= 0x115F) || (code >= 0x2E80 && code <= 0xA4CF) ||
         (code >= 0xAC00 && code <= 0xD7A3) || (code >= 0xF900 && code <= 0xFAFF) ||
         (code >= 0xFF00 && code <= 0xFF60) || (code >= 0x1F300 && code <= 0x1FAFF);
}

bool is_combining(char32_t code) {
  return (code >= 0x300 && code <= 0x36F) || (code >= 0x1160 && code <= 0x11FF);
}

std::string spell_out(std::string_view text, bool (*is_kept)(char32_t)) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string safe;
  while (!text.empty()) {
    const std::string_view character = first_character(text);
    if (utf8_length(character) > 0 && is_kept(code_point(character))) {
      safe += character;
    } else {
      for (const char byte : character) {
        const auto value = static_cast<unsigned char>(byte);
        safe += {'\\', 'x', kHex[value / 16], kHex[value % 16]};
      }
    }
    text.remove_prefix(character.size());
  }
  return safe;
}

}  // namespace

std::size_t utf8_length(std::string_view text) {
  if (text.empty()) return 0;
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return 1;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const std::size_t length = 2U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
  if (text.size() < length) return 0;
  const std::string_view character = text.substr(0, length);
  if (!std::all_of(character.begin() + 1, character.end(), is_continuation)) return 0;
  const char32_t code = code_point(character);
  const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return overlong || surrogate || code > 0x10FFFF ? 0 : length;
}

std::string_view first_character(std::string_view text) {
  return text.substr(0, std::max<std::size_t>(utf8_length(text), 1));
}

bool is_utf8(std::string_view text) {
  while (const std::size_t length = utf8_length(text)) text.remove_prefix(length);
  return text.empty();
}

std::string printable(std::string_view text) { return spell_out(text, is_harmless); }

std::string printable_lines(std::string_view text) {
  return spell_out(text,
                   [](char32_t code) { return is_harmless(code) || code == '\n' || code == '\t'; });
}

std::string valid_utf8(std::string_view text) {
  return spell_out(text, [](char32_t) { return true; });
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const std::string_view character = first_character(text);
    const char32_t code = code_point(character);
    if (!is_combining(code)) width += is_wide(code) ? 2 : 1;
    text.remove_prefix(character.size());
  }
  return width;
}

std::string shortened(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return std::string(text);
  for (int back = 0; back < 3 && bytes > 0 && is_continuation(text[bytes]); ++back) --bytes;
  return std::string(text.substr(0, bytes)) + "...";
}

}  // namespace puyo
