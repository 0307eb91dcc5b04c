#include "programs/running/batches.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <csignal>

#include "programs/languages/batch_protocol.h"
#include "programs/running/outcome.h"

namespace puyo {
namespace {

std::string request_for(std::span<const Board> boards, double timeout, std::string_view setting) {
  std::string request = fmt::format("{:.0f} {}\n", timeout * 1e6, boards.size());
  request.reserve(request.size() + boards.size() * (kCells + kRows) + setting.size());
  for (const Board& board : boards) {
    for (int row = 0; row < kRows; ++row) request.append(board.row(row)).push_back('\n');
  }
  return request.append(setting);
}

// For a hang that the runner cannot end by itself.
Child::Watcher ends_after_silence(double seconds) {
  return [seconds, boards = std::ptrdiff_t{0}, since = 0.0](const Run& run) mutable {
    const std::ptrdiff_t now = std::ranges::count(run.output, kEndOfBoard);
    if (std::exchange(boards, now) != now) since = run.seconds;
    return run.seconds - since <= seconds;
  };
}

template <class Number>
bool take_number(std::string_view& text, Number& number, char after) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{} || end == text.end() || *end != after) return false;
  text = {end + 1, text.end()};
  return true;
}

}  // namespace

struct Batches::Runner {
  explicit Runner(const Program& program)
      : child(in_folder(program.batch.value_or(Policy{}), folder.path())) {}

  ScratchFolder folder;
  Child child;
};

Batches::Batches(Program program)
    : program_(std::make_shared<Program>(std::move(program))),
      pool_(std::make_shared<Pool<Runner>>()) {}

Batches::Answer Batches::ask(std::span<const Board> boards, double timeout,
                             std::string_view setting) const {
  const Program& program = *program_;
  // A JVM's first request loads the classes too, and its compilers' time counts.
  const double silence = timeout + (program.starts_slowly ? 1.5 : 0.1);
  boards = boards.first(std::min(boards.size(), kBoardsInRequest));
  Limits limits = program.limits;
  limits.seconds = silence * static_cast<double>(boards.size() + 1);
  limits.seconds_asleep = std::min(timeout + 0.5, program.limits.seconds);
  const auto ask_runner = [&](Runner& runner) {
    const auto lock = program.machine_lock->shared();
    const Run run = runner.child.run(request_for(boards, timeout, setting), limits,
                                     ends_after_silence(silence));
    const bool left_files = runner.folder.clear();
    return Answer{batch_outcomes(run, boards.size(), program),
                  left_files || run.peak_kibibytes > limits.megabytes * 1024 / 2 ||
                      (run.end == Run::End::exited && run.code == kStateLeftCode)};
  };
  return pool_->lend(ask_runner, program);
}

std::vector<Outcome> Batches::ask_some(std::span<const Board> boards, double timeout,
                                       std::string_view setting) const {
  return ask(boards, timeout, setting).outcomes;
}

std::vector<Outcome> Batches::ask_all(std::span<const Board> boards, double timeout) const {
  const Screen some = [this](std::span<const Board> rest, double seconds) {
    return ask_some(rest, seconds);
  };
  return through(some, timeout)(boards);
}

Screen Batches::screen() const {
  return [batches = *this](std::span<const Board> boards, double timeout) {
    Answer answer = batches.ask(boards, timeout, "");
    // A hang or a flood says nothing of the boards before it.
    if (answer.is_suspect && !answer.outcomes.back().exceeds_a_limit()) {
      answer.outcomes.assign(1, {});
      answer.outcomes[0].kind = Outcome::Kind::crash;
      answer.outcomes[0].cause.words = "state that outlives a board";
    }
    return answer.outcomes;
  };
}

std::vector<Outcome> batch_outcomes(const Run& run, std::size_t count, const Program& program) {
  std::vector<Outcome> outcomes;
  outcomes.reserve(count);
  for (std::string_view rest = run.output; outcomes.size() < count;) {
    const std::size_t end = rest.find(kEndOfBoard);
    if (end == rest.npos) break;
    Run one;
    one.output = rest.substr(0, end);
    rest.remove_prefix(end + 1);
    std::int64_t microseconds = 0;
    if (!take_number(rest, one.code, ' ') || !take_number(rest, microseconds, '\n')) break;
    if (one.code == kHangStatus) one.end = Run::End::time;
    // The runner has said whether it hung.
    one.seconds = std::min(static_cast<double>(microseconds) * 1e-6, program.limits.seconds);
    outcomes.push_back(outcome_of(one, program.limits, program.reading));
  }
  if (outcomes.empty() || (outcomes.size() < count && run.end != Run::End::exited)) {
    Run last{run.end, run.code,  0, run.end == Run::End::memory ? run.peak_kibibytes : 0,
             "",      run.errors};
    if (run.end == Run::End::stopped || (run.end == Run::End::signalled && run.code == SIGPROF))
      last.end = Run::End::time;
    outcomes.push_back(outcome_of(last, program.limits, program.reading));
  }
  return outcomes;
}

}  // namespace puyo
