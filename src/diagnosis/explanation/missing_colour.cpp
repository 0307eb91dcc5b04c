#include "diagnosis/explanation/missing_colour.h"

#include <algorithm>
#include <set>

#include "base/text/wording.h"
#include "diagnosis/explanation/repairing.h"
#include "engine/reading/suite.h"
#include "search/choosing/suites.h"
#include "search/generate/edits.h"
#include "search/generate/recolouring.h"

namespace puyo {
namespace {

bool passes_all(const Runners& runners, std::span<const Board> boards) {
  return run_boards(runners.all[0], runners.budget.for_warm_runner(), boards, {.failures = 1})
             .passed() == boards.size();
}

// A fault that is merely rare passes the suite in any colours.
bool fails_often(const Runners& runners) {
  // A missing colour shows on most boards, so one in thirty of the first few is a low bar.
  constexpr std::size_t kBoards = 300;
  constexpr std::size_t kOften = 10;
  const std::vector<Board> suite = built_in_suite();
  const std::vector<Board> boards = in_colours(std::span(suite).first(kBoards), runners.colours);
  return run_boards(runners.all[0], runners.budget.for_warm_runner(), boards, {kOften, kOften})
             .failures.size() == kOften;
}

}  // namespace

std::optional<Note> find_missing_colour(const Trial& trial) {
  const ColourSet& colours = trial.runners.colours;
  if (colours.size() < kAllColours - 1) return std::nullopt;
  const std::vector<Board> failed = failed_boards(trial);
  const bool takes_them_all = std::ranges::all_of(
      failed, [&](const Board& board) { return count_colours(board) == colours.size(); });
  // Where any would do, purple is the one that engines leave out.
  for (const Cell colour : {Cell::purple, Cell::yellow, Cell::blue, Cell::green, Cell::red}) {
    const ColourSet rest = colours.without(colour);
    const auto lacks_it = [&](const Board& board) { return rest.allows(board); };
    if (!colours.has(colour) || std::ranges::any_of(failed, lacks_it)) continue;
    const std::vector<Board> alike = in_colours(failed, rest);
    if (!passes_all(trial.runners, alike)) continue;
    if (!fails_often(trial.runners)) break;
    const std::vector<Board> suite = suite_in_colours(built_in_suite(), rest);
    if (!passes_all(trial.runners, suite)) continue;
    std::set<Board> tried(suite.begin(), suite.end());
    tried.insert(alike.begin(), alike.end());
    const std::string letter(1, static_cast<char>(colour));
    const std::initializer_list<MessageArgument> arguments{
        {"colour", letter}, {"colours", colours.letters()}, {"count", with_commas(tried.size())}};
    return Note{
        "missing-colour",
        takes_them_all ? phrase("missing-colour-any", arguments)
                       : phrase("missing-colour", arguments),
        "If it is not meant to have " + letter + ", give --colours " + rest.letters() + '.'};
  }
  return std::nullopt;
}

}  // namespace puyo
