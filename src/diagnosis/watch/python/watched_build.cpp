#include <algorithm>

#include "base/embedded/files.h"
#include "diagnosis/watch/watcher.h"

namespace puyo {

// The warm runner runs the watcher, in place of the source.
std::optional<Watcher> build_python_watcher(Builder& builder, const Prepared& prepared) {
  const Toolchain& toolchain = builder.toolchain(prepared.attempt.language);
  const Program& program = prepared.built();
  if (!program.warm) return std::nullopt;
  const Build ours = builder.cache().build(
      toolchain,
      {{{"watcher.py", std::string(embedded_file("src/diagnosis/watch/python/watcher.py"))}}, {}});
  const std::string& entry = prepared.attempt.project.entry;
  const std::string source =
      program.build_folder / (entry.empty() ? toolchain.language.source : entry);
  Policy policy = *program.warm;
  std::replace(policy.command.begin(), policy.command.end(), source,
               (ours.folder / "watcher.py").native());
  policy.readable.push_back(ours.folder);
  policy.environment.push_back("PUYOCHECK_SOURCE=" + source);
  std::map<std::string, std::string> files;
  for (const auto& [name, text] : own_files(prepared.attempt, ""))
    files[(name.empty() ? Path(source) : program.build_folder / name).lexically_normal()] = name;
  constexpr std::uint64_t kAmpleVisits = 1'000'000;  // each is a call of Python code
  return Watcher{policy, unpacking_sites(files), kAmpleVisits};
}

}  // namespace puyo
