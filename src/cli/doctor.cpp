#include <fmt/core.h>

#include "base/jobs/jobs.h"
#include "base/os/interrupt.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "cli/judge_options.h"
#include "engine/simd/target.h"
#include "judge/fuzzing/fuzzer_build.h"
#include "judge/grading/intake.h"
#include "judge/sandbox/file_rules.h"
#include "report/terminal/layout.h"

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

ExitCode run(const Arguments& arguments, Console& console) {
  const Style& style = console.style();
  JudgeSettings settings = chosen_settings(arguments);
  defer_interrupts();
  const std::optional<std::string> no_sandbox = find_sandbox_problem();
  settings.confined = !no_sandbox;  // only our own trivial programs are run
  settings.warm = false;
  Builder builder(settings);

  const Words targets = available_target_names();
  const BuildCache& cache = builder.cache();
  std::vector<Row> rows{
      row("simd", true,
          fmt::format("{} on {}; it has {}", targets[0], counted(available_cores(), "core"),
                      joined(targets)),
          style),
      row("sandbox", !no_sandbox,
          no_sandbox.value_or(
              fmt::format("Landlock (version {}), seccomp and rlimits", landlock_version())),
          style),
      row("cache", cache.is_kept(),
          cache.is_kept() ? cache.folder().native()
                          : "builds are not kept; set XDG_CACHE_HOME to a writable folder",
          style)};
  const std::optional<std::string> clang = find_fuzzing_clang(builder);
  rows.push_back(row("libfuzzer", clang.has_value(),
                     clang ? "with " + *clang
                           : std::string("fuzz has no coverage; to get it: ") + kHowToGetLibFuzzer,
                     style));
  const std::size_t first = rows.size();
  rows.resize(first + settings.languages.size());
  parallel_for_each(settings.languages.size(), [&](std::size_t index) {
    rows[first + index] = language_row(builder, settings.languages[index], style);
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
      .run = run,
  };
}

}  // namespace puyo
