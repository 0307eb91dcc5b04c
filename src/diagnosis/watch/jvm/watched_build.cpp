#include <algorithm>
#include <utility>

#include "base/embedded/files.h"
#include "diagnosis/watch/watchers.h"
#include "programs/languages/jvm/runner_build.h"

namespace puyo {

// The warm runner runs the watcher, in place of the main class.
std::optional<Watcher> build_jvm_watcher(Builder& builder, const Prepared& prepared) {
  const Words& run = builder.toolchain(prepared.attempt.language).language.run;
  const Program program = prepared.program.value_or(Program{});
  std::optional<Policy> policy = run_under(builder, run, program, "PuyocheckServer", Stack::small);
  if (!policy) return std::nullopt;
  const Toolchain& java = builder.toolchain("java");
  const Build server = build_our_classes(builder);
  BuildJob job{{},
               {java.command(java.language.build, {{"source", "PuyocheckWatcher.java"}})},
               {server.folder}};
  for (const char* name : {"PuyocheckWatcher.java", "PuyocheckHooks.java", "PuyocheckValues.java"})
    job.files[name] = embedded_file(std::string("src/diagnosis/watch/jvm/") + name);
  job.commands[0].insert(job.commands[0].end(), {"-cp", ".:" + server.folder.native() + ':' +
                                                            (server.folder / "asm.jar").native()});
  const Build ours = builder.cache().build(java, job);
  if (!ours.succeeded) return std::nullopt;
  Words& command = policy->command;
  for (std::string& word : command) {
    if (word.starts_with(server.folder.native())) word.insert(0, ours.folder.native() + ':');
  }
  const auto runner = std::find(command.begin(), command.end(), "PuyocheckServer");
  const std::string main = std::exchange(runner[2], "PuyocheckWatcher");
  command.insert(
      runner, {"-Dpuyocheck.main=" + main, "-Dpuyocheck.classes=" + program.build_folder.native()});
  policy->readable.push_back(ours.folder);
  return Watcher{*policy};
}

}  // namespace puyo
