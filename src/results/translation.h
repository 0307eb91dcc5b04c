// What a student reads, in another language. The catalogues are gettext's, in po/.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string_view>

namespace puyo {

enum class Locale { en, ko };
inline constexpr std::array<std::string_view, 2> kLocaleNames{"en", "ko"};

// By the language that starts a name such as ko_KR.UTF-8 or en-GB.
std::optional<Locale> find_locale(std::string_view name);

// This thread speaks that language while this lasts. Outside one it speaks English, which is what
// is stored.
class UseLocale {
 public:
  explicit UseLocale(Locale locale);
  UseLocale(const UseLocale&) = delete;
  UseLocale& operator=(const UseLocale&) = delete;
  ~UseLocale();

 private:
  Locale before_;
};
Locale current_locale();

// The English itself, if the catalogue lacks it.
std::string_view translated(std::string_view english);

using Catalogue = std::map<std::string_view, std::string_view>;
const Catalogue& korean_catalogue();

}  // namespace puyo
