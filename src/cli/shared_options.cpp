#include "cli/shared_options.h"

#include <unistd.h>

#include <algorithm>

#include "base/jobs/jobs.h"
#include "base/os/environment.h"
#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "engine/reading/suite.h"
#include "engine/solvers/table.h"
#include "pipeline/grading_boards.h"
#include "search/choosing/suites.h"
#include "search/faults/fault.h"

namespace puyo {

Option jobs_option() {
  return {"jobs", "N", "threads to use (default: the cores available)", {}, false, 'j'};
}

int chosen_jobs(const Arguments& arguments) {
  constexpr int kMostJobs = 1024;
  return arguments.number("jobs", 1, kMostJobs).value_or(available_cores());
}

Option simd_option() {
  const std::vector<std::string> names(kTargetNames.begin(), kTargetNames.end());
  return {"simd", "TARGET",
          "force one of " + joined(names) + " (default: the fastest that the machine has)",
          plain_choices(names)};
}

SimdTarget chosen_target(const Arguments& arguments) {
  const auto name = arguments.text("simd");
  if (!name) return best_target();
  for (const SimdTarget target : available_targets()) {
    if (target_name(target) == *name) return target;
  }
  throw InputError("this machine has no SIMD target '" + printable(*name) + "'; choose from " +
                   joined(available_target_names()));
}

Option seed_option() { return {"seed", "S", "the same seed gives the same boards (default: 1)"}; }

std::uint64_t chosen_seed(const Arguments& arguments) {
  return arguments.number("seed", 0, UINT64_MAX).value_or(1);
}

Option colours_option() {
  return {"colours", "N|LETTERS",
          "only boards in the first N colours of RGBPY, or in these, as in --colours RGBY"};
}

ColourSet chosen_colours(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.text("colours");
  if (!text) return {};
  if (is_digit(text->front()))
    return ColourSet::first(arguments.number("colours", 1, kAllColours).value_or(1));
  if (const auto colours = ColourSet::from_letters(*text)) return *colours;
  throw InputError(
      "--colours takes a number from 1 to 5, or some of the letters RGBPY, each once; not '" +
      printable(*text) + "'");
}

Option pad_option() { return {"pad", "", "fill in empty top rows that a board leaves out"}; }

ReadOptions chosen_reading(const Arguments& arguments, Console& console) {
  return {.pad = arguments.has("pad"),
          .target = chosen_target(arguments),
          .note = [&console](const std::string& text) { console.note("note: " + text); }};
}

std::vector<BoardFile> chosen_board_files(const Arguments& arguments, const ReadOptions& reading,
                                          Console& console) {
  std::vector<BoardFile> files = find_board_files(arguments.operands(), reading);
  if (files[0].path == "-" && ::isatty(STDIN_FILENO) == 1) {
    console.note("Type or paste boards of 12 rows. Ctrl-D ends the input.");
  }
  return files;
}

ReadProgress board_progress(Console& console) {
  return [&console](std::uint64_t boards, double share) {
    // A progress line would get in the way of someone who is typing.
    constexpr std::uint64_t kMostTyped = 1000;
    const bool is_typed = share < 0 && boards < kMostTyped && ::isatty(STDIN_FILENO) == 1;
    if (!is_typed && console.is_progress_due())
      console.show_progress(counted(boards, "board"), share);
  };
}

std::vector<Option> boards_options() {
  return {repeatable(
              {"boards", "PATH", "a board file or folder to use in place of the built-in suite"}),
          {"floating", "", "keep the floating boards of --boards"},
          pad_option()};
}

BoardSet chosen_boards(const Arguments& arguments, Console& console, std::vector<Note>& notes) {
  const ColourSet colours = chosen_colours(arguments);
  if (!colours.is_all())
    notes.push_back({"colours", "only boards in the colours " + colours.letters() + " were used"});
  if (!arguments.has("boards")) {
    if (arguments.has("floating"))
      console.note("note: --floating changes nothing: the built-in suite has no floating board");
    return {suite_in_colours(
        arguments.has("thorough") ? thorough_suite(built_in_suite()) : built_in_suite(), colours)};
  }
  if (arguments.has("thorough"))
    throw InputError("--thorough and --boards both say which boards to use; give only one");
  const ReadOptions reading = chosen_reading(arguments, console);
  BoardSet set = read_grading_boards(find_board_files(arguments.all("boards"), reading), reading,
                                     arguments.has("floating"), colours, notes);
  if (set.boards.empty())
    throw InputError("--colours " + colours.letters() + " leaves none of the boards of --boards");
  return set;
}

Option hints_option() {
  return {"hints",
          "LEVEL",
          "the most that a student is told (default: line)",
          {{"board", "a failing board"},
           {"step", "also the step in which the program goes wrong"},
           {"line", "also the line, and the known fault"},
           {"fix", "also the change that mends it"}}};
}

Hints chosen_hints(const Arguments& arguments) {
  const std::optional<std::string> name = arguments.choice("hints");
  if (!name)
    return arguments.has("repair") || arguments.has("repair-time") ? Hints::fix : Hints::line;
  return static_cast<Hints>(std::ranges::find(kHintNames, *name) - kHintNames.begin());
}

Option locale_option(const std::string& by_default) {
  return {"locale", "en|ko", "the language of what a student reads (default: " + by_default + ')',
          plain_choices({kLocaleNames.begin(), kLocaleNames.end()})};
}

Locale chosen_locale(const Arguments& arguments) {
  if (const std::optional<std::string> name = arguments.text("locale")) {
    if (const std::optional<Locale> locale = find_locale(*name)) return *locale;
    refuse_unknown("locale", *name, {kLocaleNames.begin(), kLocaleNames.end()});
  }
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const std::string value = environment_value(variable);
    if (!value.empty()) return find_locale(value).value_or(Locale::en);
  }
  return Locale::en;
}

Solver named_solver(const std::string& name, SimdTarget target) {
  if (name.starts_with(kFaultPrefix))
    return as_solver(find_named("fault", name.substr(kFaultPrefix.size()), all_faults()));
  std::vector<Solver> solvers = built_in_solvers(target);
  solvers.emplace_back().name = "fault:NAME";  // only to be listed
  return find_named("solver", name, solvers);
}

}  // namespace puyo
