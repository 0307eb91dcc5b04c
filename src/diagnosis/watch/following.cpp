#include "diagnosis/watch/following.h"

#include <algorithm>
#include <utility>

#include "diagnosis/watch/first_wrong_step.h"
#include "engine/solvers/bfs.h"
#include "search/generate/recolouring.h"

namespace puyo {
namespace {

using Kind = Observation::Kind;

// A run is stopped after the visits of this many steps more than the rules take. Fewer end a hang
// sooner, and may cut off a program that is only slow.
constexpr std::uint64_t kSpareSteps = 4;
// For a practice board, which takes up to two steps.
constexpr std::uint64_t kPracticeSteps = 2 + kSpareSteps;

bool ends_by_itself(const WatchLog& log) {
  return !log.visits.empty() && log.loop.empty() && !log.outcome.exceeds_a_limit();
}

// Once the log is full, the board only seems to stand still.
bool rests_on_unlogged_writes(const std::optional<StepReading>& wrong, const WatchLog& log,
                              const WatchLog::Visits& marker) {
  if (log.writes.size() < WatchLog::kMostWrites) return false;
  if (!wrong) return true;
  const auto steps_begun = std::ranges::count_if(
      marker.writes_before, [](std::size_t writes) { return writes < WatchLog::kMostWrites; });
  return wrong->wrong_step.step >= steps_begun && wrong->observation.kind != Kind::never_ends;
}

}  // namespace

void Follower::explain_crash(Counterexample& found) {
  const WatchLog log = watched_.run(found.board, {}, watched_.ample_visits);
  watched_.source.look_up({&log, 1});
  if (log.is_in_recursion()) return add_loop(log, found);
  if (log.outcome.kind != found.outcome.kind || log.outcome.cause != found.outcome.cause) return;
  Lines lines = watched_.source.lines_of(log.last_stack);
  for (const SourcePlace& line : watched_.source.statements_at(log.last_sites)) {
    if (lines.empty() && watched_.source.says(line, {"return"}) &&
        !watched_.source.says(line, {"return 0"}))
      lines = {line};
  }
  if (lines.empty()) return;
  add_place(stopped_at(lines[0]), found.places);
  found.file = lines[0].file;
  found.observation = {Kind::crashes, lines[0].line};
}

void Follower::explain(Counterexample& found) {
  const Outcome& outcome = found.outcome;
  if (outcome.kind == Outcome::Kind::crash) return explain_crash(found);
  learn();
  const std::uint64_t budget = (kSpareSteps + found.expected) * visits_a_step_;
  const WatchLog log = outcome.exceeds_a_limit()
                           ? run_until_it_repeats(found.board, budget)
                           : run_following(found.board, std::max(budget, watched_.ample_visits));
  const bool does_the_same = outcome.exceeds_a_limit()
                                 ? !log.loop.empty()
                                 : ends_by_itself(log) && log.outcome.kind == outcome.kind &&
                                       log.outcome.answer == outcome.answer;
  if (!does_the_same) {
    found.unwatched = Unwatched::differs;
    return;
  }
  watched_.source.look_up({&log, 1});
  const auto [writer, steps] = follow(log, found);

  // A finding's lines are in one file: that of its loop, or else the one that changes the board.
  if (!steps.empty()) found.file = (writer.line > 0 ? writer : steps.back().back().line()).file;
  add_loop(log, found);
  if (found.observation && writer.file == found.file) found.observation->line = writer.line;
  for (std::size_t index = 0; structure_ && index < steps.size(); ++index)
    add_moments(steps[index], static_cast<int>(index) + 1, *structure_, found);
}

void Follower::add_loop(const WatchLog& log, Counterexample& found) const {
  const Lines loop = watched_.source.loop_of(log);
  if (loop.empty()) return;
  found.file = loop[0].file;
  found.loop = {loop.front().line, loop.back().line, log.is_in_recursion()};
  add_place({found.file, loop.front().line, loop.back().line, MistakePlace::Basis::stopped},
            found.places);
  if (!found.observation) found.observation = {Kind::never_ends};
}

void Follower::learn() {
  constexpr std::size_t kMostCopies = 8;  // as many as native/watcher.c has room for
  if (std::exchange(has_learnt_, true)) return;
  const std::vector<Board> finding = finding_boards(watched_.colours);
  if (finding.empty()) {
    obstacle_ = Unwatched::colours;
    return;
  }
  for (const Board& board : finding) {
    finding_runs_.push_back(watched_.run(board, {}, watched_.ample_visits));
    if (!ends_by_itself(finding_runs_.back())) return;
    visits_a_step_ = std::max(visits_a_step_, finding_runs_.back().all_visits());
  }
  std::vector<BoardCopy> copies = find_board_copies(finding_runs_);
  obstacle_ = copies.empty() ? Unwatched::no_board : Unwatched::no_steps;
  copies.resize(std::min(copies.size(), kMostCopies));
  std::vector<Address> addresses;
  for (const BoardCopy& copy : copies)
    addresses.insert(addresses.end(), copy.addresses.begin(), copy.addresses.end());
  for (WatchLog& run : finding_runs_) run.writes.clear();
  if (addresses.empty()) return;
  for (const Board& board : in_colours(practice_boards(), watched_.colours)) {
    WatchLog run = watched_.run(board, addresses, kPracticeSteps * visits_a_step_);
    if (ends_by_itself(run)) practice_runs_.push_back(std::move(run));
  }
  if (practice_runs_.empty()) return;
  watched_.source.look_up(practice_runs_);
  watched_.source.look_up(finding_runs_);
  structure_ = learn_step_structure(practice_runs_, finding_runs_.back(), copies, watched_.source);
}

WatchLog Follower::run_following(const Board& board, std::uint64_t budget) const {
  std::vector<Address> addresses;
  if (structure_)
    addresses.assign(structure_->copy.addresses.begin(), structure_->copy.addresses.end());
  return watched_.run(board, addresses, budget);
}

// Slow work that would end looks like a loop too, but not like the same one four times later.
WatchLog Follower::run_until_it_repeats(const Board& board, std::uint64_t budget) const {
  constexpr std::uint64_t kLater = 4;
  std::vector<Site> loop;
  for (budget = std::min(budget, watched_.ample_visits / kLater); budget <= watched_.ample_visits;
       budget *= kLater) {
    WatchLog log = run_following(board, budget);
    std::ranges::sort(log.loop);
    if (log.loop.empty() || log.loop == loop) return log;
    loop = log.loop;
  }
  return {};
}

std::vector<StepStates> Follower::steps_of(const WatchLog& log,
                                           const StepStructure& structure) const {
  return History(log, structure.copy, watched_.source).steps(structure.step_marker);
}

bool Follower::erases_stale_cells(const Board& before, const StepStructure& structure) {
  const Trace rules = bfs::trace(covered(before, watched_.colours));
  const WatchLog log = run_following(rules.start, kPracticeSteps * visits_a_step_);
  const std::vector<StepStates> steps = steps_of(log, structure);
  return steps.size() > 1 && !rules.steps.empty() &&
         steps[0].back().board != rules.steps[0].fallen &&
         read_wrong_step(steps[0], rules.steps[0], structure).observation.kind ==
             Kind::falls_too_early;
}

Follower::Followed Follower::follow(const WatchLog& log, Counterexample& found) {
  const auto unwatched = [&](Unwatched why) {
    if (log.loop.empty()) found.unwatched = why;
    return Followed{};
  };
  if (!structure_) return unwatched(obstacle_);
  StepStructure& structure = *structure_;
  std::vector<StepStates> steps = steps_of(log, structure);
  if (steps.empty() || steps[0][0].board != found.board) return unwatched(Unwatched::no_steps);
  const WatchLog::Visits& marker = *log.visits_to(structure.step_marker);
  std::optional<StepReading> wrong = first_wrong_step(
      steps, found.rules, structure, !log.loop.empty(), marker.count == steps.size());
  if (rests_on_unlogged_writes(wrong, log, marker)) return unwatched(Unwatched::no_steps);
  if (wrong && wrong->may_be_stale && erases_stale_cells(wrong->wrong_step.before, structure)) {
    structure.erases_stale_cells = true;
    wrong = first_wrong_step(steps, found.rules, structure, false, false);
  }
  if (!wrong && found.outcome.kind != Outcome::Kind::answer) return {};
  found.watched = true;
  steps.resize(std::min<std::size_t>(steps.size(), kStepLimit));
  for (const StepStates& states : steps)
    has_seen_a_fall_ = has_seen_a_fall_ || first_move(states) < states.size();
  for (WrongPart& part : wrong_parts_) {
    if (has_seen_a_fall_ && part.name == "never-falls") part.name = "fall";
  }
  if (!wrong) {
    found.observation = {Kind::miscounts};
    blame("count", counting_lines(log));
    return {{}, steps};
  }
  found.wrong_step = wrong->wrong_step;
  found.observation = wrong->observation;
  blame_parts(*wrong, steps.back());
  return {wrong->writer, steps};
}

void Follower::blame(std::string_view part, const Lines& lines) {
  if (!structure_ || std::ranges::count(wrong_parts_, part, &WrongPart::name) > 0) return;
  const Lines marker = watched_.source.lines_of({structure_->step_marker});
  wrong_parts_.push_back({part, lines, marker.empty() ? SourcePlace{} : marker[0]});
}

// `states` are those of the last step that it took.
void Follower::blame_parts(const StepReading& wrong, const StepStates& states) {
  if (!structure_ || wrong.observation.kind == Kind::never_ends) return;
  Lines popping = searching_lines();
  popping.insert(popping.end(), structure_->erasing_lines.begin(), structure_->erasing_lines.end());
  Lines falling = structure_->falling_lines;
  const std::size_t fall = start_of_fall(states, *structure_);
  for (std::size_t at = 1; at < states.size(); ++at) {
    Lines& lines = at < fall ? popping : falling;
    lines.insert(lines.end(), states[at].lines.begin(), states[at].lines.end());
  }
  switch (wrong.observation.kind) {
    case Kind::erases_too_much:
    case Kind::erases_part_of_a_group:
    case Kind::leaves_a_group:
      // The lines that move puyos then erase them too.
      if (!structure_->has_erasers()) blame("fall", falling);
      blame("pop", popping);
      // It may have left its loop without looking.
      if (states.size() == 1 && wrong.wrong_step.step > 1) blame("steps", {});
      return;
    case Kind::stops_early: return blame("steps", {});
    case Kind::falls_too_early:
      // The fall itself may be right, and called too soon.
      if (const std::size_t moved = first_move(states); moved < states.size())
        falling.insert(falling.begin(), states[moved].lines.rbegin(), states[moved].lines.rend());
      break;
    default: break;
  }
  const bool never_falls =
      wrong.observation.kind == Kind::leaves_a_gap && falling.empty() && !has_seen_a_fall_;
  blame(never_falls ? "never-falls" : "fall", falling);
}

// A search takes a neighbour in only where two are alike, which on the first board none are.
Lines Follower::searching_lines() const {
  Lines lines = watched_.source.lines_of(finding_runs_.back().visited());
  for (const SourcePlace& line : watched_.source.lines_of(finding_runs_.front().visited()))
    std::erase(lines, line);
  return lines;
}

// Lines that add, as often as the answer that it gave in every run, give or take a fixed number.
Lines Follower::counting_lines(const WatchLog& failing) const {
  std::vector<Site> sites;
  const auto excess = [](const WatchLog& run, Site site) {
    const WatchLog::Visits* visits = run.visits_to(site);
    return (visits == nullptr ? 0 : visits->count) - static_cast<std::uint64_t>(run.outcome.answer);
  };
  for (const Site site : watched_.source.known_sites()) {
    const auto adds_alike = [&](const WatchLog& run) {
      return excess(run, site) == excess(failing, site);
    };
    if (std::ranges::all_of(practice_runs_, adds_alike)) sites.push_back(site);
  }
  Lines lines = watched_.source.statements_at(sites);
  std::erase_if(lines, [&](const SourcePlace& line) {
    return !watched_.source.says(line, {"++", "+=", "+ 1", "+1"}) ||
           watched_.source.says(line, {"for"});
  });
  return lines;
}

}  // namespace puyo
