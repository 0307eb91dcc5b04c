#include "judge/grading/chance.h"

#include <algorithm>
#include <atomic>

#include "base/jobs/jobs.h"
#include "programs/running/warm_runner.h"
#include "search/shrink/failure.h"

namespace puyo {
namespace {

std::span<const Board> first(std::span<const Board> boards, std::size_t most) {
  return boards.first(std::min(most, boards.size()));
}

// Waiting for a hang again would cost a time limit each time.
std::optional<Board> quick_failure_of(const Trial& trial) {
  if (trial.findings.empty() || trial.findings[0].outcome.exceeds_a_limit()) return std::nullopt;
  return trial.findings[0].board;
}

bool passes(const Program& program, const Board& board) {
  const Runners runners = runners_of(program);
  return !first_failure(runners.fresh(runners.budget.for_small_board()), {&board, 1});
}

Note by_chance(const Language& language, const std::string& passing, const std::string& failing) {
  const auto described = [&](const std::string& setting, const std::string& other) {
    const std::string name = other.substr(0, other.find('=') + 1);
    const auto usual = std::ranges::find_if(
        language.environment, [&](const std::string& one) { return one.starts_with(name); });
    if (!setting.empty()) return setting;
    return usual == language.environment.end() ? say("usual-setting") : *usual;
  };
  return {"by-chance", phrase("by-chance", {{"passing", described(passing, failing)},
                                            {"failing", described(failing, passing)}})};
}

// Every setting gets the first boards, which in the suite catch every known fault. The rest of the
// suite is dealt out, up to the size of the built-in one.
std::vector<Board> share_of_boards(std::span<const Board> boards, std::size_t index,
                                   std::size_t settings) {
  constexpr std::size_t kForAll = 100;
  constexpr std::size_t kDealt = 5000;
  std::vector<Board> share;
  for (std::size_t row = 0; row < first(boards, kDealt).size(); ++row) {
    if (row < kForAll || row % settings == index) share.push_back(boards[row]);
  }
  return share;
}

void vary_settings(Builder& builder, Intake& intake, const Program& program,
                   std::span<const Board> boards, const TrialPlan& plan, Trial& trial) {
  const Language& language = builder.toolchain(intake.prepared.attempt.language).language;
  const std::optional<Board> failed = quick_failure_of(trial);
  if (trial.is_erratic || (!failed && !trial.findings.empty())) return;
  std::vector<std::atomic<bool>> differs(language.varied.size());
  parallel_for_each(differs.size(), [&](std::size_t index) {
    const Program varied = with_variable(program, language.varied[index]);
    const Runners runners = runners_of(varied);
    const Runner& held = runners.all[runners.all.size() - trial.runners.all.size()];
    const std::vector<Board> share = share_of_boards(boards, index, differs.size());
    differs[index] =
        failed ? passes(varied, *failed)
               : !run_boards(held, runners.budget.limit, share, {.failures = 1}).failures.empty();
  });
  for (std::size_t index = 0; index < differs.size(); ++index) {
    const std::string& setting = language.varied[index];
    if (!differs[index]) continue;
    if (failed) return intake.result.notes.push_back(by_chance(language, setting, ""));
    const Program varied = with_variable(program, setting);
    Trial other = run_trial(runners_of(varied), boards, plan);
    if (other.findings.empty()) continue;
    trial = std::move(other);
    intake.prepared.attempt.setting = setting;
    intake.prepared.program = varied;
    if (!trial.is_erratic) intake.result.notes.push_back(by_chance(language, "", setting));
    return;
  }
}

std::vector<BoardVerdict> rows_by(Runner runner, double timeout, std::span<const Board> boards) {
  runner.batch_size = Runner::all_boards;
  return run_boards(runner, timeout, boards, {}).rows;
}

// A program that is merely random must not be blamed for its memory.
bool repeats(const Runner& runner, double timeout, const Board& board, const BoardVerdict& row) {
  constexpr int kRepeats = 4;  // a coin repeats itself so often once in 16 times
  for (int repeat = 0; repeat < kRepeats; ++repeat) {
    if (!is_same(rows_by(runner, timeout, {&board, 1})[0], row)) return false;
  }
  return true;
}

bool changes_with_filled_memory(const Program& program, std::span<const Board> boards,
                                const Trial& trial) {
  constexpr std::size_t kMostBoards = 48;  // every program pays for these, once for each pattern
  if (!program.warm) return false;
  std::vector<Board> chosen;
  if (const std::optional<Board> failed = quick_failure_of(trial)) chosen.push_back(*failed);
  for (std::size_t row = 0; row < first(boards, kMostBoards).size(); ++row) {
    if (trial.rows[row].verdict && !exceeds_a_limit(trial.rows[row])) chosen.push_back(boards[row]);
  }
  const Runner& plain = trial.runners.all[0];
  const WarmRunner filled(with_variable(program, kFillMemory));
  const double timeout = trial.runners.budget.for_warm_runner();
  const std::vector<BoardVerdict> usual = rows_by(plain, timeout, chosen);
  std::atomic<bool> changes = false;
  parallel_for_each(kFillPatterns, [&](std::size_t pattern) {
    if (changes) return;
    const Runner runner = filled.in_batches(std::to_string(pattern));
    const std::vector<BoardVerdict> rows = rows_by(runner, timeout, chosen);
    const std::size_t at = std::ranges::mismatch(usual, rows, is_same).in1 - usual.begin();
    if (at < chosen.size() && repeats(plain, timeout, chosen[at], usual[at]) &&
        repeats(runner, timeout, chosen[at], rows[at]))
      changes = true;
  });
  return changes;
}

// Filling does not reach a variable that lies where an earlier call has been.
bool passes_with_zeroed_variables(Builder& builder, Attempt attempt, const Trial& trial) {
  const std::optional<Board> failed = quick_failure_of(trial);
  if (!failed) return false;
  attempt.flags.emplace_back("-ftrivial-auto-var-init=zero");
  const std::optional<Program> zeroed = prepare(builder, attempt).program;
  return zeroed && passes(*zeroed, *failed);
}

void vary_memory(Builder& builder, Intake& intake, Program& program, std::span<const Board> boards,
                 const TrialPlan& plan, Trial& trial) {
  std::vector<Note>& notes = intake.result.notes;
  if (changes_with_filled_memory(program, boards, trial)) {
    notes.push_back({"uninitialised", say("uninitialised")});
  } else if (!trial.is_erratic &&
             passes_with_zeroed_variables(builder, intake.prepared.attempt, trial)) {
    notes.push_back({"uninitialised", say("uninitialised-local")});
  } else {
    return;
  }
  program.is_judged_fresh = true;
  if (trial.runners.all.size() > 1) trial = run_trial(runners_of(program), boards, plan);
}

}  // namespace

void look_for_chance(Builder& builder, Intake& intake, std::span<const Board> boards,
                     const TrialPlan& plan, Trial& trial) {
  std::optional<Program>& program = intake.prepared.program;
  if (!program || program->interface == Interface::variant || intake.is_logic_hidden) return;
  const Language& language = builder.toolchain(intake.prepared.attempt.language).language;
  if (language.family->compiler == Compiler::gcc)
    vary_memory(builder, intake, *program, boards, plan, trial);
  vary_settings(builder, intake, Program(*program), boards, plan, trial);
}

}  // namespace puyo
