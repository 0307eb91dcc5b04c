#include "judge/languages/builder.h"

#include <stdexcept>

namespace puyo {

const Toolchain& Builder::toolchain(const std::string& language) {
  return toolchains_.get(language, [&] {
    for (const Language& row : settings_.languages) {
      if (row.name == language) return find_toolchain(row);
    }
    throw std::logic_error("no language is named " + language);
  });
}

const Toolchain& Builder::add_language(const Language& language) {
  return toolchains_.get(language.name, [&] { return find_toolchain(language); });
}

}  // namespace puyo
