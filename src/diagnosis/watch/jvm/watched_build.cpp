#include <algorithm>
#include <utility>

#include "base/text/ascii.h"
#include "base/text/wording.h"
#include "diagnosis/watch/watcher.h"
#include "programs/languages/jvm/main_class.h"
#include "programs/languages/jvm/runner_build.h"
#include "programs/languages/source_text.h"

namespace puyo {
namespace {

// As a stack frame tells it: "game.Board.java", by the package and the name that javac was given.
std::string name_in_classes(const Path& name, const std::string& text, const Language& language) {
  constexpr std::string_view kKeyword = "package ";
  const std::string code = scan_source(text, language).code;
  std::string file = file_name_for(code, language, name).filename();
  for (const std::string& line : split(code, '\n')) {
    if (!trimmed(line).starts_with(kKeyword)) continue;
    const std::string_view rest = trimmed(line).substr(kKeyword.size());
    return std::string(trimmed(rest.substr(0, rest.find(';')))) + '.' + file;
  }
  return file;
}

}  // namespace

// The warm runner runs the watcher, in place of the main class.
std::optional<Watcher> build_jvm_watcher(Builder& builder, const Prepared& prepared) {
  const Program& program = prepared.built();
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
  const Language& language = builder.toolchain(prepared.attempt.language).language;
  std::map<std::string, std::string> files;
  for (const auto& [name, text] : own_files(prepared.attempt, ""))
    files[name_in_classes(name.empty() ? language.source : name, text, language)] = name;
  return Watcher{*policy, unpacking_sites(files)};
}

}  // namespace puyo
