#include "base/embedded/files.h"
#include "programs/languages/program.h"

namespace puyo {
namespace {

Prepared prepare_node(Builder& builder, const Attempt& attempt) {
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  BuildJob job = source_job(toolchain, attempt, toolchain.language.source);
  job.files["puyocheck_runner.cjs"] = embedded_file("src/programs/languages/node/runner.js");
  const Build built = builder.cache().build(toolchain, job);
  if (!built.succeeded) return {std::nullopt, built.output};

  const Words& run = toolchain.language.run;
  Program program = program_in(builder, toolchain, built.folder, run);
  const std::string runner = built.folder / "puyocheck_runner.cjs";
  program.starts_slowly = true;
  program.warm = under_script(program, run, {runner, "apart"});
  program.batch = under_script(program, run, {runner, "batch"});
  return {program, built.output};
}

}  // namespace

const Family& node_family() {
  static constexpr Family kFamily{.name = "node", .prepare = prepare_node};
  return kFamily;
}

}  // namespace puyo
