#include <algorithm>

#include "base/embedded/files.h"
#include "base/text/ascii.h"
#include "programs/languages/native/served_build.h"
#include "programs/languages/native/variant_building.h"

namespace puyo {
namespace {

// g++ takes a precompiled header in place of the real one only where that changes nothing. It is
// large and slow to make, so the first program that could use it goes without.
std::optional<BuildJob> with_precompiled_header(Builder& builder, const Toolchain& toolchain,
                                                const Words& flags, BuildJob job) {
  const BuildCache& cache = builder.shared_cache();
  Words command = toolchain.command(toolchain.language.build, {{"source", "all.h"}});
  command.insert(command.begin() + 1, {"-x", "c++-header"});
  std::ranges::replace(command, std::string("Main"), std::string("bits/stdc++.h.gch"));
  command.emplace_back("-c");
  std::ranges::copy_if(flags, std::back_inserter(command),
                       [](const std::string& flag) { return flag.starts_with("-O"); });
  const BuildJob header{{{"all.h", "#include <bits/stdc++.h>\n"}, {"bits/.keep", ""}}, {command}};
  if (!cache.folder().problem().empty() || cache.is_first_mention(toolchain, header))
    return std::nullopt;
  const Build& built = builder.build_once(cache, toolchain, header);
  if (!built.succeeded) return std::nullopt;
  job.readable.push_back(built.folder);
  for (Words& words : job.commands) words.insert(words.end(), {"-isystem", built.folder});
  return job;
}

// The runner takes longer to compile than a typical C program, and is the same for all of them.
BuildJob with_compiled_runner(Builder& builder, const Toolchain& toolchain, BuildJob job) {
  const Words command = object_command(toolchain, {}, "runner.c", "runner.o");
  const Build runner = builder.shared_cache().build(
      toolchain, {{{"runner.c", std::string(embedded_file(kNativeRunner))}}, {command}});
  job = with_runner(std::move(job), true);
  if (!runner.succeeded) return job;
  job.readable.push_back(runner.folder);
  std::ranges::replace(job.commands[0], std::string("puyocheck/runner.c"),
                       (runner.folder / "runner.o").native());
  return job;
}

bool may_be_our_fault(const std::string& output) {
  return contains(output, "puyocheck/runner.c") || contains(output, "/runner.o") ||
         contains(output, "multiple definition") || contains(output, "--dependency-file");
}

Prepared prepare_native(Builder& builder, const Attempt& attempt) {
  if (auto variant = prepare_variant(builder, attempt)) return *variant;
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  BuildJob job = source_job(toolchain, attempt, toolchain.language.source);
  const bool is_static = std::ranges::count(job.commands[0], "-static") > 0;
  if (is_static && !toolchain.language.source.ends_with(".c") &&
      contains(attempt.source, "bits/stdc++.h")) {
    job.faster = [&](const BuildJob& whole) {
      return with_precompiled_header(builder, toolchain, attempt.flags, whole);
    };
  }
  Prepared prepared = prepare_job(
      builder, toolchain,
      is_static ? with_compiled_runner(builder, toolchain, job) : with_runner(job, false));
  if (prepared.program) {
    prepared.program->warm = served(prepared.program->fresh);
    // Only a static program has all its state in one place.
    if (!is_static) prepared.program->boards_in_request = 1;
  }
  // The runner must never be the reason why a submission fails to build.
  if (!prepared.program && may_be_our_fault(prepared.compiler_output))
    prepared = prepare_job(builder, toolchain, job);
  // Before g++ 13, nearly every standard header brought this one.
  if (!prepared.program && contains(prepared.compiler_output, "<cstdint>") &&
      std::ranges::count(attempt.flags, "cstdint") == 0) {
    Attempt with_header = attempt;
    with_header.flags.insert(with_header.flags.end(), {"-include", "cstdint"});
    return prepare(builder, with_header);
  }
  return prepared;
}

}  // namespace

const Family& native_family() {
  static constexpr Family kFamily{
      .name = "native", .prepare = prepare_native, .compiler = Compiler::gcc};
  return kFamily;
}

}  // namespace puyo
