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

// UTF-8 as it is; anything else as CP949 or, failing that, as a Western code page.
std::string narrow_to_utf8(std::string_view bytes);

}  // namespace puyo
