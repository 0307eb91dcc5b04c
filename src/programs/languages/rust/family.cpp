// A Rust program is linked by the C compiler, against the C library, so it takes C's runner. That
// needs a static build, which the judge's is not, so that is a second one.
#include "base/text/ascii.h"
#include "programs/languages/native/served_build.h"
#include "programs/languages/native/variant_building.h"
#include "programs/languages/rust/variant.h"
#include "programs/languages/source_text.h"
#include "programs/sandbox/shortages.h"

namespace puyo {
namespace {

Prepared prepare_rust_variant(Builder& builder, const Attempt& attempt) {
  const Build library = build_rust_variant(builder, attempt, {});
  if (!library.succeeded) return {std::nullopt, library.output};
  const Toolchain& c = builder.toolchain("c");
  if (!c.missing.empty())
    throw Shortage("a Rust variant is linked by " + c.missing + ", which was not found");
  Prepared linked = link_variant(builder, c,
                                 {.language = "c",
                                  .source = "",
                                  .flags = {rust_variant_path_flag(library)},
                                  .is_static = false},
                                 {{}, {}, {library.folder}}, {library.folder / kRustVariant});
  if (linked.program) linked.program->fresh.readable.push_back(library.folder);
  if (contains(linked.compiler_output, "undefined reference to `puyo_chains'"))
    linked.compiler_output = "A variant's functions must be #[no_mangle] pub extern \"C\".\n";
  return linked;
}

Prepared prepare_rust(Builder& builder, const Attempt& attempt) {
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  const std::string code = scan_source(whole_source(attempt), toolchain.language).code;
  if (names_function(code, "puyo_chains") && !names_function(code, "main"))
    return prepare_rust_variant(builder, attempt);
  Prepared prepared = other_family().prepare(builder, attempt);
  if (!prepared.program || !builder.settings().warm) return prepared;
  BuildJob job = with_runner(source_job(toolchain, attempt, toolchain.language.source),
                             /*is_static=*/true, "-Clink-arg=");
  job.commands[0].insert(job.commands[0].end(), {"-Ctarget-feature=+crt-static", "-Clink-arg=-O2",
                                                 "-Clink-arg=-l:libc.a"});
  if (const std::optional<Program> linked = prepare_job(builder, toolchain, job).program)
    prepared.program->warm = served(linked->fresh);
  return prepared;
}

}  // namespace

const Family& rust_family() {
  static constexpr Family kFamily{
      .name = "rust", .prepare = prepare_rust, .compiler = Compiler::rustc};
  return kFamily;
}

}  // namespace puyo
