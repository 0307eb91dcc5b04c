#include "results/translation.h"

#include <cstdint>
#include <cstring>
#include <utility>

#include "base/embedded/files.h"
#include "base/text/ascii.h"

namespace puyo {
namespace {

thread_local Locale thread_locale = Locale::en;  // as uselocale() keeps it

// The C library would want the file installed, and the system's locale too.
Catalogue read_compiled_catalogue(std::string_view file) {
  constexpr std::size_t kCount = 8;  // offsets in a .mo file's header
  constexpr std::size_t kOriginals = 12;
  constexpr std::size_t kTranslations = 16;
  const auto number = [&](std::size_t offset) {
    std::uint32_t value = 0;
    std::memcpy(&value, &file[offset], sizeof value);
    return value;
  };
  const auto text = [&](std::size_t table, std::size_t index) {
    const std::size_t length_and_start = number(table) + 8 * index;
    return file.substr(number(length_and_start + 4), number(length_and_start));
  };
  Catalogue catalogue;
  for (std::size_t index = 0; index < number(kCount); ++index)
    catalogue[text(kOriginals, index)] = text(kTranslations, index);
  catalogue.erase("");  // its header
  return catalogue;
}

}  // namespace

std::optional<Locale> find_locale(std::string_view name) {
  const std::string language = lower_case(name.substr(0, name.find_first_of("_-.;@")));
  const auto* found = std::ranges::find(kLocaleNames, language);
  if (found == kLocaleNames.end()) return std::nullopt;
  return static_cast<Locale>(found - kLocaleNames.begin());
}

UseLocale::UseLocale(Locale locale) : before_(std::exchange(thread_locale, locale)) {}
UseLocale::~UseLocale() { thread_locale = before_; }
Locale current_locale() { return thread_locale; }

std::string_view translated(std::string_view english) {
  if (thread_locale == Locale::en) return english;
  const auto found = korean_catalogue().find(english);
  return found == korean_catalogue().end() ? english : found->second;
}

const Catalogue& korean_catalogue() {
  static const Catalogue kKorean = read_compiled_catalogue(embedded_file("ko.mo"));
  return kKorean;
}

}  // namespace puyo
