#include "base/text/encoding.h"

#include <algorithm>
#include <cerrno>
#include <cstdint>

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
  std::size_t out_left = 3 * in_left;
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
  const auto has_zeros_in_half = [&](std::size_t half) {
    std::size_t letters = 0;
    for (std::size_t at = 0; at + 1 < std::min<std::size_t>(start.size(), 256); at += 2) {
      if (start[at + half] != '\0') continue;
      const char letter = start[at + 1 - half];
      if (letter == '\0') return false;
      letters += letter == '.' || letter == '\n' || (letter >= 'A' && letter <= 'z') ? 1 : 0;
    }
    return letters >= 6;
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

std::string narrow_to_utf8(std::string_view bytes) {
  if (is_utf8(bytes)) return std::string(bytes);
  // A Western ellipsis or hard space, with the letter after it, would pass for a Korean syllable.
  const bool is_western = std::all_of(
      bytes.begin(), bytes.end(), [](char c) { return is_ascii(c) || c == '\x85' || c == '\xA0'; });
  for (const char* encoding : {is_western ? "CP1252" : "CP949", "CP1252", "ISO-8859-1"}) {
    if (auto utf8 = decode_whole(bytes, encoding)) return *utf8;
  }
  return std::string(bytes);
}

}  // namespace puyo
