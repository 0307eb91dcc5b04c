// The other end of programs/languages/native/variant_driver.c.
#include "programs/running/variant.h"

#include <algorithm>
#include <atomic>
#include <iterator>

#include "engine/solvers/bfs.h"
#include "programs/running/outcome.h"

namespace puyo {
namespace {

constexpr std::size_t kMostBoards = KeptVariant::kMostBoards;

template <class Value>
Value take(std::string_view& bytes) {
  Value value{};
  const std::size_t size = std::min(sizeof value, bytes.size());
  bytes.copy(reinterpret_cast<char*>(&value), size);
  bytes.remove_prefix(size);
  return value;
}

Outcome outcome_of_death(int status) {
  // Exit codes of the driver's worker.
  constexpr int kHung = 124;
  constexpr int kLeftEarly = 126;
  Run run;
  run.take_status(status);
  if (run.end == Run::End::exited && run.code == kHung) run.end = Run::End::time;
  Outcome outcome = outcome_of(run, {}, {});
  if (run.end == Run::End::exited && run.code == kLeftEarly)
    outcome.cause = {.words = "it calls exit"};
  return outcome;
}

// puyo_step shows the board only after the fall. If it popped as many as it should, it is taken to
// have popped the right ones.
void read_step(std::string_view& bytes, Outcome& outcome, Trace& trace) {
  const auto count = take<std::int32_t>(bytes);
  const auto letters = take<std::array<char, kCells>>(bytes);
  const std::optional<Board> after = board_from_letters({letters.data(), letters.size()});
  const Board before = trace.final_board();
  Board popped = before;
  const bool pops = bfs::pop(popped);
  const int right_count = count_puyos(before) - count_puyos(popped);
  Board fallen = popped;
  if (pops) bfs::fall(fallen);
  if (outcome.kind != Outcome::Kind::answer || (count == 0 && after == before)) return;
  if (!after || (count != right_count && after == fallen)) {
    outcome.kind = Outcome::Kind::other_output;
    outcome.cause.words = after ? "puyo_step returns " + std::to_string(count) + " where " +
                                      std::to_string(right_count) + " puyos pop"
                                : "puyo_step leaves a cell that is none of .RGBPY";
  } else {
    trace.steps.push_back({count == right_count ? popped : *after, *after});
  }
}

Outcome read_result(std::string_view& bytes, const Board& board, int batch_status) {
  const auto [status, answer, batch_answer, steps] = take<std::array<std::int32_t, 4>>(bytes);
  if (status != 0) return outcome_of_death(status);
  Outcome outcome;
  outcome.answer = answer;
  if (steps > 0) {
    Trace& trace = outcome.trace.emplace(Trace{board, {}});
    for (int step = 0; step < steps && !bytes.empty(); ++step) read_step(bytes, outcome, trace);
  }
  if (batch_status != 0) {
    outcome = outcome_of_death(batch_status);
    outcome.cause.in_batch = true;
  } else if (batch_answer != answer && answer == bfs::chains(board)) {
    outcome = {};
    outcome.answer = batch_answer;
    outcome.cause.in_batch = true;
  }
  return outcome;
}

class Driver {
 public:
  explicit Driver(const Program& program) : program_(program), worker_(program.fresh) {}

  // Where the whole batch fails, its halves are asked, to blame as few boards as possible.
  std::vector<Outcome> ask(std::span<const Board> boards, bool gets_whole_limit) {
    // After a few hangs, only a board that is asked about by itself gets the whole time limit.
    constexpr std::size_t kFewHangs = 2;
    const TimeBudget budget{program_.limits.seconds};
    const bool is_shortened = hangs_ > kFewHangs && !gets_whole_limit;
    // The driver looks twice before it calls a board a hang.
    const double timeout = (is_shortened ? budget.for_hang(slowest_seconds_) : budget.limit) / 2;
    VariantReply whole =
        boards.size() > kMostBoards ? VariantReply{{}, true} : ask_once(boards, timeout);
    if (!whole.failed_whole || boards.size() == 1) return std::move(whole.outcomes);
    std::vector<Outcome> halves = ask(boards.first(boards.size() / 2), false);
    std::ranges::move(ask(boards.subspan(boards.size() / 2), false), std::back_inserter(halves));
    double seconds = 0;
    for (const Outcome& outcome : halves) {
      if (outcome.kind != Outcome::Kind::answer || whole.outcomes.empty()) return halves;
      seconds += outcome.seconds;
    }
    // Only together do they fail, which for a timeout may just be the sum of slow boards.
    if (whole.outcomes.back().kind == Outcome::Kind::time_limit)
      whole = ask_once(boards, timeout + 2 * seconds);
    if (!whole.failed_whole) return std::move(whole.outcomes);
    halves.back() = whole.outcomes.back();
    return halves;
  }

 private:
  VariantReply ask_once(std::span<const Board> boards, double timeout) {
    // The driver ends a hang by itself, so these limits only catch one that it cannot end. They
    // leave time for a long hang in the batch call and in a single call, and for a short one on
    // every other board; and room for the driver's own memory and for every board's steps.
    constexpr double kTimeouts = 6;
    constexpr double kSecondsForBoard = 0.03;
    constexpr long kDriverMegabytes = 16;
    constexpr std::size_t kLongestReply = 16 << 20;
    const Limits limits{kTimeouts * std::max(timeout, program_.limits.seconds / 2) +
                            kSecondsForBoard * static_cast<double>(boards.size()),
                        program_.limits.megabytes + kDriverMegabytes, kLongestReply};
    const auto lock = program_.machine_lock->shared();
    VariantReply reply =
        variant_reply(worker_.child.run(variant_request(boards, timeout), limits), boards, limits);
    for (const Outcome& outcome : reply.outcomes) {
      if (!reply.failed_whole && !outcome.exceeds_a_limit())
        slowest_seconds_ = std::max(slowest_seconds_, outcome.solver_seconds);
      if (outcome.kind == Outcome::Kind::time_limit && (!reply.failed_whole || boards.size() == 1))
        ++hangs_;
    }
    return reply;
  }

  Program program_;
  ChildWithFolder worker_;
  std::size_t hangs_ = 0;
  double slowest_seconds_ = TimeBudget::kTick;
};

// A short list may be a saved batch, and is kept whole. Others are cut around common vector widths.
std::size_t around_vector_widths(std::size_t turn, std::size_t total) {
  constexpr std::size_t kKeptWhole = 300;
  constexpr std::array<std::size_t, 12> kSizes{1, 2, 3, 7, 8, 9, 16, 17, 33, 64, 65, 257};
  return total <= kKeptWhole ? total : kSizes[turn % kSizes.size()];
}

Policy counting_policy(const Program& program, KeptVariant::Calls calls) {
  Policy policy = program.fresh;
  policy.role = Policy::Role::program;
  policy.environment.push_back("PUYOCHECK_COUNT=" + std::to_string(static_cast<int>(calls)));
  return policy;
}

}  // namespace

std::string variant_request(std::span<const Board> boards, double timeout) {
  const auto microseconds = static_cast<std::int32_t>(timeout * 1e6);
  return std::string(reinterpret_cast<const char*>(&microseconds), sizeof microseconds)
      .append(reinterpret_cast<const char*>(boards.data()), boards.size_bytes());
}

VariantReply variant_reply(Run run, std::span<const Board> boards, const Limits& limits) {
  if (!run.succeeded()) run.output.clear();
  std::string_view bytes = run.output;
  const auto batch_status = take<std::int32_t>(bytes);
  const double solver_seconds = static_cast<double>(take<std::int64_t>(bytes)) * 1e-9;
  VariantReply reply{{}, !run.succeeded() || batch_status != 0};
  reply.outcomes.reserve(boards.size());
  for (const Board& board : boards) {
    Outcome& outcome = reply.outcomes.emplace_back(
        run.succeeded() ? read_result(bytes, board, batch_status) : outcome_of(run, limits, {}));
    outcome.seconds = run.seconds / static_cast<double>(boards.size());
    outcome.solver_seconds = solver_seconds / static_cast<double>(boards.size());
  }
  reply.outcomes[0].errors = std::move(run.errors);
  return reply;
}

KeptVariant::KeptVariant(const Program& program, Calls calls)
    : limits_(program.limits), calls_(calls), worker_(counting_policy(program, calls)) {}

std::optional<KeptVariant::Answers> KeptVariant::ask(std::span<const Board> boards) {
  const Run run = worker_.child.run(
      {reinterpret_cast<const char*>(boards.data()), boards.size_bytes()}, limits_);
  std::string_view bytes = run.output;
  const double seconds = static_cast<double>(take<std::int64_t>(bytes)) * 1e-9;
  const auto each = static_cast<std::size_t>(calls_);
  const std::size_t steps = each == 0 ? 0 : (boards.size() + each - 1) / each;
  const bool has_steps = bytes.size() == boards.size() + steps * sizeof(FirstStep);
  if (!run.succeeded() || (bytes.size() != boards.size() && !has_steps)) return std::nullopt;
  Answers answers{seconds, {bytes.begin(), bytes.begin() + boards.size()}, {}};
  bytes.remove_prefix(boards.size());
  answers.steps.reserve(bytes.size() / sizeof(FirstStep));
  while (!bytes.empty()) answers.steps.push_back(take<FirstStep>(bytes));
  return answers;
}

Counter variant_counter(const Program& program) {
  return [program, pool = std::make_shared<Pool<KeptVariant>>(),
          has_failed = std::make_shared<std::atomic<bool>>()](
             std::span<const Board> boards,
             std::span<const std::uint8_t> counts) -> std::optional<double> {
    if (*has_failed || boards.size() > kMostBoards) return std::nullopt;
    const auto answers = pool->lend([&](KeptVariant& kept) { return kept.ask(boards); }, program,
                                    KeptVariant::Calls::some_first_steps);
    if (!answers || !answers->steps.empty()) {
      *has_failed = true;
      return std::nullopt;
    }
    return std::ranges::equal(answers->chains, counts) ? std::optional(answers->seconds)
                                                       : std::nullopt;
  };
}

Runner variant_runner(const Program& program) {
  // The driver times a batch by itself.
  return {[program, pool = std::make_shared<Pool<Driver>>()](std::span<const Board> boards,
                                                             double /*timeout*/) {
            return pool->lend(
                [&](Driver& driver) { return driver.ask(boards, boards.size() == 1); }, program);
          },
          around_vector_widths};
}

}  // namespace puyo
