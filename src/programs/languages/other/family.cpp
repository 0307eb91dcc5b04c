// Languages that have no warm runner.
#include "programs/languages/program.h"

namespace puyo {
namespace {

Prepared prepare_plainly(Builder& builder, const Attempt& attempt) {
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  Prepared prepared =
      prepare_job(builder, toolchain, source_job(toolchain, attempt, toolchain.language.source));
  if (prepared.program && attempt.language == kExecutable && attempt.source.starts_with("#!"))
    prepared.program->fresh.role = Policy::Role::forking;
  return prepared;
}

}  // namespace

const Family& other_family() {
  static constexpr Family kFamily{.name = "other", .prepare = prepare_plainly};
  return kFamily;
}

}  // namespace puyo
