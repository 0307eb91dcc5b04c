#include "diagnosis/watch/step_structure.h"

#include <algorithm>
#include <utility>

namespace puyo {
namespace {

// How well a site marks the steps. What stands first counts most.
struct Fit {
  int boards = 0;           // on which it marks every step of the rules
  int like_the_rules = 0;   // it is also visited for the last, idle step, and no more
  std::size_t changes = 0;  // of the board's copy, in the steps that it marks
  auto operator<=>(const Fit&) const = default;
};

std::optional<Fit> fit_of(Site site, const std::vector<History>& histories) {
  Fit fit;
  bool saw_a_pop = false;
  for (const History& history : histories) {
    const int chains = history.rules().chains();
    const WatchLog::Visits* visits = history.log().visits_to(site);
    const auto count = static_cast<std::int64_t>(visits == nullptr ? 0 : visits->count);
    if (history.marks_steps(site)) {
      ++fit.boards;
      fit.like_the_rules += count == chains + 1 ? 2 : static_cast<int>(count > chains);
      saw_a_pop = saw_a_pop || chains > 0;
    } else if (history.log().outcome.answer == chains &&
               (history.is_right() || (chains > 1 && !history.ever_moves()))) {
      // It cannot have counted a second step on a board that did not fall.
      return std::nullopt;
    }
  }
  return saw_a_pop ? std::optional(fit) : std::nullopt;
}

std::optional<std::pair<Site, Fit>> find_step_marker(const std::vector<History>& histories,
                                                     const WatchLog& idle,
                                                     const WatchedSource& source) {
  constexpr std::uint64_t kMostIdleVisits = 2;  // a loop's test runs before and after its one turn
  std::optional<std::pair<Site, Fit>> best;
  for (const WatchLog::Visits& visits : histories[0].log().visits) {
    // A site that is visited for each group or cell can look like a marker on simple boards.
    const WatchLog::Visits* when_idle = idle.visits_to(visits.site);
    if (when_idle == nullptr || when_idle->count > kMostIdleVisits ||
        source.lines_of({visits.site}).empty())
      continue;
    const std::optional<Fit> fit = fit_of(visits.site, histories);
    if (fit && (!best || *fit > best->second)) best = {visits.site, *fit};
  }
  return best;
}

void add_lines(std::span<const State> states, Lines& lines, std::set<SourcePlace>& writers) {
  for (const State& state : states) {
    const bool is_new = writers.insert(state.line()).second;
    if (is_new && state.line().line > 0)
      lines.insert(lines.begin() + std::min(writers.size() - 1, lines.size()), state.line());
    for (const SourcePlace& line : state.lines) {
      if (std::ranges::count(lines, line) == 0) lines.push_back(line);
    }
  }
}

void learn_step(const StepStates& states, const Step& rule, StepStructure& structure) {
  const std::size_t moved = first_move(states);
  const auto popped = std::find_if(states.begin() + 1, states.begin() + moved,
                                   [&](const State& state) { return state.board == rule.popped; });
  if (popped == states.begin() + moved) {
    const bool has_several =
        count_puyos(states[0].board) - count_puyos(rule.popped) >= 2 * kGroupToPop;
    structure.falls =
        std::min(structure.falls, has_several ? StepStructure::Falls::after_each_group
                                              : StepStructure::Falls::after_each_cell);
    if (!has_several)
      add_lines(std::span(states).subspan(1), structure.falling_lines, structure.movers);
  } else {
    add_lines({states.begin() + 1, popped + 1}, structure.erasing_lines, structure.erasers);
    // A search may go on blanking small groups, and putting them back.
    const auto falling = std::find_if(popped + 1, states.begin() + moved, [&](const State& state) {
      return !structure.erasers.contains(state.line());
    });
    add_lines({falling, states.end()}, structure.falling_lines, structure.movers);
  }
}

std::optional<std::pair<StepStructure, Fit>> structure_with(const BoardCopy& copy,
                                                            const std::vector<WatchLog>& runs,
                                                            const WatchLog& idle,
                                                            const WatchedSource& source) {
  std::vector<History> histories;
  histories.reserve(runs.size());
  for (const WatchLog& run : runs) histories.emplace_back(run, copy, source);
  const auto found = find_step_marker(histories, idle, source);
  if (!found) return std::nullopt;
  auto [marker, fit] = *found;
  StepStructure structure;
  structure.copy = copy;
  structure.step_marker = marker;
  std::vector<std::pair<StepStates, Step>> examples;
  for (const History& history : histories) {
    if (!history.marks_steps(marker)) continue;
    const std::vector<StepStates> steps = history.steps(marker);
    for (std::size_t step = 0; step < steps.size(); ++step) {
      const State& start = steps[step][0];
      for (int cell = 0; cell < kCells; ++cell) {
        if (start.board[cell] == Cell::empty) structure.empty_values.insert(start.values[cell]);
      }
      if (step >= history.rules().steps.size()) continue;
      fit.changes += steps[step].size();
      examples.emplace_back(steps[step], history.rules().steps[step]);
    }
  }
  // Twice, since what is a fall is known only once all that erases is.
  for (int turn = 0; turn < 2; ++turn) {
    structure.movers.clear();
    structure.falling_lines.clear();
    for (const auto& [states, rule] : examples) learn_step(states, rule, structure);
  }
  for (const SourcePlace& line : structure.erasers) {
    if (structure.movers.contains(line)) structure.falls = StepStructure::Falls::after_each_cell;
  }
  return std::pair(structure, fit);
}

}  // namespace

std::vector<Board> practice_boards() {
  std::vector<Board> boards;
  // clang-format off
  for (const char* rows : {
           "RRRRG.",                                // nothing falls
           "G.B..." "RRRRY.",                       // one fall
           ".B...." ".GGG.." "GRRRRY",              // two steps
           "B...Y." "RR.GG." "RR.GGP",              // two groups at once
           "Y....." "RRRR.." "GRBRB." "GBGBGY",     // off the floor
           "..Y..." "RRRRRR" "GBRBGB",              // a larger group
       }) {
    // clang-format on
    boards.push_back(board_from_letters(rows).value_or(Board{}));
  }
  return boards;
}

std::optional<StepStructure> learn_step_structure(const std::vector<WatchLog>& runs,
                                                  const WatchLog& idle,
                                                  const std::vector<BoardCopy>& copies,
                                                  const WatchedSource& source) {
  std::optional<std::pair<StepStructure, Fit>> best;
  for (const BoardCopy& copy : copies) {
    const auto learnt = structure_with(copy, runs, idle, source);
    if (learnt && (!best || learnt->second > best->second)) best = learnt;
  }
  return best ? std::optional(best->first) : std::nullopt;
}

std::size_t first_move(const StepStates& states) {
  const auto has_moved = [&](const State& state) { return state.has_moved_since(states[0].board); };
  return std::ranges::find_if(states, has_moved) - states.begin();
}

}  // namespace puyo
