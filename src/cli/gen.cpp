#include <fmt/format.h>

#include "base/text/errors.h"
#include "base/text/wording.h"
#include "cli/shared_options.h"
#include "pipeline/generation.h"

namespace puyo {
namespace {

std::optional<ColourSet> given_colours(const Arguments& arguments) {
  return arguments.has("colours") ? std::optional(chosen_colours(arguments)) : std::nullopt;
}

Recipe chosen_recipe(const Arguments& arguments) {
  Recipe recipe{given_colours(arguments), arguments.number("height", 0, kRows),
                arguments.number("chains", 0, kMaxChains)};
  if (const auto word = arguments.choice("leftovers"))
    recipe.leftovers = word == "yes" ? Leftovers::some : Leftovers::none;
  return recipe;
}

auto printing_to(Console& console, std::optional<std::uint64_t> count) {
  return [&console, count](std::string_view text, std::uint64_t boards) {
    console.print(text);
    if (console.prints_to_terminal() || !console.is_progress_due()) return;
    console.show_progress(counted(boards, "board"),
                          count ? static_cast<double>(boards) / static_cast<double>(*count) : -1);
  };
}

void print_every_board(const Arguments& arguments, int most_puyos, Console& console) {
  for (const char* option : {"count", "seed", "profile", "chains", "leftovers", "height"}) {
    if (arguments.has(option))
      throw InputError(fmt::format("--{} does not go with --every", option));
  }
  write_every_board(most_puyos, given_colours(arguments).value_or(ColourSet::first(2)),
                    arguments.has("answers"), printing_to(console, std::nullopt));
}

ExitCode run_gen(const Arguments& arguments, Console& console) {
  if (const std::optional<int> most_puyos = arguments.number("every", 0, kCells)) {
    print_every_board(arguments, *most_puyos, console);
    return ExitCode::ok;
  }
  const Recipe recipe = chosen_recipe(arguments);
  const std::string profile =
      arguments.text("profile").value_or(std::string(default_profile(recipe)));
  const GenerationPlan plan{find_named("profile", profile, all_profiles()), recipe,
                            chosen_seed(arguments),
                            arguments.number("count", 0, kMostGenerated).value_or(1)};
  require_possible(plan, "--");
  generate_text(plan, arguments.has("answers"), printing_to(console, plan.count));
  return ExitCode::ok;
}

}  // namespace

Command gen_command() {
  return {
      .name = "gen",
      .operands = "",
      .summary = "generate boards",
      .description =
          "Prints boards of 12 lines each, one after another. They are settled unless the "
          "profile is floating.",
      .examples = {{"gen --profile mixed --count 1000 > boards.txt",
                    "boards that reach every corner of the rules"},
                   {"gen --chains 18 --answers", "a longest chain, and its answer"},
                   {"gen --every 7 > small.txt",
                    "all 70,785 boards of up to 7 puyos in two colours"}},
      .options = {{"count", "N", "how many boards (default: 1)"},
                  seed_option(),
                  {"profile", "NAME",
                   "what kind of boards (default: random, or chains with --chains or --leftovers)",
                   choices_of(all_profiles())},
                  {"chains", "K", "exactly K steps, 0 to 18; no two boards are alike"},
                  {"leftovers", "yes|no", "whether a chain leaves puyos (default: either)",
                   plain_choices({"yes", "no"})},
                  {"every", "N",
                   "every settled board of at most N puyos, fewest first, once up to recolouring; "
                   "in 2 colours by default"},
                  colours_option(),
                  {"height", "H", "column heights uniform in 0 to H, for random"},
                  {"answers", "", "follow each board with 'answer: N'"},
                  jobs_option()},
      .run = run_gen,
  };
}

}  // namespace puyo
