// Text tests that, unlike <cctype>, ignore the locale and take any byte.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace puyo {

constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_letter(char c) { return is_upper(c) || is_lower(c); }
constexpr char to_upper(char c) { return is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c; }
constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }

constexpr bool contains(std::string_view text, char c) { return text.find(c) != text.npos; }
constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != text.npos;
}

inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::transform(lower.begin(), lower.end(), lower.begin(), to_lower);
  return lower;
}

constexpr std::string_view without_leading(std::string_view text, std::string_view letters) {
  return text.substr(std::min(text.find_first_not_of(letters), text.size()));
}

constexpr std::string_view without_trailing(std::string_view text, std::string_view letters) {
  return text.substr(0, text.find_last_not_of(letters) + 1);
}

constexpr bool consists_of(std::string_view text, std::string_view letters) {
  return without_leading(text, letters).empty();
}

constexpr std::string_view trimmed(std::string_view text) {
  return without_trailing(without_leading(text, " \t\r\n\f\v"), " \t\r\n\f\v");
}

}  // namespace puyo
