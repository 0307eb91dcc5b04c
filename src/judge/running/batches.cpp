#include "judge/running/batches.h"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <sstream>

#include "judge/languages/batch_protocol.h"
#include "judge/running/outcome.h"

namespace puyo {

struct Batches::Runner {
  explicit Runner(const Policy& policy) : child(in_folder(policy, folder.path())) {}

  ScratchFolder folder;
  Child child;
};

Batches::Batches(Program program)
    : program_(std::move(program)), pool_(std::make_shared<Pool<Runner>>()) {}

std::vector<Outcome> Batches::ask_some(std::span<const Board> boards, double patience,
                                       std::string_view setting) const {
  // For a hang that the runner cannot end by itself. A JVM's first request loads the classes too.
  const double backstop = program_.starts_slowly ? 6 : 1;
  boards = boards.first(std::min(boards.size(), kBoardsInRequest));
  std::string request = fmt::format("{:.0f} {}\n", patience * 1e6, boards.size());
  for (const Board& board : boards) request += board_text(board);
  request += setting;
  Limits limits = program_.limits;
  limits.seconds = backstop + patience * static_cast<double>(boards.size());
  limits.seconds_asleep = backstop + patience;
  const auto ask = [&](Runner& runner) {
    const auto company = program_.turnstile->in_company();
    Run run = runner.child.run(request, limits);
    runner.folder.clear();
    return run;
  };
  return batch_outcomes(pool_->lend(ask, program_.batch.value_or(Policy{})), boards.size(),
                        program_);
}

std::vector<Outcome> Batches::ask_all(std::span<const Board> boards, double patience,
                                      std::string_view setting) const {
  std::vector<Outcome> outcomes;
  while (outcomes.size() < boards.size()) {
    for (Outcome& outcome : ask_some(boards.subspan(outcomes.size()), patience, setting))
      outcomes.push_back(std::move(outcome));
  }
  return outcomes;
}

std::vector<Outcome> batch_outcomes(const Run& run, std::size_t count, const Program& program) {
  std::vector<Outcome> outcomes;
  std::istringstream output(run.output);
  for (Run one; outcomes.size() < count; one = {}) {
    double microseconds = 0;
    std::getline(output, one.output, kEndOfBoard);
    if (!(output >> one.code >> microseconds) || output.get() != '\n') break;
    if (one.code == kHangStatus) one.end = Run::End::time;
    // The runner has said whether it hung.
    one.seconds = std::min(microseconds * 1e-6, program.limits.seconds);
    outcomes.push_back(outcome_of(one, program.limits, program.reading));
  }
  if (outcomes.empty() || (outcomes.size() < count && !run.succeeded())) {
    Run last{run.end, run.code, 0, 0, "", run.errors};
    if (run.end == Run::End::signalled && run.code == SIGPROF) last.end = Run::End::time;
    if (outcomes.empty() || run.end != Run::End::exited)
      outcomes.push_back(outcome_of(last, program.limits, program.reading));
  }
  return outcomes;
}

Way batch_way(const Program& program) {
  return {[batches = Batches(program),
           limit = program.limits.seconds](std::optional<double> patience) -> Candidate {
    return [=](std::span<const Board> boards) {
      return batches.ask_all(boards, patience.value_or(limit));
    };
  }};
}

}  // namespace puyo
