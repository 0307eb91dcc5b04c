#include "programs/languages/jvm/runner_build.h"

#include <algorithm>

#include "base/embedded/files.h"
#include "base/text/ascii.h"

namespace puyo {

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

}  // namespace puyo
