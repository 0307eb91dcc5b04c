#pragma once

#include <iconv.h>

#include <optional>
#include <string>
#include <string_view>

namespace puyo {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// Turns a stream in another encoding into UTF-8.
class Decoder {
 public:
  explicit Decoder(const char* encoding);
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder();

  // Appends what it can, and keeps a last, incomplete character for the next call.
  // Returns false at bytes that are not in the encoding.
  bool decode(std::string_view bytes, std::string& utf8);
  bool is_between_characters() const { return left_over_.empty(); }

 private:
  iconv_t converter_;
  std::string left_over_;
};

// "UTF-16LE", "UTF-32BE" or the like, if a file that starts so is one; otherwise null.
const char* wide_encoding(std::string_view start);

std::optional<std::string> decode_whole(std::string_view bytes, const char* encoding);

// A whole file as UTF-8 without a BOM, if it is in any form of Unicode. Other bytes stay.
std::string unicode_text(std::string_view bytes);

// Valid UTF-8 in which every ASCII byte has stayed. Each run of other bytes is taken by itself, so
// that a name comes out the same wherever it stands: as UTF-8, as CP949, or as a letter a byte.
std::string with_legacy_words_decoded(std::string_view text);

}  // namespace puyo
