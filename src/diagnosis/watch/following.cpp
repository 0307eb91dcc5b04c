#include "diagnosis/watch/following.h"

#include <algorithm>
#include <utility>

#include "base/text/ascii.h"
#include "diagnosis/watch/first_wrong_step.h"
#include "engine/solvers/bfs.h"

namespace puyo {
namespace {

using Kind = Observation::Kind;

bool ends_by_itself(const WatchLog& log) {
  return !log.visits.empty() && log.loop.empty() && !log.outcome.exceeds_a_limit();
}

}  // namespace

void add_places(const std::string& file, const std::vector<int>& lines, Counterexample& found) {
  constexpr std::size_t kMostPlaces = 5;
  for (const int line : lines) {
    const SourcePlace place{file, line};
    if (line > 0 && found.places.size() < kMostPlaces &&
        std::count(found.places.begin(), found.places.end(), place) == 0)
      found.places.push_back(place);
  }
}

void Follower::explain(Counterexample& found) {
  const Outcome& outcome = found.outcome;
  if (outcome.kind == Outcome::Kind::crash) {
    const WatchLog log = watched_.run(found.board, {}, watched_.ample_visits);
    if (log.outcome.kind != outcome.kind || log.outcome.cause != outcome.cause) return;
    look_up_lines({&log, 1});
    std::vector<int> lines = lines_of(log.last_stack);
    for (const int line : statements_at(log.last_sites)) {
      if (lines.empty() && says(line, {"return"}) && !says(line, {"return 0"})) lines = {line};
    }
    add_places(watched_.file, lines, found);
    if (!lines.empty()) found.observation = {Kind::crashes, lines[0]};
    return;
  }
  learn();
  const std::uint64_t budget = (4 + found.expected) * visits_a_step_;
  const WatchLog log = outcome.exceeds_a_limit()
                           ? run_until_it_repeats(found.board, budget)
                           : run_following(found.board, std::max(budget, watched_.ample_visits));
  const bool does_the_same = outcome.exceeds_a_limit()
                                 ? !log.loop.empty()
                                 : ends_by_itself(log) && log.outcome.kind == outcome.kind &&
                                       log.outcome.answer == outcome.answer;
  if (!does_the_same) return;
  look_up_lines({&log, 1});
  std::vector<int> lines;
  follow(log, found, lines);
  found.loop = loop_of(log);
  if (found.loop) {
    lines.insert(lines.begin() + std::min<std::size_t>(lines.size(), 4), found.loop->first_line);
    if (!found.observation) found.observation = {Kind::never_ends};
  }
  add_places(watched_.file, lines, found);
}

void Follower::learn() {
  constexpr std::size_t kMostCopies = 8;
  if (std::exchange(has_learnt_, true)) return;
  for (const Board& board : finding_boards()) {
    finding_runs_.push_back(watched_.run(board, {}, watched_.ample_visits));
    if (!ends_by_itself(finding_runs_.back())) return;
    visits_a_step_ = std::max(visits_a_step_, finding_runs_.back().all_visits());
  }
  std::vector<BoardCopy> copies = find_board_copies(finding_runs_);
  copies.resize(std::min(copies.size(), kMostCopies));
  std::vector<Address> addresses;
  for (const BoardCopy& copy : copies)
    addresses.insert(addresses.end(), copy.addresses.begin(), copy.addresses.end());
  for (WatchLog& run : finding_runs_) run.writes.clear();
  for (const Board& board : addresses.empty() ? std::vector<Board>{} : practice_boards()) {
    WatchLog run = watched_.run(board, addresses, 6 * visits_a_step_);
    if (ends_by_itself(run)) practice_runs_.push_back(std::move(run));
  }
  if (practice_runs_.empty()) return;
  look_up_lines(practice_runs_);
  structure_ =
      learn_step_structure(practice_runs_, copies, [&](const auto& sites) { return lines_of(sites); });
}

WatchLog Follower::run_following(const Board& board, std::uint64_t budget) const {
  std::vector<Address> addresses;
  if (structure_) addresses.assign(structure_->copy.addresses.begin(), structure_->copy.addresses.end());
  return watched_.run(board, addresses, budget);
}

// Slow work that would end looks like a loop too, but not like the same one four times later.
WatchLog Follower::run_until_it_repeats(const Board& board, std::uint64_t budget) const {
  std::vector<Site> loop;
  for (budget = std::min(budget, watched_.ample_visits / 4); budget <= watched_.ample_visits;
       budget *= 4) {
    WatchLog log = run_following(board, budget);
    std::sort(log.loop.begin(), log.loop.end());
    if (log.loop.empty() || log.loop == loop) return log;
    loop = log.loop;
  }
  return {};
}

std::vector<StepStates> Follower::steps_of(const WatchLog& log, const StepStructure& structure) const {
  return History(log, structure.copy, [&](const auto& sites) { return lines_of(sites); })
      .steps(structure.step_marker);
}

bool Follower::erases_stale_cells(const Board& before, const StepStructure& structure) {
  const Trace rules = bfs::trace(covered(before));
  const WatchLog log = run_following(rules.start, 6 * visits_a_step_);
  const std::vector<StepStates> steps = steps_of(log, structure);
  return steps.size() > 1 && !rules.steps.empty() &&
         steps[0].back().board != rules.steps[0].fallen &&
         read_wrong_step(steps[0], rules.steps[0], structure).observation.kind ==
             Kind::falls_too_early;
}

void Follower::follow(const WatchLog& log, Counterexample& found, std::vector<int>& lines) {
  if (!structure_) return;
  StepStructure& structure = *structure_;
  std::vector<StepStates> steps = steps_of(log, structure);
  if (steps.empty() || steps[0][0].board != found.board) return;
  const bool is_last_open = log.visits_to(structure.step_marker)->count == steps.size();
  std::optional<StepReading> wrong =
      first_wrong_step(steps, found.rules, structure, !log.loop.empty(), is_last_open);
  if (wrong && wrong->may_be_stale && erases_stale_cells(wrong->wrong_step.before, structure)) {
    structure.erases_stale_cells = true;
    wrong = first_wrong_step(steps, found.rules, structure, false, false);
  }
  if (!wrong && found.outcome.kind != Outcome::Kind::answer) return;
  found.watched = true;
  for (std::size_t index = 0; index < std::min<std::size_t>(steps.size(), kStepLimit); ++index)
    add_moments(steps[index], static_cast<int>(index) + 1, structure, found.moments);
  const std::vector<int> marker = lines_of({structure.step_marker});
  if (!wrong) {
    found.observation = {Kind::miscounts};
    lines = counting_lines(log);
    return;
  }
  found.wrong_step = wrong->wrong_step;
  found.observation = wrong->observation;
  lines = wrong->lines;
  if (wrong->blames_search) {
    // A group that is left whole was more likely never looked at.
    const std::vector<int> search = searching_lines();
    const std::size_t at = wrong->observation.kind == Kind::leaves_a_group ? 2 : 0;
    lines.insert(lines.begin() + std::min(at, lines.size()), search.begin(), search.end());
  }
  // It may have left its loop without looking.
  if (wrong->wrong_step.step > 1 && wrong->observation.kind == Kind::leaves_a_group &&
      steps.back().size() == 1)
    lines.insert(lines.begin() + std::min<std::size_t>(2, lines.size()), marker.begin(),
                 marker.end());
  if (lines.empty() && !log.loop.empty()) return;
  if (lines.empty())
    lines = wrong->observation.kind == Kind::stops_early ? marker : structure.erasing_lines;
}

void Follower::look_up_lines(std::span<const WatchLog> logs) {
  std::vector<Site> unknown;
  const auto want = [&](const std::vector<Site>& sites) {
    for (const Site site : sites) {
      if (lines_.emplace(site, 0).second) unknown.push_back(site);
    }
  };
  for (const auto& some : {logs, std::span<const WatchLog>(finding_runs_)}) {
    for (const WatchLog& log : some) {
      want(log.last_stack);
      for (const WatchLog::Write& write : log.writes) want(write.stack);
      for (const WatchLog::Visits& visits : log.visits) want({visits.site});
    }
  }
  const std::vector<int> lines = watched_.lines_of(unknown);
  for (std::size_t at = 0; at < unknown.size(); ++at)
    lines_[unknown[at]] = std::cmp_less_equal(lines[at], watched_.code.size()) ? lines[at] : 0;
}

std::vector<int> Follower::lines_of(const std::vector<Site>& sites) const {
  std::vector<int> lines;
  for (const Site site : sites) {
    const auto line = lines_.find(site);
    if (line != lines_.end() && line->second > 0 &&
        std::count(lines.begin(), lines.end(), line->second) == 0)
      lines.push_back(line->second);
  }
  return lines;
}

bool Follower::says(int line, std::initializer_list<std::string_view> words) const {
  return std::any_of(words.begin(), words.end(),
                     [&](auto word) { return contains(watched_.code[line - 1], word); });
}

// A compiler's block is known by its first line alone, so those that follow are added.
std::vector<int> Follower::statements_at(const std::vector<Site>& sites) const {
  std::vector<int> lines;
  for (int line : lines_of(sites)) {
    do {
      lines.push_back(line++);
    } while (trimmed(watched_.code[line - 2]).ends_with(';') &&
             std::cmp_less_equal(line, watched_.code.size()) &&
             !says(line, {"{", "}", "if", "else", "for", "while"}));
  }
  return lines;
}

std::optional<Loop> Follower::loop_of(const WatchLog& log) const {
  const std::vector<int> lines = lines_of(log.loop);
  if (lines.empty()) return std::nullopt;
  Loop loop{*std::min_element(lines.begin(), lines.end()),
            *std::max_element(lines.begin(), lines.end())};
  // The head of an endless loop has no code of its own.
  for (int line = loop.first_line - 1; line > 0 && line >= loop.first_line - 8; --line) {
    std::string text = watched_.code[line - 1];
    std::erase_if(text, [](char c) { return contains(" \t\r{", c); });
    if (text == "while(1)" || text == "while(true)" || text == "for(;;)" || text == "do")
      loop.first_line = line;
    if (!text.empty()) break;
  }
  return loop;
}

// A search takes a neighbour in only where two are alike, which on the first board none are.
std::vector<int> Follower::searching_lines() const {
  std::vector<Site> alone, joined;
  for (const WatchLog::Visits& visits : finding_runs_.front().visits) alone.push_back(visits.site);
  for (const WatchLog::Visits& visits : finding_runs_.back().visits) joined.push_back(visits.site);
  std::vector<int> lines = lines_of(joined);
  for (const int line : lines_of(alone)) std::erase(lines, line);
  lines.resize(std::min<std::size_t>(lines.size(), 2));
  return lines;
}

// Lines that add, as often as the answer that it gave in every run, give or take a fixed number.
std::vector<int> Follower::counting_lines(const WatchLog& failing) const {
  std::vector<Site> sites;
  const auto excess = [](const WatchLog& run, Site site) {
    const WatchLog::Visits* visits = run.visits_to(site);
    return (visits == nullptr ? 0 : visits->count) - static_cast<std::uint64_t>(run.outcome.answer);
  };
  for (const WatchLog::Visits& visits : practice_runs_[0].visits) {
    if (std::all_of(practice_runs_.begin(), practice_runs_.end(), [&](const WatchLog& run) {
          return excess(run, visits.site) == excess(failing, visits.site);
        }))
      sites.push_back(visits.site);
  }
  std::vector<int> lines = statements_at(sites);
  std::erase_if(lines, [&](int line) {
    return !says(line, {"++", "+=", "+ 1", "+1"}) || says(line, {"for"});
  });
  return lines;
}

}  // namespace puyo
