#include "diagnosis/watch/native/watched_build.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/embedded/files.h"
#include "base/text/ascii.h"
#include "base/text/wording.h"
#include "programs/languages/native/served_build.h"

namespace puyo {
namespace {

// It is the same for every submission, so the cache has it after the first.
Build build_runtime(Builder& builder, const Toolchain& toolchain) {
  BuildJob job;
  for (const Path file : {"src/diagnosis/watch/native/watcher.c", kNativeRunner}) {
    const std::string name = file.stem();
    job.files[name + ".c"] = embedded_file(file.native());
    Words& command =
        job.commands.emplace_back(object_command(toolchain, {}, name + ".c", name + ".o"));
    command.insert(command.end(), {"-w", "-fno-pie", "-fno-builtin"});
  }
  return builder.cache().build(toolchain, job);
}

std::optional<Watcher> build_attempt(Builder& builder, Attempt attempt) {
  attempt.is_static = false;
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  const Build runtime = build_runtime(builder, toolchain);
  if (!runtime.succeeded) return std::nullopt;
  Words link = build_command(toolchain, attempt, {"watched.o"});
  link.insert(link.end(), {runtime.folder / "watcher.o", runtime.folder / "runner.o", "-no-pie",
                           "-Wl,--wrap=main,--wrap=exit,--wrap=memset"});
  BuildJob job = object_job(toolchain, attempt, "watched.o",
                            {"-w", "-fno-pie", "-O0", "-gdwarf-4", "-g1", "-fsanitize=thread",
                             "-fsanitize-coverage=trace-pc"});
  job.commands.push_back(link);
  job.readable = {runtime.folder};
  const Build built = builder.cache().build(toolchain, job);
  if (!built.succeeded) return std::nullopt;

  return Watcher{
      .policy = served(program_in(builder, toolchain, built.folder, toolchain.language.run).fresh),
      .lines_of = [&builder, attempt, binary = built.folder / "Main"](
                      const auto& sites) { return lines_at(builder, attempt, binary, sites); },
      .seconds = 1};
}

}  // namespace

std::optional<Watcher> build_native_watcher(Builder& builder, const Prepared& prepared) {
  for (const Attempt& attempt : quick_attempts(prepared.attempt)) {
    if (auto watcher = build_attempt(builder, attempt)) return watcher;
  }
  return std::nullopt;
}

std::vector<Attempt> quick_attempts(const Attempt& attempt) {
  const std::string text = whole_source(attempt);
  if (!contains(text, "bits/stdc++.h")) return {attempt};
  Attempt quick = attempt;
  quick.project.shims["puyocheck/quick/bits/stdc++.h"] = "#include <iostream>\n";
  quick.flags.insert(quick.flags.end(), {"-I", "puyocheck/quick"});
  for (const char* header :
       {"cstdio", "cstring", "climits", "algorithm", "tuple", "vector", "queue"})
    quick.flags.insert(quick.flags.end(), {"-include", header});
  for (const std::string header :
       {"array", "bitset", "list", "map", "set", "stack", "unordered_map", "unordered_set"}) {
    if (contains(text, header + '<') || contains(text, header + " <"))
      quick.flags.insert(quick.flags.end(), {"-include", header});
  }
  return {quick, attempt};
}

Lines lines_at(Builder& builder, const Attempt& attempt, const Path& binary,
               const std::vector<Site>& addresses) {
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  Lines lines(addresses.size());
  const std::optional<Path> tool = find_on_path("addr2line");
  if (!tool || addresses.empty()) return lines;
  const ScratchFolder folder;
  write_file(folder.path() / "addresses", fmt::format("{:#x}", fmt::join(addresses, " ")));
  const Run run = builder.cache().run_tool(
      toolchain, {*tool, "--addresses", "--inlines", "-e", binary, "@addresses"}, folder.path(),
      {binary});
  // Each address is followed by its line, and by those into which that was inlined.
  std::size_t count = 0;
  for (const std::string& line : split(run.output, '\n')) {
    count += line.starts_with("0x") ? 1 : 0;
    if (count > 0 && count <= lines.size() && lines[count - 1].line == 0)
      lines[count - 1] = own_place(attempt, toolchain.language, line);
  }
  return lines;
}

}  // namespace puyo
