#include <algorithm>
#include <utility>

#include "base/embedded/files.h"
#include "base/text/ascii.h"
#include "programs/languages/jvm/editing.h"
#include "programs/languages/jvm/main_class.h"
#include "programs/languages/jvm/outline.h"
#include "programs/languages/program.h"
#include "programs/languages/source_text.h"
#include "programs/languages/watcher.h"

namespace puyo {
namespace {

constexpr std::string_view kJvmFolder = "src/programs/languages/jvm/";

// Our own classes, beside the ASM library that they use.
Build build_our_classes(Builder& builder) {
  const Toolchain& java = builder.toolchain("java");
  if (!java.missing.empty()) return {};
  const std::string name = "PuyocheckServer.java";
  BuildJob job{{{"asm.jar", std::string(embedded_file("asm.jar"))}},
               {java.command(java.language.build, {{"source", name}})}};
  job.files[name] = embedded_file(std::string(kJvmFolder) + name);
  for (const char* other : {"PuyocheckBatch.java", "PuyocheckBatchLoader.java"})
    job.files[job.commands[0].emplace_back(other)] = embedded_file(std::string(kJvmFolder) + other);
  job.commands[0].insert(job.commands[0].end(), {"-cp", "asm.jar"});
  return builder.build_once(java, job);
}

enum class Stack { small, the_judges };

// The row's run command, changed to start one of our classes, which gets the build's folder and
// the main class.
std::optional<Policy> run_under(Builder& builder, const Words& run, const Program& program,
                                const std::string& our_class, Stack stack) {
  const auto word_with = [&](std::string_view part) {
    return std::find_if(run.begin(), run.end(),
                        [&](const auto& word) { return contains(word, part); }) -
           run.begin();
  };
  if (word_with("{build}") >= word_with("{main}")) return std::nullopt;
  const Build ours = build_our_classes(builder);
  if (!ours.succeeded) return std::nullopt;
  Policy policy = program.fresh;
  policy.readable.push_back(ours.folder);
  policy.command[word_with("{build}")].insert(
      0, ours.folder.native() + ':' + (ours.folder / "asm.jar:").native());
  // Each board's classes are thrown away before the optimising compiler could pay.
  policy.command.insert(policy.command.begin() + word_with("{main}"),
                        {"-XX:TieredStopAtLevel=1", "-Xms64m", our_class, program.build_folder});
  // Endless recursion takes seconds to fill the judge's stack. Only a verdict needs that.
  if (stack == Stack::small)
    std::ranges::replace(policy.command, std::string("-Xss512m"), std::string("-Xss64m"));
  policy.serves = true;
  return policy;
}

Path file_name_for(const std::string& code, const Language& language, Path usual) {
  const std::optional<std::string> type =
      language.source.ends_with(".java") ? find_public_type(code) : std::nullopt;
  return type ? usual.replace_filename(*type + ".java") : usual;
}

Prepared prepare_jvm(Builder& builder, const Attempt& attempt) {
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  const Language& language = toolchain.language;
  const Attempt entry = with_focus(attempt, attempt.project.entry);
  const std::string code = scan_source(entry.source, language).code;
  const Path name = file_name_for(code, language, language.source);
  // javac wants each file named after its public type, whatever the student called it.
  Attempt renamed = entry;
  if (Project& project = renamed.project; !project.entry.empty()) {
    project.focus = project.entry = file_name_for(code, language, project.entry);
    project.others.clear();
    for (const auto& [own, text] : entry.project.others)
      project.others[file_name_for(scan_source(text, language).code, language, own)] = text;
  }
  const Build built = builder.cache().build(toolchain, source_job(toolchain, renamed, name));
  if (!built.succeeded) return {std::nullopt, built.output};
  Words preferred{"Main", name.stem(), attempt.saved_name};
  // Another file of a project may have a Main of its own.
  if (!attempt.project.entry.empty() && !contains(code, "class Main"))
    preferred.erase(preferred.begin());
  const auto main = find_main_class(built.folder, preferred, code);
  if (!main) return {std::nullopt, "No class has a method 'public static void main(String[])'.\n"};

  Program program = program_in(builder, toolchain, built.folder, language.run,
                               {{"source", name}, {"main", *main}});
  program.starts_slowly = true;
  if (builder.settings().warm)
    program.warm = run_under(builder, language.run, program, "PuyocheckServer", Stack::the_judges);
  if (builder.settings().warm || attempt.for_batches)
    program.batch = run_under(builder, language.run, program, "PuyocheckBatch", Stack::small);
  return {program, built.output};
}

// The warm runner runs the watcher, in place of the main class.
std::optional<Watcher> prepare_jvm_watcher(Builder& builder, const Prepared& prepared) {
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
    job.files[name] = embedded_file(std::string(kJvmFolder) + name);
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

}  // namespace

const Family& jvm_family() {
  static constexpr Family kFamily{.name = "jvm",
                                  .prepare = prepare_jvm,
                                  .prepare_watcher = prepare_jvm_watcher,
                                  .editing = jvm_editing,
                                  .outline = jvm_outline,
                                  .is_unit = [](const auto&, const auto&) { return true; }};
  return kFamily;
}

}  // namespace puyo
