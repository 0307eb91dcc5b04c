// Languages that have no warm runner.
#include "programs/languages/program.h"

namespace puyo {
namespace {

Prepared prepare_plainly(Builder& builder, const Attempt& attempt) {
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  const Language& language = toolchain.language;
  const Build built =
      builder.cache().build(toolchain, source_job(toolchain, attempt, language.source));
  if (!built.succeeded) return {std::nullopt, built.output};
  Program program = program_in(builder, toolchain, built.folder, language.run);
  if (language.name == kExecutable && attempt.source.starts_with("#!"))
    program.fresh.role = Policy::Role::forking;
  return {program, built.output};
}

}  // namespace

const Family& other_family() {
  static constexpr Family kFamily{.name = "other", .prepare = prepare_plainly};
  return kFamily;
}

}  // namespace puyo
