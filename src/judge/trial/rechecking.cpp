#include "judge/trial/rechecking.h"

#include <algorithm>
#include <csignal>
#include <numeric>
#include <random>
#include <set>

#include "search/shrink/failure.h"

namespace puyo {
namespace {

// A warm runner may be overruled on a few slow boards. After more, it only wastes time.
constexpr int kMostDoubts = 8;
// For a score. A program that gains on a tenth of the boards escapes 32 draws once in thirty times.
constexpr std::size_t kLeastPassesForScore = 32;

bool did_the_same(const Board& board, const Outcome& one, const Outcome& other) {
  return is_same(row_of(judge_outcome(board, one)), row_of(judge_outcome(board, other)));
}

void draw(const std::vector<std::size_t>& rows, std::size_t count, std::set<std::size_t>& drawn) {
  std::mt19937 random(std::random_device{}());
  std::sample(rows.begin(), rows.end(), std::inserter(drawn, drawn.end()), count, random);
}

std::vector<std::size_t> all_rows(const BoardRun& run) {
  std::vector<std::size_t> all(run.rows.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

// Limits are left out: each would cost the whole limit again.
void draw_failures(const BoardRun& run, const std::vector<std::size_t>& rows, std::size_t count,
                   std::set<std::size_t>& drawn) {
  std::vector<std::size_t> failed;
  std::set<std::optional<Verdict>> kinds;
  for (const std::size_t index : rows) {
    const BoardVerdict& row = run.rows[index];
    if (!row.verdict || row.verdict == Verdict::ac || exceeds_a_limit(row)) continue;
    if (kinds.insert(row.verdict).second) {
      drawn.insert(index);
    } else {
      failed.push_back(index);
    }
  }
  draw(failed, count, drawn);
}

void draw_passes(const BoardRun& run, std::vector<std::size_t> rows, std::size_t first,
                 std::size_t count, std::set<std::size_t>& drawn) {
  std::erase_if(rows, [&](std::size_t row) { return run.rows[row].verdict != Verdict::ac; });
  const auto rest = rows.begin() + static_cast<std::ptrdiff_t>(std::min(first, rows.size()));
  drawn.insert(rows.begin(), rest);
  draw({rest, rows.end()}, count, drawn);
}

std::vector<std::size_t> sample_for(const Runner& slower, std::span<const Board> boards,
                                    const BoardRun& run, std::span<const BoardGroup> groups) {
  std::set<std::size_t> drawn;
  const std::vector<std::size_t> all = all_rows(run);
  draw_failures(run, all, slower.failures_to_recheck, drawn);
  // The suite's first boards are the most telling, but a program could know those.
  constexpr std::size_t kPassesPerFixedOne = 4;
  const std::size_t first = slower.passes_to_recheck / kPassesPerFixedOne;
  draw_passes(run, all, first, slower.passes_to_recheck - first, drawn);
  for (const BoardGroup& group : groups) {
    draw_passes(run, group.members, 0, (kLeastPassesForScore - 1) / groups.size() + 1, drawn);
    draw_failures(run, group.members, 1, drawn);
    // The report shows this one.
    if (const auto row = smallest_failure(group.members, run.rows, boards))
      draw_failures(run, {*row}, 0, drawn);
  }
  return {drawn.begin(), drawn.end()};
}

// The first of these rows that the runner does not give again.
std::optional<std::size_t> first_difference(const Runner& runner, double timeout,
                                            std::span<const std::size_t> sample,
                                            std::span<const Board> boards, const BoardRun& run) {
  const std::vector<Board> chosen = boards_at(sample, boards);
  const BoardRun again = run_boards(runner, timeout, chosen, {.failures = SIZE_MAX});
  for (std::size_t at = 0; at < sample.size(); ++at) {
    if (!is_same(again.rows[at], run.rows[sample[at]])) return sample[at];
  }
  return std::nullopt;
}

}  // namespace

Runner Rechecker::checked(std::size_t level) {
  Runner runner = runners_.all[level];
  if (level + 1 < runners_.all.size()) {
    runner.ask = std::bind_front(&Rechecker::ask_warm, this, level);
  } else if (runners_.interface == Interface::whole_program) {
    runner.ask = [this](std::span<const Board> boards, double timeout) {
      return std::vector{ask_fresh(boards[0], timeout)};
    };
  }
  return runner;
}

bool Rechecker::trusts(std::size_t level) const { return doubts_[level] < kMostDoubts; }

bool Rechecker::samples_agree(std::size_t level, std::span<const Board> boards, const BoardRun& run,
                              std::span<const BoardGroup> groups) {
  const double timeout = runners_.budget.for_verdict();
  const std::size_t fresh = runners_.all.size() - 1;
  Runner remembering = runners_.all[fresh];
  remembering.ask = [this](std::span<const Board> some, double seconds) {
    const Outcome outcome = ask_fresh(some[0], seconds);
    remember(some[0], outcome);
    return std::vector{outcome};
  };
  for (std::size_t next = level + 1; next <= fresh; ++next) {
    const Runner slower = next == fresh ? remembering : checked(next);
    const auto row =
        first_difference(slower, timeout, sample_for(slower, boards, run, groups), boards, run);
    if (!row) continue;
    // Of two warm runners that differ, the slower may be the one that is wrong.
    remembering.ask(boards.subspan(*row, 1), timeout);
    return false;
  }
  return true;
}

bool Rechecker::failures_repeat(std::span<const Board> boards, const BoardRun& run) const {
  const Runner& fresh = runners_.all.back();
  std::set<std::size_t> drawn;
  draw_failures(run, all_rows(run), fresh.failures_to_recheck, drawn);
  const std::vector<std::size_t> sample(drawn.begin(), drawn.end());
  return !first_difference(fresh, runners_.budget.for_verdict(), sample, boards, run);
}

void Rechecker::remember(const Board& board, const Outcome& outcome) {
  const std::scoped_lock lock(mutex_);
  fresh_outcomes_[board] = outcome;
}

std::optional<Outcome> Rechecker::remembered(const Board& board) const {
  const std::scoped_lock lock(mutex_);
  const auto found = fresh_outcomes_.find(board);
  return found == fresh_outcomes_.end() ? std::nullopt : std::optional(found->second);
}

Outcome Rechecker::ask_fresh(const Board& board, double timeout) {
  if (std::optional<Outcome> known = remembered(board)) return *known;
  const Runner& fresh = runners_.all.back();
  Outcome outcome = fresh.ask({&board, 1}, timeout)[0];
  if (timeout >= runners_.budget.limit && outcome.exceeds_a_limit()) remember(board, outcome);
  if (timeout < runners_.budget.for_warm_runner() && outcome.kind == Outcome::Kind::time_limit)
    return fresh.ask({&board, 1}, timeout)[0];
  return outcome;
}

std::vector<Outcome> Rechecker::ask_warm(std::size_t level, std::span<const Board> boards,
                                         double timeout) {
  const Runner& runner = runners_.all[level];
  const double longest = runners_.budget.for_warm_runner();
  std::vector<Outcome> outcomes = runner.ask(boards, std::min(timeout, longest));
  for (std::size_t index = 0; index < outcomes.size(); ++index) {
    Outcome& outcome = outcomes[index];
    const Board& board = boards[index];
    if (timeout <= longest && outcome.kind == Outcome::Kind::time_limit) {
      outcome = runner.ask({&board, 1}, timeout)[0];
      if (outcome.kind == Outcome::Kind::time_limit) continue;
    }
    const bool signals_itself = outcome.cause == Cause{Cause::Kind::signal, SIGSYS};
    if (outcome.exceeds_a_limit() || outcome.seconds > longest || signals_itself) {
      outcome = ask_fresh(board, std::max(timeout, runners_.budget.limit));
      if (outcome.kind == Outcome::Kind::answer) ++doubts_[level];
      outcomes.resize(index + 1);
    } else if (const std::optional<Outcome> truth = remembered(board);
               truth && !did_the_same(board, outcome, *truth)) {
      doubts_[level] = kMostDoubts;
    }
  }
  return outcomes;
}

}  // namespace puyo
