#include "cli/judge_options.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/os/interrupt.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "cli/shared_options.h"
#include "judge/submissions/layouts.h"
#include "programs/sandbox/file_rules.h"
#include "programs/sandbox/shortages.h"
#include "report/terminal/submission_text.h"

namespace puyo {

namespace {

// A compiler runs in a folder of its own, and reads only what it is allowed to.
void add_flags(Words flags, std::vector<Language>& languages) {
  const Words before_a_path{"-I", "-isystem", "-iquote", "-include"};
  Words paths;
  for (std::size_t index = 0; index < flags.size(); ++index) {
    const bool is_joined = flags[index].starts_with("-I") && flags[index].size() > 2;
    const bool follows = index > 0 && std::ranges::count(before_a_path, flags[index - 1]) > 0;
    if (!is_joined && !follows) continue;
    std::error_code missing;
    const Path path = std::filesystem::canonical(flags[index].substr(follows ? 0 : 2), missing);
    if (missing) continue;
    paths.push_back(path);
    flags[index] = (follows ? "" : "-I") + path.native();
  }
  for (Language& row : languages) {
    if (row.family->compiler == Compiler::other) continue;
    row.build.insert(row.build.end(), flags.begin(), flags.end());
    row.readable.insert(row.readable.end(), paths.begin(), paths.end());
  }
}

}  // namespace

Option flag_option() {
  return repeatable(
      {"flag", "WORD", "one more word for the compiler of C, C++ or Rust, as in --flag=-mavx2"});
}

Option config_option() {
  return {"config", "FILE",
          "languages to add or change (default: ~/.config/puyocheck/config.json)"};
}

Option no_sandbox_option() {
  return {"no-sandbox", "", "run the code unconfined, with all your rights"};
}

Option lenient_option() {
  return {"lenient", "",
          "work around causes that are not logic, such as input.txt, and grade the logic"};
}

std::vector<Option> limit_options() {
  return {{"time-limit", "SECONDS", "for each board, before the language's bonus (default: 1)"},
          {"memory-limit", "MB", "before the language's bonus (default: 256)"}};
}

std::vector<Option> judge_options() {
  return concatenated(
      {limit_options(),
       {{"language", "NAME",
         "take the sources, and any file that is named, as this language; pypy, for one"},
        {"no-watch", "", "do not search a failed program for the step and the line; faster"},
        {"repair", "", "check the change that mends a failed program in full, and show it"},
        {"repair-time", "SECONDS",
         "the most for each search for a change; implies --repair (default: 60)"},
        hints_option(),
        locale_option(),
        flag_option(),
        config_option(),
        no_sandbox_option()}});
}

JudgeSettings chosen_settings(const Arguments& arguments) {
  JudgeSettings settings;
  settings.languages = load_languages(arguments.text("config"));
  add_flags(arguments.all("flag"), settings.languages);
  Conditions& conditions = settings.conditions;
  conditions.time_limit =
      arguments.number<double>("time-limit", 0.01, 600).value_or(conditions.time_limit);
  conditions.memory_limit =
      arguments.number<double>("memory-limit", 16, 65'536).value_or(conditions.memory_limit);
  conditions.lenient = arguments.has("lenient");
  conditions.colours = chosen_colours(arguments);
  settings.sanitize = arguments.has("sanitize");
  settings.watch = !arguments.has("no-watch");
  settings.repair = arguments.has("repair") || arguments.has("repair-time") ||
                    chosen_hints(arguments) == Hints::fix;
  settings.search_seconds =
      arguments.number<double>("repair-time", 0.1, 1e6).value_or(settings.search_seconds);
  settings.confined = !arguments.has("no-sandbox");
  settings.warm = arguments.choice("runner") != "fresh";
  return settings;
}

void get_ready_to_run(const JudgeSettings& settings) {
  defer_interrupts();
  claim_open_files();
  if (!settings.confined) return;
  if (const auto problem = find_sandbox_problem()) {
    if (const Words low = low_limits(0); !low.empty() && landlock_version() > 0)
      throw MachineError("no program can be started: " + *problem + "; " + low[0]);
    throw MachineError("no sandbox: " + *problem +
                       ".\nIf you trust the code, --no-sandbox runs it unconfined.");
  }
}

Selection chosen_selection(const Arguments& arguments, const JudgeSettings& settings) {
  Selection selection{arguments.operands(), arguments.all("include"), arguments.all("exclude"),
                      arguments.text("language")};
  selection.is_of_changes = arguments.has("allow-empty") || arguments.has("skip-unchanged");
  if (selection.language) find_named("language", *selection.language, settings.languages);
  selection.is_for_marks =
      arguments.has("marks") || arguments.has("feedback") || arguments.has("gradebook");
  selection.layout = arguments.text("students").value_or("");
  if (arguments.has("students")) require_known_layout(selection.layout);
  for (const char* option :
       {"feedback", "marks", "matrix", "gradebook", "gradebook-out", "overrides", "out", "json",
        "junit", "csv", "html", "baseline", "resume", "boards"})
    std::ranges::copy(arguments.all(option), std::back_inserter(selection.run_files));
  return selection;
}

Submission only_solution(Builder& builder, Selection selection, std::vector<Note>& notes) {
  selection.takes_folders_whole = true;
  const std::vector<Submission> found = find_submissions(builder, selection, notes);
  if (found.size() == 1) return found[0];
  throw InputError(printable(fmt::format(
      "this command takes one solution a path, and {} has {}: {}, {}{}", selection.paths[0],
      found.size(), found[0].path, found[1].path, found.size() > 2 ? ", ..." : "")));
}

Intake built_variant(Builder& builder, const Submission& file) {
  Intake intake = take_in(builder, file);
  const std::optional<Program>& program = intake.prepared.program;
  if (!program && intake.result.verdict == Verdict::skipped)
    throw MachineError(printable(file.path) + ": " + headline(intake.result));
  if (!program) throw InputError(submission_text(intake.result, {}));
  if (program->interface != Interface::variant) {
    throw InputError(printable(file.path) +
                     ": a variant is C, C++ or Rust with puyo_chains and no main; for a whole "
                     "program, use grade");
  }
  return intake;
}

}  // namespace puyo
