#include "base/text/utf8.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "base/text/ascii.h"

namespace puyo {
namespace {

// Of the character that starts the text; negative if that is malformed.
std::int32_t code_point(std::string_view text) {
  std::int32_t code = -1;
  ::utf8proc_iterate(reinterpret_cast<const std::uint8_t*>(text.data()), std::ssize(text), &code);
  return code;
}

bool is_harmless(std::int32_t code) {
  const bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  const bool barred_from_xml = code == 0xFFFE || code == 0xFFFF;
  return ::utf8proc_category(code) != UTF8PROC_CATEGORY_CC && !reorders && !barred_from_xml;
}

std::string spell_out(std::string_view text, bool (*is_kept)(std::int32_t)) {
  std::string safe;
  while (!text.empty()) {
    const std::string_view character = take_character(text);
    if (const std::int32_t code = code_point(character); code >= 0 && is_kept(code)) {
      safe += character;
    } else {
      for (const unsigned char byte : character) safe += fmt::format("\\x{:02x}", byte);
    }
  }
  return safe;
}

}  // namespace

std::string_view first_character(std::string_view text) {
  if (text.empty() || is_ascii(text[0])) return text.substr(0, 1);
  std::array<std::uint8_t, 4> bytes{};
  const auto length = ::utf8proc_encode_char(code_point(text), bytes.data());
  return text.substr(0, std::max<std::size_t>(length, 1));
}

bool is_utf8(std::string_view text) {
  while (code_point(text) >= 0) take_character(text);
  return text.empty();
}

std::string ascii_form(std::string_view character) {
  constexpr auto kOptions =
      static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE);
  const std::int32_t code = code_point(character);
  if (code < 0x80 || ::utf8proc_category(code) == UTF8PROC_CATEGORY_NO)
    return std::string(character);
  std::array<std::int32_t, 18> form{};  // the longest in Unicode
  const auto length = ::utf8proc_decompose_char(code, form.data(), form.size(), kOptions, nullptr);
  const bool is_plain = std::ranges::all_of(form, [](std::int32_t part) { return part < 0x80; });
  return is_plain ? std::string(form.begin(), form.begin() + length) : std::string(character);
}

std::string composed(std::string_view text) {
  const std::unique_ptr<std::uint8_t, decltype(&std::free)> form(
      ::utf8proc_NFC(reinterpret_cast<const std::uint8_t*>(valid_utf8(text).c_str())), std::free);
  return reinterpret_cast<const char*>(form.get());
}

std::string printable(std::string_view text) { return spell_out(text, is_harmless); }

std::string printable_lines(std::string_view text) {
  return spell_out(
      text, [](std::int32_t code) { return is_harmless(code) || code == '\n' || code == '\t'; });
}

std::string valid_utf8(std::string_view text) {
  return spell_out(text, [](std::int32_t) { return true; });
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const std::int32_t code = code_point(take_character(text));
    // macOS spells a syllable in a file's name as its parts, which share the first one's columns.
    const bool continues_syllable = code >= 0x1160 && code <= 0x11FF;
    if (!continues_syllable) width += ::utf8proc_charwidth(code);
  }
  return width;
}

std::string shortened(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return std::string(text);
  std::string kept;
  while (kept.size() + first_character(text).size() <= bytes) kept += take_character(text);
  return kept + "...";
}

}  // namespace puyo
