#include "judge/languages/native/served_build.h"

#include "base/embedded/files.h"
#include "base/text/ascii.h"

namespace puyo {
namespace {

BuildJob with_runners(BuildJob job, const Linking& linking) {
  const std::string folder = "src/judge/languages/native/";
  job.files["puyocheck/fork_server.c"] = embedded_file(folder + "fork_server.c");
  job.files["puyocheck/batch_runner.c"] = embedded_file(folder + "batch_runner.c");
  const Words words = linking.is_static ? Words{"puyocheck/batch_runner.c", "-Wl,--wrap=_exit"}
                                        : Words{"puyocheck/fork_server.c"};
  for (Words& command : job.commands) {
    for (const std::string& word : words) command.push_back(linking.prefix + word);
    command.insert(command.end(), linking.flags.begin(), linking.flags.end());
  }
  return job;
}

bool may_be_our_fault(const std::string& output) {
  return contains(output, "fork_server.c") || contains(output, "batch_runner.c") ||
         contains(output, "multiple definition");
}

}  // namespace

Prepared prepare_served(Builder& builder, const Toolchain& toolchain, const BuildJob& alone,
                        const Linking& linking) {
  Build built = builder.cache().build(toolchain, with_runners(alone, linking));
  const bool is_served = built.succeeded && !alone.commands.empty();
  if (!built.succeeded && (!linking.shows_our_faults || may_be_our_fault(built.output)))
    built = builder.cache().build(toolchain, alone);
  if (!built.succeeded) return {std::nullopt, built.output};

  Program program = program_in(builder, toolchain, built.folder, toolchain.language.run);
  if (is_served) {
    Policy& warm = program.warm.emplace(program.fresh);
    warm.environment.emplace_back("PUYOCHECK_SERVE=1");
    warm.role = Policy::Role::forking;
    warm.serves = true;
    if (linking.is_static)
      program.batch.emplace(warm).environment.emplace_back("PUYOCHECK_BATCH=1");
  }
  return {program, built.output};
}

}  // namespace puyo
