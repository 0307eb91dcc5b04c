#include "base/embedded/files.h"
#include "base/text/ascii.h"
#include "programs/languages/program.h"

namespace puyo {
namespace {

Prepared prepare_python(Builder& builder, const Attempt& attempt) {
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  BuildJob job = source_job(toolchain, attempt, toolchain.language.source);
  for (const std::string name : {"runner.py", "sitecustomize.py"})
    job.files["puyocheck/" + name] = embedded_file("src/programs/languages/python/" + name);
  const Project& project = attempt.project;
  const std::string& entry = project.entry.empty() ? toolchain.language.source : project.entry;
  Prepared prepared = prepare_job(builder, toolchain, job, {{"source", entry}});
  if (!prepared.program) return prepared;

  Program& program = *prepared.program;
  const Path ours = program.build_folder / "puyocheck";
  Words& environment = program.fresh.environment;
  if (!project.entry.empty())
    environment.push_back("PUYOCHECK_EDITED=" + (program.build_folder / project.focus).native());
  environment.push_back("PYTHONPATH=" + ours.native());
  program.warm = under_script(program, toolchain.language.run, ours / "runner.py");
  if (program.warm) program.warm->role = Policy::Role::forking;
  return prepared;
}

// A `coding:` comment counts in the first two lines.
void spoil_coding_comment(std::string& source) {
  const std::size_t head = source.find('\n', source.find('\n') + 1);
  for (std::size_t at = 0; (at = source.find("coding", at)) < head; ++at) {
    if (trimmed(std::string_view(source).substr(source.rfind('\n', at) + 1)).starts_with('#'))
      source[at] = 'C';
  }
}

}  // namespace

const Family& python_family() {
  static constexpr Family kFamily{.name = "python",
                                  .prepare = prepare_python,
                                  .line_comment = "#",
                                  .forget_encoding = spoil_coding_comment};
  return kFamily;
}

}  // namespace puyo
