#include "base/embedded/files.h"
#include "base/text/ascii.h"
#include "programs/languages/program.h"

namespace puyo {
namespace {

constexpr const char* kRunner = "puyocheck_runner.cjs";

Prepared prepare_as(Builder& builder, const Attempt& attempt, const std::string& name) {
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  BuildJob job = source_job(toolchain, attempt, name);
  job.files[kRunner] = embedded_file("src/programs/languages/node/runner.js");
  Prepared prepared = prepare_job(builder, toolchain, job, {{"source", name}});
  prepared.source_name = name;
  if (std::optional<Program>& program = prepared.program) {
    program->starts_slowly = true;
    program->warm = under_script(*program, toolchain.language.run, program->build_folder / kRunner);
  }
  return prepared;
}

Prepared prepare_node(Builder& builder, const Attempt& attempt) {
  Path name = builder.toolchain(attempt.language).language.source;
  Prepared script = prepare_as(builder, attempt, name);
  if (script.program) return script;
  // As Node itself does from version 22: what is no script is tried as an ES module.
  const Prepared as_module = prepare_as(builder, attempt, name.replace_extension(".mjs"));
  const bool is_module = contains(script.compiler_output, "outside a module") ||
                         contains(script.compiler_output, "Unexpected token 'export'");
  return as_module.program || is_module ? as_module : script;
}

}  // namespace

const Family& node_family() {
  static constexpr Family kFamily{.name = "node", .prepare = prepare_node};
  return kFamily;
}

}  // namespace puyo
