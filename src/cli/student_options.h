// How much a student is told, and in which language.
#pragma once

#include "cli/arguments.h"
#include "report/page/hints.h"

namespace puyo {

Option hints_option();
Hints chosen_hints(const Arguments& arguments);

Option locale_option(const std::string& by_default = "that of LC_ALL, LC_MESSAGES or LANG");
Locale chosen_locale(const Arguments& arguments);

}  // namespace puyo
