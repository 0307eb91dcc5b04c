#include <algorithm>

#include "base/embedded/files.h"
#include "base/text/ascii.h"
#include "programs/languages/program.h"

namespace puyo {
namespace {

std::string entry_of(const Attempt& attempt, const Toolchain& toolchain) {
  return attempt.project.entry.empty() ? toolchain.language.source : attempt.project.entry;
}

Prepared prepare_python(Builder& builder, const Attempt& attempt) {
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  BuildJob job = source_job(toolchain, attempt, toolchain.language.source);
  for (const std::string name : {"runner.py", "sitecustomize.py"})
    job.files["puyocheck/" + name] = embedded_file("src/programs/languages/python/" + name);
  const Build built = builder.cache().build(toolchain, job);
  if (!built.succeeded) return {std::nullopt, built.output};

  const Words& run = toolchain.language.run;
  const Path ours = built.folder / "puyocheck";
  Program program =
      program_in(builder, toolchain, built.folder, run, {{"source", entry_of(attempt, toolchain)}});
  if (!attempt.project.entry.empty())
    program.fresh.environment.push_back("PUYOCHECK_EDITED=" +
                                        (built.folder / attempt.project.focus).native());
  program.fresh.environment.push_back("PYTHONPATH=" + ours.native());
  program.warm = under_script(program, run, ours / "runner.py");
  if (program.warm) program.warm->role = Policy::Role::forking;
  return {program, built.output};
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
