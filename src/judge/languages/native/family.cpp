#include <algorithm>

#include "base/text/ascii.h"
#include "judge/languages/native/editing.h"
#include "judge/languages/native/served_build.h"
#include "judge/languages/native/variant_building.h"
#include "judge/languages/native/watched_build.h"

namespace puyo {
namespace {

// g++ takes a precompiled header in place of the real one only where that changes nothing. It is
// large and slow to make, so the first program that could use it goes without.
std::optional<BuildJob> with_precompiled_header(Builder& builder, const Toolchain& toolchain,
                                                BuildJob job) {
  const BuildCache& cache = builder.cache();
  Words command = toolchain.command(toolchain.language.build, {{"source", "all.h"}});
  command.insert(command.begin() + 1, {"-x", "c++-header"});
  std::ranges::replace(command, std::string("Main"), std::string("bits/stdc++.h.gch"));
  command.emplace_back("-c");
  const BuildJob header{{{"all.h", "#include <bits/stdc++.h>\n"}, {"bits/.keep", ""}}, {command}};
  if (!cache.is_kept() || cache.is_first_mention(toolchain, header)) return std::nullopt;
  const Build& built = builder.build_once(toolchain, header);
  if (!built.succeeded) return std::nullopt;
  job.readable.push_back(built.folder);
  for (Words& words : job.commands) words.insert(words.end(), {"-isystem", built.folder});
  return job;
}

Prepared prepare_native(Builder& builder, const Attempt& attempt) {
  if (auto variant = prepare_variant(builder, attempt)) return *variant;
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  BuildJob job = source_job(toolchain, attempt, toolchain.language.source);
  const bool is_static = !job.commands.empty() && std::ranges::count(job.commands[0], "-static") > 0;
  if (is_static && attempt.flags.empty() && !toolchain.language.source.ends_with(".c") &&
      contains(attempt.source, "bits/stdc++.h")) {
    job.faster = [&](const BuildJob& whole) {
      return with_precompiled_header(builder, toolchain, whole);
    };
  }
  return prepare_served(builder, toolchain, job, {.is_static = is_static});
}

}  // namespace

const Family& native_family() {
  static constexpr Family kFamily{.name = "native",
                                  .prepare = prepare_native,
                                  .prepare_watcher = build_watched,
                                  .editing = native_editing,
                                  .is_c = true};
  return kFamily;
}

}  // namespace puyo
