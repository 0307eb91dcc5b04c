#include "programs/languages/native/served_build.h"

#include "base/embedded/files.h"
#include "programs/languages/manifest.h"

namespace puyo {

BuildJob with_runners(BuildJob job, bool is_static, const std::string& prefix) {
  const std::string folder = "src/programs/languages/native/";
  job.files["puyocheck/fork_server.c"] = embedded_file(folder + "fork_server.c");
  job.files["puyocheck/batch_runner.c"] = embedded_file(folder + "batch_runner.c");
  Words words = is_static ? Words{"puyocheck/batch_runner.c", "-Wl,--wrap=_exit"}
                          : Words{"puyocheck/fork_server.c"};
  words.push_back(std::string("-Wl,--dependency-file=libraries").append(kReadListExtension));
  for (Words& command : job.commands) {
    for (const std::string& word : words) command.push_back(prefix + word);
  }
  return job;
}

void add_runners(Program& program, const Policy& served, bool is_static) {
  Policy& warm = program.warm.emplace(served);
  warm.environment.emplace_back("PUYOCHECK_SERVE=1");
  warm.role = Policy::Role::forking;
  warm.serves = true;
  if (is_static) program.batch.emplace(warm).environment.emplace_back("PUYOCHECK_BATCH=1");
}

}  // namespace puyo
