// Go's runtime has threads and cannot fork, so there is no warm runner. A program starts quickly.
#include "base/embedded/files.h"
#include "programs/languages/program.h"

namespace puyo {
namespace {

// This build keeps Go's own cache.
const Build& build_usual_imports(Builder& builder, const Toolchain& go) {
  const std::string name = "usual_imports.go";
  Words command = build_command(go, {}, {name});
  command.insert(command.begin(), {"/bin/sh", "-c", R"(GOCACHE="$PWD/cache" exec "$@")", "sh"});
  const std::string source(embedded_file("src/programs/languages/go/" + name));
  return builder.build_once(builder.shared_cache(), go, {{{name, source}}, {command}});
}

// Each build gets a cache of its own, made of links to that one, so none can spoil it for another.
std::optional<BuildJob> with_kept_cache(Builder& builder, const Toolchain& go, BuildJob job) {
  const Build& kept = build_usual_imports(builder, go);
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
  BuildJob job = source_job(go, attempt, go.language.source);
  if (!job.commands.empty())
    job.faster = [&](const BuildJob& whole) { return with_kept_cache(builder, go, whole); };
  return prepare_job(builder, go, job);
}

}  // namespace

const Family& go_family() {
  static constexpr Family kFamily{.name = "go", .prepare = prepare_go};
  return kFamily;
}

}  // namespace puyo
