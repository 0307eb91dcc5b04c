#include "base/text/encoding.h"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <utility>

#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"

namespace puyo {

using namespace std::string_view_literals;

Decoder::Decoder(const char* encoding) : converter_(::iconv_open("UTF-8", encoding)) {
  if (reinterpret_cast<std::intptr_t>(converter_) == -1) {
    throw MachineError(std::string("the C library cannot convert text from ") + encoding);
  }
}

Decoder::~Decoder() { ::iconv_close(converter_); }

bool Decoder::decode(std::string_view bytes, std::string& utf8) {
  left_over_ += bytes;
  char* in = left_over_.data();
  std::size_t in_left = left_over_.size();
  std::size_t out_left = 3 * in_left;  // one byte of a code page can be three of UTF-8
  utf8.resize(utf8.size() + out_left);
  char* out = utf8.data() + utf8.size() - out_left;
  const bool stopped = ::iconv(converter_, &in, &in_left, &out, &out_left) == SIZE_MAX;
  const bool valid = !stopped || errno == EINVAL;
  utf8.resize(utf8.size() - out_left);
  left_over_.erase(0, left_over_.size() - in_left);
  return valid;
}

const char* wide_encoding(std::string_view start) {
  if (start.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (start.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (start.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (start.starts_with("\xFE\xFF")) return "UTF-16BE";
  // Without a mark, UTF-16 shows as a zero in one half of each line feed and Latin letter.
  constexpr std::size_t kBytesSearched = 256;  // room for a title in another script
  constexpr std::size_t kFewestLetters = 6;    // one row of a board
  const auto has_zeros_in_half = [&](std::size_t half) {
    std::size_t letters = 0;
    for (std::size_t at = 0; at + 1 < std::min(start.size(), kBytesSearched); at += 2) {
      if (start[at + half] != '\0') continue;
      const char letter = start[at + 1 - half];
      if (letter == '\0') return false;
      letters += letter == '.' || letter == '\n' || (letter >= 'A' && letter <= 'z') ? 1 : 0;
    }
    return letters >= kFewestLetters;
  };
  if (has_zeros_in_half(1)) return "UTF-16LE";
  return has_zeros_in_half(0) ? "UTF-16BE" : nullptr;
}

std::optional<std::string> decode_whole(std::string_view bytes, const char* encoding) {
  Decoder decoder(encoding);
  std::string utf8;
  if (!decoder.decode(bytes, utf8) || !decoder.is_between_characters()) return std::nullopt;
  return utf8;
}

std::string unicode_text(std::string_view bytes) {
  std::string text(bytes);
  if (const char* encoding = wide_encoding(bytes))
    text = decode_whole(bytes, encoding).value_or(text);
  return text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

std::string with_legacy_words_decoded(std::string_view text) {
  if (is_utf8(text)) return std::string(text);
  std::string utf8;
  for (const auto* start = text.begin(); start != text.end();) {
    const auto* end = is_ascii(*start) ? start + 1 : std::find_if(start, text.end(), is_ascii);
    const std::string_view word(std::exchange(start, end), end);
    // CP949 can pass for two-byte UTF-8, and not always for letters: 첫째 would be ù°.
    const bool is_wide = std::ranges::any_of(word, [](unsigned char byte) { return byte >= 0xE0; });
    const bool is_sure = is_utf8(word) && (is_wide || is_ascii(word[0]));
    if (const auto korean = is_sure ? std::nullopt : decode_whole(word, "CP949")) {
      utf8 += *korean;
    } else if (is_utf8(word)) {
      utf8 += word;
    } else {
      // U+0180 to U+01FF are all letters.
      for (const char byte : word)
        utf8 += {(byte & 0x40) == 0 ? '\xC6' : '\xC7', static_cast<char>(byte & ~0x40)};
    }
  }
  return utf8;
}

}  // namespace puyo
