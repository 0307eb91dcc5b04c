#include "programs/languages/program.h"

#include <algorithm>
#include <cmath>

#include "base/text/ascii.h"

namespace puyo {

Prepared prepare(Builder& builder, const Attempt& attempt) {
  const Language& language = builder.toolchain(attempt.language).language;
  Prepared prepared = language.family->prepare(builder, attempt);
  if (prepared.source_name.empty()) prepared.source_name = language.source;
  if (prepared.attempt.language.empty()) prepared.attempt = attempt;
  if (std::optional<Program>& program = prepared.program) {
    program->reading = attempt.reading;
    program->colours = builder.settings().conditions.colours;
    program->is_judged_fresh = !builder.settings().warm;
    if (!attempt.setting.empty()) program = with_variable(*program, attempt.setting);
  }
  return prepared;
}

Program with_variable(Program program, const std::string& variable) {
  const std::string name = variable.substr(0, variable.find('=') + 1);
  const auto set_in = [&](Policy& policy) {
    std::erase_if(policy.environment, [&](const auto& old) { return old.starts_with(name); });
    policy.environment.push_back(variable);
  };
  set_in(program.fresh);
  if (program.warm) set_in(*program.warm);
  return program;
}

Words build_command(const Toolchain& toolchain, const Attempt& attempt, const Words& files) {
  Words command = toolchain.command(toolchain.language.build, {{"source", files[0]}});
  const auto first = std::ranges::find(command, files[0]);
  command.insert(first == command.end() ? first : first + 1, files.begin() + 1, files.end());
  command.insert(command.end(), attempt.flags.begin(), attempt.flags.end());
  if (!attempt.is_static) std::erase(command, "-static");
  return command;
}

Words object_command(const Toolchain& toolchain, const Attempt& attempt, const std::string& file,
                     const std::string& object) {
  Words command = build_command(toolchain, attempt, {file});
  std::ranges::replace(command, std::string("Main"), object);
  command.emplace_back("-c");
  return command;
}

BuildJob source_job(const Toolchain& toolchain, const Attempt& attempt, const std::string& name) {
  BuildJob job{files_of(attempt, name), {}};
  if (!toolchain.language.build.empty())
    job.commands = {build_command(toolchain, attempt, units_of(attempt, name))};
  return job;
}

BuildJob object_job(const Toolchain& toolchain, const Attempt& attempt, const std::string& object,
                    const Words& flags) {
  const Language& language = toolchain.language;
  BuildJob job{files_of(attempt, language.source), {}};
  const Words units = units_of(attempt, language.source);
  Words gather{find_on_path("ld").value_or("ld"), "-r", "-o", object};
  for (const std::string& unit : units) {
    gather.push_back(units.size() == 1 ? object : "unit" + std::to_string(gather.size()) + ".o");
    Words& command =
        job.commands.emplace_back(object_command(toolchain, attempt, unit, gather.back()));
    command.insert(command.end(), flags.begin(), flags.end());
  }
  if (units.size() > 1) job.commands.push_back(gather);
  return job;
}

Program program_in(Builder& builder, const Toolchain& toolchain, const Path& build_folder,
                   const Words& command, NamedValues values) {
  const Language& language = toolchain.language;
  const Conditions& conditions = builder.settings().conditions;
  const Limits limits{
      conditions.time_limit * language.time[0] + language.time[1],
      std::lround(conditions.memory_limit * language.memory[0] + language.memory[1])};
  values.insert({{"source", language.source},
                 {"build", build_folder},
                 {"memory", std::to_string(limits.megabytes)}});
  Policy fresh{toolchain.command(command, values), toolchain.environment, "", toolchain.readable};
  fresh.readable.push_back(build_folder);
  fresh.confined = builder.settings().confined;
  // Deep recursion then meets the memory limit first, as it does at the judge.
  // It is also what each thread reserves, so it cannot be huge.
  constexpr long kMostStackMegabytes = 1024;
  fresh.stack_megabytes = std::min(2 * limits.megabytes, kMostStackMegabytes);
  return {fresh, std::nullopt, limits, {}, build_folder, &builder.machine_lock()};
}

Prepared prepare_job(Builder& builder, const Toolchain& toolchain, const BuildJob& job,
                     NamedValues values) {
  const Build built = builder.cache().build(toolchain, job);
  if (!built.succeeded) return {std::nullopt, built.output};
  return {program_in(builder, toolchain, built.folder, toolchain.language.run, std::move(values)),
          built.output};
}

std::optional<Policy> under_script(const Program& program, const Words& run, const Path& runner) {
  const auto source =
      std::ranges::find_if(run, [](const auto& word) { return contains(word, "{source}"); });
  if (source == run.end()) return std::nullopt;
  Policy policy = program.fresh;
  policy.command.insert(policy.command.begin() + (source - run.begin()), runner);
  policy.serves = true;
  return policy;
}

Policy in_folder(Policy policy, const Path& folder) {
  policy.folder = folder;
  policy.environment.insert(policy.environment.end(),
                            {"HOME=" + folder.native(), "TMPDIR=" + folder.native()});
  return policy;
}

}  // namespace puyo
