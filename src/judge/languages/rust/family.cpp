// A Rust program is linked by the C compiler, against the C library, so it takes C's runners. They
// need a static build, which the judge's is not, so that is a second one.
#include "judge/languages/native/served_build.h"

namespace puyo {
namespace {

Prepared prepare_rust(Builder& builder, const Attempt& attempt) {
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  Prepared prepared = other_family().prepare(builder, attempt);
  BuildJob job = with_runners(source_job(toolchain, attempt, toolchain.language.source),
                              /*is_static=*/true, "-Clink-arg=");
  if (!prepared.program || !builder.settings().warm || job.commands.empty()) return prepared;
  job.commands[0].insert(job.commands[0].end(), {"-Ctarget-feature=+crt-static", "-Clink-arg=-O2",
                                                 "-Clink-arg=-l:libc.a"});
  if (const Build served = builder.cache().build(toolchain, job); served.succeeded) {
    add_runners(*prepared.program,
                program_in(builder, toolchain, served.folder, toolchain.language.run).fresh,
                /*is_static=*/true);
  }
  return prepared;
}

}  // namespace

const Family& rust_family() {
  static constexpr Family kFamily{.name = "rust", .prepare = prepare_rust};
  return kFamily;
}

}  // namespace puyo
