#include "base/embedded/files.h"
#include "base/text/ascii.h"
#include "judge/languages/native/variant_building.h"
#include "judge/languages/native/watched_build.h"
#include "judge/languages/program.h"

namespace puyo {
namespace {

Prepared prepare_native(Builder& builder, const Attempt& attempt) {
  constexpr const char* kServer = "puyocheck_server.c";
  if (auto variant = prepare_variant(builder, attempt)) return *variant;
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  const BuildJob alone = source_job(toolchain, attempt, toolchain.language.source);
  BuildJob served = alone;
  served.files[kServer] = embedded_file("src/judge/languages/native/fork_server.c");
  for (Words& command : served.commands) command.emplace_back(kServer);
  Build built = builder.cache().build(toolchain, served);
  // The server must never be the reason why a submission fails to build.
  const bool has_server = built.succeeded || !(contains(built.output, kServer) ||
                                               contains(built.output, "multiple definition"));
  if (!has_server) built = builder.cache().build(toolchain, alone);
  if (!built.succeeded) return {std::nullopt, built.output};

  Program program = program_in(builder, toolchain, built.folder, toolchain.language.run);
  if (has_server) {
    Policy& warm = program.warm.emplace(program.fresh);
    warm.environment.emplace_back("PUYOCHECK_SERVE=1");
    warm.role = Policy::Role::forking;
    warm.serves = true;
  }
  return {program, built.output};
}

}  // namespace

const Family& native_family() {
  static constexpr Family kFamily{
      .name = "native", .prepare = prepare_native, .prepare_watcher = build_watched, .is_c = true};
  return kFamily;
}

}  // namespace puyo
