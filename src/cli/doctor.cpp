#include <fmt/format.h>
#include <cmath>

#include "base/jobs/jobs.h"
#include "base/os/interrupt.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "cli/judge_options.h"
#include "engine/simd/target.h"
#include "judge/grading/intake.h"
#include "programs/sandbox/file_rules.h"
#include "programs/sandbox/shortages.h"
#include "report/terminal/layout.h"
#include "variants/fuzzing/fuzzer_build.h"
#include "variants/proving/prover_build.h"

namespace puyo {
namespace {

struct Feature {
  std::string name;
  bool works = false;
  std::string detail;
  std::string otherwise = "missing";
};

Feature language_feature(Builder& builder, const Language& language) try {
  if (const auto problem = find_toolchain_problem(builder, language.name))
    return {language.name, false, *problem};
  Words tools;
  for (const auto& [name, path] : builder.toolchain(language.name).tools) tools.push_back(path);
  const std::string files =
      language.extensions.empty() ? "any executable file" : joined(language.extensions, " ");
  return {language.name, true, files + (tools.empty() ? "" : " with " + joined(tools))};
} catch (const Shortage& shortage) {
  return {language.name, false, shortage.what()};
}

Feature fuzzer_feature(Builder& builder) try {
  if (const auto clang = find_fuzzing_clang(builder)) return {"libfuzzer", true, "with " + *clang};
  return {"libfuzzer", false,
          std::string("fuzz has no coverage; to get it: ") + kHowToGetLibFuzzer};
} catch (const Shortage& shortage) {
  return {"libfuzzer", false, shortage.what()};
}

Feature prover_feature() try {
  return {"prover", true, "with " + find_prover_tools().clang};
} catch (const MachineError& missing) {
  return {"prover", false, missing.what()};
}

std::string features_text(const std::vector<Feature>& features, const Style& style) {
  std::vector<std::vector<TableCell>> rows;
  rows.reserve(features.size());
  for (const auto& [name, works, detail, otherwise] : features) {
    const TableCell state =
        works ? TableCell("ok", style.good("ok")) : TableCell(otherwise, style.bad(otherwise));
    rows.push_back({name, state, printable(detail)});
  }
  return table(rows);
}

ExitCode run_doctor(const Arguments& arguments, Console& console) {
  JudgeSettings settings = chosen_settings(arguments);
  defer_interrupts();
  claim_open_files();
  const std::optional<std::string> no_sandbox = find_sandbox_problem();
  settings.confined = !no_sandbox;  // only our own trivial programs are run
  settings.warm = false;
  Builder builder(settings);

  const Words targets = available_target_names();
  const CacheFolder& cache = builder.cache().folder();
  const Words low = low_limits(std::lround(settings.conditions.memory_limit));
  std::vector<Feature> features{
      {"simd", true,
       fmt::format("{} on {}; it has {}", targets[0], counted(available_cores(), "core"),
                   joined(targets))},
      {"sandbox", !no_sandbox,
       no_sandbox.value_or(
           fmt::format("Landlock (version {}), seccomp and rlimits", landlock_version()))},
      {"cache", cache.problem().empty(),
       cache.problem().empty()
           ? cache.path().native()
           : "builds are not kept, since " + cache.problem() + "; set XDG_CACHE_HOME"},
      {"limits", low.empty(),
       low.empty() ? "this shell allows all that the judge does" : joined(low, "; "), "low"},
      fuzzer_feature(builder),
      prover_feature()};
  const std::size_t first = features.size();
  features.resize(first + settings.languages.size());
  parallel_for_each(settings.languages.size(), [&](std::size_t index) {
    features[first + index] = language_feature(builder, settings.languages[index]);
  });
  console.print(features_text(features, console.style()));
  return ExitCode::ok;
}

}  // namespace

Command doctor_command() {
  return {
      .name = "doctor",
      .operands = "",
      .summary = "say what this machine offers, and how to get what it lacks",
      .description = "Tries the sandbox, and builds and runs a trivial program in each language.",
      .examples = {{"doctor", "see which languages can be graded here"}},
      .options = {config_option()},
      .run = run_doctor,
  };
}

}  // namespace puyo
