#include <algorithm>
#include <utility>

#include "diagnosis/watch/watchers.h"
#include "programs/languages/jvm/runner_build.h"

namespace puyo {

// The warm runner runs the watcher, in place of the main class.
std::optional<Watcher> build_jvm_watcher(Builder& builder, const Prepared& prepared) {
  const Program program = prepared.program.value_or(Program{});
  std::optional<Policy> policy = program.warm;
  if (!policy) return std::nullopt;
  const Path& runner_folder = build_jvm_runner(builder).folder;
  const Build& ours = build_our_classes(builder, "src/diagnosis/watch/jvm", runner_folder);
  if (!ours.succeeded) return std::nullopt;
  Words& command = policy->command;
  for (std::string& word : command) {
    if (word.starts_with(runner_folder.native())) word.insert(0, ours.folder.native() + ':');
    // Endless recursion takes seconds to fill the judge's stack. Only a verdict needs that.
    if (word.starts_with("-Xss")) word = "-Xss64m";
  }
  const auto runner = std::ranges::find(command, kJvmRunner);
  const std::string main = std::exchange(runner[2], "PuyocheckWatcher");
  command.insert(
      runner, {"-Dpuyocheck.main=" + main, "-Dpuyocheck.classes=" + program.build_folder.native()});
  policy->readable.push_back(ours.folder);
  return Watcher{*policy};
}

}  // namespace puyo
