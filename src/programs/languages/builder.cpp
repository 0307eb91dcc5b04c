#include "programs/languages/builder.h"

#include <stdexcept>

namespace puyo {
namespace {

// Which flags a compiler takes depends on its maker and its version, so it is asked.
Toolchain in_dialect(const BuildCache& cache, Toolchain toolchain) {
  Language& language = toolchain.language;
  if (!toolchain.missing.empty() || language.family->compiler != Compiler::gcc) return toolchain;
  for (const std::string& flag : language.dialect) {
    const BuildJob probe{
        {{language.source, ""}},
        {toolchain.command({language.build[0], "-Werror", flag, "-E", language.source}, {})}};
    if (cache.build(toolchain, probe).succeeded) language.build.push_back(flag);
  }
  return toolchain;
}

}  // namespace

const Toolchain& Builder::toolchain(const std::string& language) {
  return toolchains_.get(language, [&] {
    for (const Language& row : settings_.languages) {
      if (row.name == language) return in_dialect(cache_, find_toolchain(row));
    }
    throw std::logic_error("no language is named " + language);
  });
}

const Toolchain& Builder::add_language(const Language& language) {
  return toolchains_.get(language.name, [&] { return find_toolchain(language); });
}

}  // namespace puyo
