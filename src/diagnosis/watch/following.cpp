#include "diagnosis/watch/following.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "base/text/ascii.h"
#include "diagnosis/watch/first_wrong_step.h"
#include "engine/solvers/bfs.h"
#include "search/generate/recolouring.h"

namespace puyo {
namespace {

using Kind = Observation::Kind;

bool ends_by_itself(const WatchLog& log) {
  return !log.visits.empty() && log.loop.empty() && !log.outcome.exceeds_a_limit();
}

}  // namespace

void Follower::explain_crash(Counterexample& found) {
  const WatchLog log = watched_.run(found.board, {}, watched_.ample_visits);
  look_up_lines({&log, 1});
  if (log.is_in_recursion()) return add_loop(log, found);
  if (log.outcome.kind != found.outcome.kind || log.outcome.cause != found.outcome.cause) return;
  Lines lines = lines_of(log.last_stack);
  for (const SourcePlace& line : statements_at(log.last_sites)) {
    if (lines.empty() && says(line, {"return"}) && !says(line, {"return 0"})) lines = {line};
  }
  if (lines.empty()) return;
  add_place(stopped_at(lines[0]), found.places);
  found.file = lines[0].file;
  found.observation = {Kind::crashes, lines[0].line};
}

void Follower::explain(Counterexample& found) {
  const Outcome& outcome = found.outcome;
  if (outcome.kind == Outcome::Kind::crash) {
    explain_crash(found);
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
  if (!does_the_same) {
    found.unwatched = Unwatched::differs;
    return;
  }
  look_up_lines({&log, 1});
  const auto [writer, steps] = follow(log, found);

  // A finding's lines are in one file: that of its loop, or else the one that changes the board.
  if (!steps.empty()) found.file = (writer.line > 0 ? writer : steps.back().back().line()).file;
  add_loop(log, found);
  if (found.observation && writer.file == found.file) found.observation->line = writer.line;
  for (std::size_t index = 0; structure_ && index < steps.size(); ++index)
    add_moments(steps[index], static_cast<int>(index) + 1, *structure_, found);
}

void Follower::add_loop(const WatchLog& log, Counterexample& found) const {
  const Lines loop = loop_of(log);
  if (loop.empty()) return;
  found.file = loop[0].file;
  found.loop = {loop.front().line, loop.back().line, log.is_in_recursion()};
  add_place({found.file, loop.front().line, loop.back().line, MistakePlace::Basis::stopped},
            found.places);
  if (!found.observation) found.observation = {Kind::never_ends};
}

void Follower::learn() {
  constexpr std::size_t kMostCopies = 8;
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
    WatchLog run = watched_.run(board, addresses, 6 * visits_a_step_);
    if (ends_by_itself(run)) practice_runs_.push_back(std::move(run));
  }
  if (practice_runs_.empty()) return;
  look_up_lines(practice_runs_);
  structure_ = learn_step_structure(practice_runs_, finding_runs_.back(), copies,
                                    [&](const auto& sites) { return lines_of(sites); });
}

WatchLog Follower::run_following(const Board& board, std::uint64_t budget) const {
  std::vector<Address> addresses;
  if (structure_)
    addresses.assign(structure_->copy.addresses.begin(), structure_->copy.addresses.end());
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

std::vector<StepStates> Follower::steps_of(const WatchLog& log,
                                           const StepStructure& structure) const {
  return History(log, structure.copy, [&](const auto& sites) { return lines_of(sites); })
      .steps(structure.step_marker);
}

bool Follower::erases_stale_cells(const Board& before, const StepStructure& structure) {
  const Trace rules = bfs::trace(covered(before, watched_.colours));
  const WatchLog log = run_following(rules.start, 6 * visits_a_step_);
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
  const bool is_last_open = log.visits_to(structure.step_marker)->count == steps.size();
  std::optional<StepReading> wrong =
      first_wrong_step(steps, found.rules, structure, !log.loop.empty(), is_last_open);
  if (wrong && wrong->may_be_stale && erases_stale_cells(wrong->wrong_step.before, structure)) {
    structure.erases_stale_cells = true;
    wrong = first_wrong_step(steps, found.rules, structure, false, false);
  }
  if (!wrong && found.outcome.kind != Outcome::Kind::answer) return {};
  found.watched = true;
  steps.resize(std::min<std::size_t>(steps.size(), kStepLimit));
  for (const StepStates& states : steps)
    has_seen_a_fall_ = has_seen_a_fall_ || first_move(states) < states.size();
  if (has_seen_a_fall_) {
    for (WrongPart& part : wrong_parts_)
      part.name = part.name == "never-falls" ? "fall" : part.name;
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
  const Lines marker = lines_of({structure_->step_marker});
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

void Follower::look_up_lines(std::span<const WatchLog> logs) {
  std::vector<Site> unknown;
  const auto want = [&](const std::vector<Site>& sites) {
    for (const Site site : sites) {
      if (lines_.try_emplace(site).second) unknown.push_back(site);
    }
  };
  for (const auto& some : {logs, std::span<const WatchLog>(finding_runs_)}) {
    for (const WatchLog& log : some) {
      want(log.last_stack);
      for (const WatchLog::Write& write : log.writes) want(write.stack);
      for (const WatchLog::Visits& visits : log.visits) want({visits.site});
    }
  }
  const Lines lines = watched_.lines_of(unknown);
  for (std::size_t at = 0; at < unknown.size(); ++at) {
    const auto code = watched_.code.find(lines[at].file);
    if (code != watched_.code.end() && std::cmp_less_equal(lines[at].line, code->second.size()))
      lines_[unknown[at]] = lines[at];
  }
}

Lines Follower::lines_of(const std::vector<Site>& sites) const {
  Lines lines;
  for (const Site site : sites) {
    const auto line = lines_.find(site);
    if (line != lines_.end() && line->second.line > 0 &&
        std::count(lines.begin(), lines.end(), line->second) == 0)
      lines.push_back(line->second);
  }
  return lines;
}

std::string_view Follower::text_of(const SourcePlace& line) const {
  return watched_.code.at(line.file).at(line.line - 1);
}

bool Follower::says(const SourcePlace& line, std::initializer_list<std::string_view> words) const {
  return std::ranges::any_of(words, [&](auto word) { return contains(text_of(line), word); });
}

// A compiler's block is known by its first line alone, so those that follow are added.
Lines Follower::statements_at(const std::vector<Site>& sites) const {
  Lines lines;
  for (SourcePlace line : lines_of(sites)) {
    do {
      lines.push_back(line);
      ++line.line;
    } while (trimmed(text_of(lines.back())).ends_with(';') &&
             std::cmp_less_equal(line.line, watched_.code.at(line.file).size()) &&
             !says(line, {"{", "}", "if", "else", "for", "while"}));
  }
  return lines;
}

// Its first and last line; none unless they are in one file.
Lines Follower::loop_of(const WatchLog& log) const {
  constexpr int kMostBlankLines = 8;
  const Lines lines = lines_of(log.loop);
  if (lines.empty()) return {};
  auto [first, last] = std::ranges::minmax(lines);
  if (first.file != last.file) return {};
  // The head of an endless loop has no code of its own.
  for (int line = first.line - 1; line > 0 && line >= first.line - kMostBlankLines; --line) {
    std::string text(text_of({first.file, line}));
    std::erase_if(text, [](char c) { return contains(" \t\r{", c); });
    if (text == "while(1)" || text == "while(true)" || text == "for(;;)" || text == "do")
      first.line = line;
    if (!text.empty()) break;
  }
  return {first, last};
}

// A search takes a neighbour in only where two are alike, which on the first board none are.
Lines Follower::searching_lines() const {
  std::vector<Site> alone, joined;
  for (const WatchLog::Visits& visits : finding_runs_.front().visits) alone.push_back(visits.site);
  for (const WatchLog::Visits& visits : finding_runs_.back().visits) joined.push_back(visits.site);
  Lines lines = lines_of(joined);
  for (const SourcePlace& line : lines_of(alone)) std::erase(lines, line);
  return lines;
}

// Lines that add, as often as the answer that it gave in every run, give or take a fixed number.
Lines Follower::counting_lines(const WatchLog& failing) const {
  std::vector<Site> sites;
  const auto excess = [](const WatchLog& run, Site site) {
    const WatchLog::Visits* visits = run.visits_to(site);
    return (visits == nullptr ? 0 : visits->count) - static_cast<std::uint64_t>(run.outcome.answer);
  };
  for (const Site site : std::views::keys(lines_)) {
    const auto adds_alike = [&](const WatchLog& run) {
      return excess(run, site) == excess(failing, site);
    };
    if (std::ranges::all_of(practice_runs_, adds_alike)) sites.push_back(site);
  }
  Lines lines = statements_at(sites);
  std::erase_if(lines, [&](const SourcePlace& line) {
    return !says(line, {"++", "+=", "+ 1", "+1"}) || says(line, {"for"});
  });
  return lines;
}

}  // namespace puyo
