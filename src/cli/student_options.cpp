#include "cli/student_options.h"

#include <algorithm>

#include "base/os/environment.h"

namespace puyo {

Option hints_option() {
  return {"hints",
          "LEVEL",
          "the most that a student is told (default: line)",
          {{"board", "a failing board"},
           {"step", "also the step in which the program goes wrong"},
           {"line", "also the line, and the known fault"},
           {"fix", "also the change that mends it"}}};
}

Hints chosen_hints(const Arguments& arguments) {
  const std::optional<std::string> name = arguments.choice("hints");
  if (!name)
    return arguments.has("repair") || arguments.has("repair-time") ? Hints::fix : Hints::line;
  return static_cast<Hints>(std::ranges::find(kHintNames, *name) - kHintNames.begin());
}

Option locale_option(const std::string& by_default) {
  return {"locale", "en|ko", "the language of what a student reads (default: " + by_default + ')',
          plain_choices({kLocaleNames.begin(), kLocaleNames.end()})};
}

Locale chosen_locale(const Arguments& arguments) {
  if (const std::optional<std::string> name = arguments.text("locale")) {
    if (const std::optional<Locale> locale = find_locale(*name)) return *locale;
    refuse_unknown("locale", *name, {kLocaleNames.begin(), kLocaleNames.end()});
  }
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const std::string value = environment_value(variable);
    if (!value.empty()) return find_locale(value).value_or(Locale::en);
  }
  return Locale::en;
}

}  // namespace puyo
