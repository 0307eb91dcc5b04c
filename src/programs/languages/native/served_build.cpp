#include "programs/languages/native/served_build.h"

#include "base/embedded/files.h"
#include "programs/languages/manifest.h"

namespace puyo {

BuildJob with_runner(BuildJob job, bool is_static, const std::string& prefix) {
  Words words{"puyocheck/runner.c"};
  job.files[words[0]] = embedded_file(kNativeRunner);
  if (is_static) words.emplace_back("-Wl,--wrap=_exit");
  words.push_back(std::string("-Wl,--dependency-file=libraries").append(kReadListExtension));
  for (Words& command : job.commands) {
    for (const std::string& word : words) command.push_back(prefix + word);
  }
  return job;
}

Policy served(Policy fresh) {
  fresh.environment.emplace_back("PUYOCHECK_SERVE=1");
  fresh.role = Policy::Role::forking;
  fresh.serves = true;
  return fresh;
}

}  // namespace puyo
