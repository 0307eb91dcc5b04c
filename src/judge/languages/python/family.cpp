#include <algorithm>

#include "base/embedded/files.h"
#include "base/text/ascii.h"
#include "judge/languages/program.h"
#include "judge/languages/python/editing.h"
#include "judge/languages/watcher.h"

namespace puyo {
namespace {

// It takes the warm runner's place in the command.
Policy under_batch_runner(Builder& builder, const Toolchain& toolchain, Policy warm,
                          std::size_t place) {
  BuildJob job;
  for (const std::string name : {"batch_runner.py", "fork_server.py"})
    job.files[name] = embedded_file("src/judge/languages/python/" + name);
  const Path ours = builder.cache().build(toolchain, job).folder;
  warm.command[place] = ours / "batch_runner.py";
  warm.readable.push_back(ours);
  warm.role = Policy::Role::program;
  return warm;
}

Prepared prepare_python(Builder& builder, const Attempt& attempt) {
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  BuildJob job = source_job(toolchain, attempt, toolchain.language.source);
  job.files["puyocheck_server.py"] = embedded_file("src/judge/languages/python/fork_server.py");
  job.files["sitecustomize.py"] = embedded_file("src/judge/languages/python/sitecustomize.py");
  const Build built = builder.cache().build(toolchain, job);
  if (!built.succeeded) return {std::nullopt, built.output};

  Words run = toolchain.language.run;
  Program program = program_in(builder, toolchain, built.folder, run);
  program.fresh.environment.push_back("PYTHONPATH=" + built.folder.native());
  const auto script = std::find_if(run.begin(), run.end(),
                                   [](const auto& word) { return contains(word, "{source}"); });
  if (script != run.end()) {
    Policy& warm = program.warm.emplace(program.fresh);
    warm.command.insert(warm.command.begin() + (script - run.begin()),
                        built.folder / "puyocheck_server.py");
    warm.role = Policy::Role::forking;
    warm.serves = true;
    if (attempt.for_batches)
      program.batch = under_batch_runner(builder, toolchain, warm, script - run.begin());
  }
  return {program, built.output};
}

// The warm runner runs the watcher, in place of the source.
std::optional<Watcher> prepare_watcher(Builder& builder, const Prepared& prepared) {
  const Toolchain& toolchain = builder.toolchain(prepared.attempt.language);
  const std::optional<Program> program = prepare_python(builder, prepared.attempt).program;
  if (!program || !program->warm) return std::nullopt;
  const Build ours = builder.cache().build(
      toolchain,
      {{{"watcher.py", std::string(embedded_file("src/judge/languages/python/watcher.py"))}}, {}});
  const std::string source = program->build_folder / toolchain.language.source;
  Policy policy = *program->warm;
  std::replace(policy.command.begin(), policy.command.end(), source,
               (ours.folder / "watcher.py").native());
  policy.readable.push_back(ours.folder);
  policy.environment.push_back("PUYOCHECK_SOURCE=" + source);
  return Watcher{policy, 1'000'000};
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
                                  .prepare_watcher = prepare_watcher,
                                  .editing = python_editing,
                                  .line_comment = "#",
                                  .forget_encoding = spoil_coding_comment};
  return kFamily;
}

}  // namespace puyo
