#include "base/embedded/files.h"
#include "base/text/ascii.h"
#include "programs/languages/program.h"

namespace puyo {
namespace {

constexpr const char* kRunner = "puyocheck_runner.cjs";

Build build_as(Builder& builder, const Attempt& attempt, const std::string& name) {
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  BuildJob job = source_job(toolchain, attempt, name);
  job.files[kRunner] = embedded_file("src/programs/languages/node/runner.js");
  return builder.cache().build(toolchain, job);
}

Prepared prepare_node(Builder& builder, const Attempt& attempt) {
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  Path name = toolchain.language.source;
  Build built = build_as(builder, attempt, name);
  // As Node itself does from version 22: what is no script is tried as an ES module.
  if (!built.succeeded) {
    const Build as_module = build_as(builder, attempt, name.replace_extension(".mjs"));
    const bool is_module = contains(built.output, "outside a module") ||
                           contains(built.output, "Unexpected token 'export'");
    if (as_module.succeeded || is_module) built = as_module;
  }
  if (!built.succeeded) return {std::nullopt, built.output};

  const Words& run = toolchain.language.run;
  Program program = program_in(builder, toolchain, built.folder, run, {{"source", name}});
  program.starts_slowly = true;
  program.warm = under_script(program, run, built.folder / kRunner);
  return {program, built.output};
}

}  // namespace

const Family& node_family() {
  static constexpr Family kFamily{.name = "node", .prepare = prepare_node};
  return kFamily;
}

}  // namespace puyo
