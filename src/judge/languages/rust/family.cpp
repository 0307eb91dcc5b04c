// A Rust program is linked by the C compiler, against the C library, so it takes C's runners.
#include "judge/languages/native/served_build.h"

namespace puyo {
namespace {

Prepared prepare_rust(Builder& builder, const Attempt& attempt) {
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  return prepare_served(
      builder, toolchain, source_job(toolchain, attempt, toolchain.language.source),
      {.flags = {"-Ctarget-feature=+crt-static", "-Clink-arg=-O2", "-Clink-arg=-lc"},
       .prefix = "-Clink-arg=",
       .is_static = true,
       .shows_our_faults = false});
}

}  // namespace

const Family& rust_family() {
  static constexpr Family kFamily{.name = "rust", .prepare = prepare_rust};
  return kFamily;
}

}  // namespace puyo
