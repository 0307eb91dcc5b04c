#include "diagnosis/watch/history.h"

#include <algorithm>
#include <map>

#include "engine/solvers/bfs.h"

namespace puyo {

bool State::has_moved_since(const Board& earlier) const {
  for (int cell = 0; cell < kCells; ++cell) {
    if (board[cell] != Cell::empty && board[cell] != earlier[cell]) return true;
  }
  return false;
}

History::History(const WatchLog& log, const BoardCopy& copy, const WatchedSource& source)
    : log_(&log), rules_(bfs::trace(log.board)), states_(1) {
  constexpr std::size_t kWriterAndCaller = 2;
  std::map<Address, int> cells;
  for (int cell = 0; cell < kCells; ++cell) cells[copy.addresses[cell]] = cell;
  for (const WatchLog::Write& write : log.writes) {
    State state = states_.back();
    for (const auto& [address, value] : write.values) {
      const auto cell = cells.find(address);
      if (cell == cells.end()) continue;
      const std::size_t colour =
          std::find(copy.codes.begin(), copy.codes.end(), value) - copy.codes.begin();
      state.values[cell->second] = value;
      state.board[cell->second] = colour < kColours.size() ? kColours[colour] : Cell::empty;
    }
    state.lines = source.lines_of(write.stack);
    state.lines.resize(std::min(state.lines.size(), kWriterAndCaller));
    states_.push_back(std::move(state));
  }
}

const Board& History::rules_after(std::size_t steps) const {
  return rules_.before(static_cast<int>(std::min(steps, rules_.steps.size())));
}

std::vector<std::size_t> History::cuts(Site marker) const {
  const WatchLog::Visits* visits = log_->visits_to(marker);
  if (visits == nullptr) return {};
  std::vector<std::size_t> cuts = visits->writes_before;
  if (visits->count == cuts.size()) cuts.push_back(states_.size() - 1);
  return cuts;
}

std::vector<StepStates> History::steps(Site marker) const {
  const std::vector<std::size_t> at = cuts(marker);
  std::vector<StepStates> steps;
  for (std::size_t step = 1; step < at.size(); ++step) {
    StepStates& states = steps.emplace_back(1, states_[at[step - 1]]);
    for (std::size_t next = at[step - 1] + 1; next <= at[step]; ++next) {
      if (states_[next].values != states.back().values) states.push_back(states_[next]);
    }
  }
  return steps;
}

bool History::marks_steps(Site marker) const {
  const std::vector<std::size_t> at = cuts(marker);
  for (std::size_t step = 0; step < at.size(); ++step) {
    if (states_[at[step]].board != rules_after(step)) return false;
  }
  return at.size() > rules_.steps.size();
}

bool History::ever_moves() const {
  return std::ranges::any_of(
      states_, [&](const State& state) { return state.has_moved_since(rules_.start); });
}

bool History::is_right() const {
  std::size_t reached = 0;
  for (const State& state : states_) {
    if (reached <= rules_.steps.size() && state.board == rules_after(reached)) ++reached;
  }
  return reached > rules_.steps.size() && states_.back().board == rules_.final_board();
}

}  // namespace puyo
