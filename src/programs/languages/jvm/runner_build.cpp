#include "programs/languages/jvm/runner_build.h"

#include <algorithm>

#include "base/embedded/files.h"
#include "base/text/ascii.h"

namespace puyo {

const Build& build_our_classes(Builder& builder, std::string_view folder, const Path& earlier) {
  const Toolchain& java = builder.toolchain("java");
  BuildJob job{{{"asm.jar", std::string(embedded_file("asm.jar"))}}, {}};
  Words names;
  for (const EmbeddedFile& file : embedded_files()) {
    if (Path(file.path).parent_path() == folder && file.path.ends_with(".java"))
      job.files[names.emplace_back(Path(file.path).filename())] = file.bytes;
  }
  Words& command = job.commands.emplace_back(build_command(java, {}, names));
  command.insert(command.end(), {"-cp", "asm.jar:" + earlier.native()});
  if (!earlier.empty()) job.readable = {earlier};
  return builder.build_once(builder.shared_cache(), java, job);
}

const Build& build_jvm_runner(Builder& builder) {
  return build_our_classes(builder, "src/programs/languages/jvm");
}

std::optional<Policy> under_jvm_runner(Builder& builder, const Words& run, const Program& program) {
  const auto word_with = [&](std::string_view part) {
    return std::ranges::find_if(run, [&](const auto& word) { return contains(word, part); }) -
           run.begin();
  };
  const auto class_path = word_with("{build}");
  const auto main = word_with("{main}");
  if (class_path >= main || main == std::ssize(run) || !builder.toolchain("java").missing.empty())
    return std::nullopt;
  const Build& ours = build_jvm_runner(builder);
  if (!ours.succeeded) return std::nullopt;
  Policy policy = program.fresh;
  policy.readable.push_back(ours.folder);
  policy.command[class_path].insert(
      0, ours.folder.native() + ':' + (ours.folder / "asm.jar:").native());
  // A run is over before the optimising compiler could pay.
  policy.command.insert(policy.command.begin() + main,
                        {"-XX:TieredStopAtLevel=1", "-Xms64m", kJvmRunner, program.build_folder});
  policy.serves = true;
  return policy;
}

}  // namespace puyo
