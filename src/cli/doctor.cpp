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

using Row = std::vector<TableCell>;

Row row(const std::string& name, bool works, const std::string& detail, const Style& style) {
  return {name,
          works ? TableCell("ok", style.good("ok")) : TableCell("missing", style.bad("missing")),
          printable(detail)};
}

Row language_row(Builder& builder, const Language& language, const Style& style) {
  if (const auto problem = find_toolchain_problem(builder, language.name))
    return row(language.name, false, *problem, style);
  Words tools;
  for (const auto& [name, path] : builder.toolchain(language.name).tools) tools.push_back(path);
  const std::string files =
      language.extensions.empty() ? "any executable file" : joined(language.extensions, " ");
  return row(language.name, true, files + (tools.empty() ? "" : " with " + joined(tools)), style);
}

Row fuzzer_row(Builder& builder, const Style& style) {
  const std::optional<std::string> clang = find_fuzzing_clang(builder);
  return row("libfuzzer", clang.has_value(),
             clang ? "with " + *clang
                   : std::string("fuzz has no coverage; to get it: ") + kHowToGetLibFuzzer,
             style);
}

Row prover_row(const Style& style) {
  try {
    return row("prover", true, "with " + find_prover_tools().clang, style);
  } catch (const MachineError& missing) {
    return row("prover", false, missing.what(), style);
  }
}

Row unless_short(const std::string& name, const Style& style, const std::function<Row()>& make) {
  try {
    return make();
  } catch (const Shortage& shortage) {
    return row(name, false, shortage.what(), style);
  }
}

ExitCode run_doctor(const Arguments& arguments, Console& console) {
  const Style& style = console.style();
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
  std::vector<Row> rows{
      row("simd", true,
          fmt::format("{} on {}; it has {}", targets[0], counted(available_cores(), "core"),
                      joined(targets)),
          style),
      row("sandbox", !no_sandbox,
          no_sandbox.value_or(
              fmt::format("Landlock (version {}), seccomp and rlimits", landlock_version())),
          style),
      row("cache", cache.problem().empty(),
          cache.problem().empty()
              ? cache.path().native()
              : "builds are not kept, since " + cache.problem() + "; set XDG_CACHE_HOME",
          style),
      {"limits",
       low.empty() ? TableCell("ok", style.good("ok")) : TableCell("low", style.bad("low")),
       low.empty() ? "this shell allows all that the judge does" : joined(low, "; ")}};
  rows.push_back(unless_short("libfuzzer", style, [&] { return fuzzer_row(builder, style); }));
  rows.push_back(prover_row(style));
  const std::size_t first = rows.size();
  rows.resize(first + settings.languages.size());
  parallel_for_each(settings.languages.size(), [&](std::size_t index) {
    const Language& language = settings.languages[index];
    rows[first + index] =
        unless_short(language.name, style, [&] { return language_row(builder, language, style); });
  });
  console.print(table(rows));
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
