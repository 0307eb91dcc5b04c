// Go's runtime has threads and cannot fork, so there is only a batch runner.
#include "base/embedded/files.h"
#include "programs/languages/program.h"

namespace puyo {
namespace {

constexpr std::string_view kFolder = "src/programs/languages/go/";

std::string our_file(std::string_view name) {
  return std::string(embedded_file(std::string(kFolder).append(name)));
}

// The tool that adds what the runner needs to a source. It imports the usual packages, and its
// build keeps Go's own cache.
const Build& build_restarter(Builder& builder, const Toolchain& go) {
  Words command = build_command(go, {}, {"restarter.go"});
  command.insert(command.begin(), {"/bin/sh", "-c", R"(GOCACHE="$PWD/cache" exec "$@")", "sh"});
  return builder.build_once(go, {{{"restarter.go", our_file("restarter.go")}}, {command}});
}

// Each build gets a cache of its own, made of links to that one, so none can spoil it for another.
std::optional<BuildJob> with_kept_cache(Builder& builder, const Toolchain& go, BuildJob job) {
  const Build& kept = build_restarter(builder, go);
  if (!kept.succeeded) return std::nullopt;
  job.readable.push_back(kept.folder);
  Words& command = job.commands.back();
  command.insert(command.begin(),
                 {"/bin/sh", "-c", R"(cp -Rs "$0"/cache/?? "$HOME" && GOCACHE="$HOME" exec "$@")",
                  kept.folder});
  return job;
}

Prepared prepare_go(Builder& builder, const Attempt& attempt) {
  const Toolchain& go = builder.toolchain(attempt.language);
  const Language& language = go.language;
  BuildJob job = source_job(go, attempt, language.source);
  if (!job.commands.empty())
    job.faster = [&](const BuildJob& whole) { return with_kept_cache(builder, go, whole); };
  const Build built = builder.cache().build(go, job);
  if (!built.succeeded) return {std::nullopt, built.output};
  Program program = program_in(builder, go, built.folder, language.run);
  if (!builder.settings().warm || job.commands.empty()) return {program, built.output};

  const Path restarter = build_restarter(builder, go).folder;
  job.files["puyocheck_runner.go"] = our_file("batch_runner.go");
  job.commands[0].emplace_back("puyocheck_runner.go");
  job.commands.insert(job.commands.begin(), {restarter / "Main", language.source});
  job.readable.push_back(restarter);
  if (const Build batched = builder.cache().build(go, job); batched.succeeded) {
    Policy& batch =
        program.batch.emplace(program_in(builder, go, batched.folder, language.run).fresh);
    batch.serves = true;
  }
  return {program, built.output};
}

}  // namespace

const Family& go_family() {
  static constexpr Family kFamily{.name = "go", .prepare = prepare_go};
  return kFamily;
}

}  // namespace puyo
