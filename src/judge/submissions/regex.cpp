#include "judge/submissions/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>

#include "base/text/errors.h"
#include "base/text/utf8.h"

namespace puyo {
namespace {

PCRE2_SPTR bytes_of(std::string_view text) { return reinterpret_cast<PCRE2_SPTR>(text.data()); }

auto room_for_match(const pcre2_code* code) {
  return std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)>(
      pcre2_match_data_create_from_pattern(code, nullptr), pcre2_match_data_free);
}

}  // namespace

Regex::Regex(std::string_view pattern) {
  int error = 0;
  std::size_t offset = 0;
  code_.reset(pcre2_compile(bytes_of(pattern), pattern.size(),
                            PCRE2_UTF | PCRE2_UCP | PCRE2_DUPNAMES, &error, &offset, nullptr),
              pcre2_code_free);
  if (code_) return;
  std::array<char, 256> cause{};
  pcre2_get_error_message(error, reinterpret_cast<PCRE2_UCHAR*>(cause.data()), cause.size());
  throw InputError(cause.data() + (" at character " + std::to_string(offset)));
}

bool Regex::has_group(const char* name) const {
  return pcre2_substring_number_from_name(code_.get(), bytes_of(name)) != PCRE2_ERROR_NOSUBSTRING;
}

std::optional<Regex::Groups> Regex::search(std::string_view text) const {
  const std::string utf8 = valid_utf8(text);
  const auto match = room_for_match(code_.get());
  if (pcre2_match(code_.get(), bytes_of(utf8), utf8.size(), 0, 0, match.get(), nullptr) < 0)
    return std::nullopt;
  std::uint32_t count = 0;
  std::uint32_t row_size = 0;
  const unsigned char* row = nullptr;  // a group's number in two bytes, and then its name
  pcre2_pattern_info(code_.get(), PCRE2_INFO_NAMECOUNT, &count);
  pcre2_pattern_info(code_.get(), PCRE2_INFO_NAMEENTRYSIZE, &row_size);
  pcre2_pattern_info(code_.get(), PCRE2_INFO_NAMETABLE, static_cast<void*>(&row));
  Groups groups;
  for (; count > 0; --count, row += row_size) {
    const std::size_t* ends = pcre2_get_ovector_pointer(match.get()) + 2 * (row[0] << 8 | row[1]);
    if (ends[0] != PCRE2_UNSET)
      groups[reinterpret_cast<const char*>(row + 2)] = utf8.substr(ends[0], ends[1] - ends[0]);
  }
  return groups;
}

std::vector<std::string_view> Regex::find_all(std::string_view utf8) const {
  const auto match = room_for_match(code_.get());
  const std::size_t* ends = pcre2_get_ovector_pointer(match.get());
  std::vector<std::string_view> found;
  // The first call checks the encoding of the whole text.
  for (std::size_t from = 0;
       pcre2_match(code_.get(), bytes_of(utf8), utf8.size(), from,
                   PCRE2_NOTEMPTY | (from > 0 ? PCRE2_NO_UTF_CHECK : 0), match.get(), nullptr) > 0;
       from = ends[1])
    found.push_back(utf8.substr(ends[0], ends[1] - ends[0]));
  return found;
}

}  // namespace puyo
