#include "judge/languages/program.h"

#include <algorithm>
#include <cmath>

#include "base/embedded/files.h"
#include "base/text/ascii.h"
#include "judge/languages/jvm/main_class.h"
#include "judge/languages/source_text.h"
#include "judge/running/variant.h"

namespace puyo {
namespace {

using Family = Language::Family;

constexpr const char* kNativeServer = "puyocheck_server.c";
constexpr const char* kPythonServer = "puyocheck_server.py";
constexpr const char* kJavaServer = "PuyocheckServer";

std::string source_name(const Attempt& attempt, const Language& language) {
  if (!language.source.ends_with(".java")) return language.source;
  return find_public_type(scan_source(attempt.source, language).code).value_or("Main") + ".java";
}

Build build(Builder& builder, const Attempt& attempt, const std::string& name, bool with_server) {
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  BuildJob job{{{name, attempt.source}}, {}};
  Words command = build_command(toolchain, attempt, name);
  if (with_server && toolchain.language.family == Family::native) {
    job.files[kNativeServer] = embedded_file("src/judge/languages/native/fork_server.c");
    command.emplace_back(kNativeServer);
  }
  if (with_server && toolchain.language.family == Family::python) {
    job.files[kPythonServer] = embedded_file("src/judge/languages/python/fork_server.py");
    job.files["sitecustomize.py"] = embedded_file("src/judge/languages/python/sitecustomize.py");
  }
  if (!toolchain.language.build.empty()) job.commands.push_back(command);
  return builder.cache().build(toolchain, job);
}

std::optional<Path> build_java_server(Builder& builder) {
  const Toolchain& java = builder.toolchain("java");
  if (!java.missing.empty()) return std::nullopt;
  const std::string name = std::string(kJavaServer) + ".java";
  const Build built = builder.cache().build(
      java, {{{name, std::string(embedded_file("src/judge/languages/jvm/" + name))}},
             {java.command(java.language.build, {{"source", name}})}});
  return built.succeeded ? std::optional(built.folder) : std::nullopt;
}

// The row's run command, changed to start the family's warm runner.
std::optional<Words> warm_command(Builder& builder, const Language& language, Policy& policy) {
  Words words = language.run;
  const auto word_with = [&](std::string_view part) {
    return std::find_if(words.begin(), words.end(),
                        [&](const std::string& word) { return contains(word, part); });
  };
  if (language.family == Family::native) {
    policy.environment.emplace_back("PUYOCHECK_SERVE=1");
    policy.role = Policy::Role::forking;
    return words;
  }
  if (language.family == Family::python && word_with("{source}") != words.end()) {
    words.insert(word_with("{source}"), std::string("{build}/") + kPythonServer);
    policy.role = Policy::Role::forking;
    return words;
  }
  if (language.family != Family::jvm || word_with("{build}") >= word_with("{main}"))
    return std::nullopt;
  const std::optional<Path> server = build_java_server(builder);
  if (!server) return std::nullopt;
  policy.readable.push_back(*server);
  word_with("{build}")->insert(0, server->native() + ':');
  // Each board's classes are thrown away before the optimising compiler could pay.
  words.insert(word_with("{main}"), {"-XX:TieredStopAtLevel=1", "-Xms64m", kJavaServer, "{build}"});
  return words;
}

Limits limits_for(const Language& language, const Conditions& conditions) {
  return {conditions.time_limit * language.time[0] + language.time[1],
          std::lround(conditions.memory_limit * language.memory[0] + language.memory[1])};
}

}  // namespace

Words build_command(const Toolchain& toolchain, const Attempt& attempt, const std::string& file) {
  Words command = toolchain.command(toolchain.language.build, {{"source", file}});
  command.insert(command.end(), attempt.flags.begin(), attempt.flags.end());
  if (!attempt.is_static) std::erase(command, "-static");
  return command;
}

Program program_in(Builder& builder, const Toolchain& toolchain, const Path& build_folder,
                   const Words& command) {
  const Limits limits = limits_for(toolchain.language, builder.settings().conditions);
  Policy fresh{command, toolchain.environment, "", toolchain.readable};
  fresh.readable.push_back(build_folder);
  fresh.confined = builder.settings().confined;
  // Deep recursion then meets the memory limit first, as it does at the judge.
  // It is also what each thread reserves, so it cannot be huge.
  fresh.stack_megabytes = std::min(2 * limits.megabytes, 1024L);
  return {fresh, std::nullopt, limits, {}, build_folder};
}

Policy in_folder(Policy policy, const Path& folder) {
  policy.folder = folder;
  policy.environment.insert(policy.environment.end(),
                            {"HOME=" + folder.native(), "TMPDIR=" + folder.native()});
  return policy;
}

Prepared prepare(Builder& builder, const Attempt& attempt) {
  if (auto variant = prepare_variant(builder, attempt)) return *variant;
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  const Language& language = toolchain.language;
  const std::string name = source_name(attempt, language);
  Build built = build(builder, attempt, name, true);
  // The server must never be the reason why a submission fails to build.
  const bool may_be_ours =
      contains(built.output, kNativeServer) || contains(built.output, "multiple definition");
  const bool has_server = built.succeeded || !may_be_ours;
  if (!has_server) built = build(builder, attempt, name, false);
  if (!built.succeeded) return {std::nullopt, built.output};

  const Limits limits = limits_for(language, builder.settings().conditions);
  std::map<std::string, std::string> values{
      {"source", name}, {"build", built.folder}, {"memory", std::to_string(limits.megabytes)}};
  if (language.family == Family::jvm) {
    const auto main = find_main_class(built.folder, {"Main", Path(name).stem(), attempt.saved_name},
                                      scan_source(attempt.source, language).code);
    if (!main)
      return {std::nullopt, "No class has a method 'public static void main(String[])'.\n"};
    values["main"] = *main;
  }

  Program program =
      program_in(builder, toolchain, built.folder, toolchain.command(language.run, values));
  program.reading = attempt.reading;
  if (language.family == Family::python)
    program.fresh.environment.push_back("PYTHONPATH=" + built.folder.native());
  if (language.name == kExecutable && attempt.source.starts_with("#!"))
    program.fresh.role = Policy::Role::forking;

  Policy warm = program.fresh;
  warm.serves = true;
  if (has_server && builder.settings().warm) {
    if (const auto words = warm_command(builder, language, warm)) {
      warm.command = toolchain.command(*words, values);
      program.warm = warm;
    }
  }
  return {program, built.output};
}

}  // namespace puyo
