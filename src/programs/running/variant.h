#pragma once

#include <span>
#include <string>

#include "pipeline/cross_check.h"
#include "programs/languages/program.h"
#include "programs/running/pool.h"
#include "programs/running/runner.h"

namespace puyo {

// A variant under its driver. Each request has a new worker, so none sees another's state.
Runner variant_runner(const Program& program);

// A variant in one process, for batch after batch. That is far quicker, but it cannot say which
// board it crashed on, and one batch can leave state for the next.
class KeptVariant {
 public:
  static constexpr std::size_t kMostBoards = 4096;
  // The number is that of the boards for each whose first step is taken too. A step, which writes
  // its board back, often costs more than a whole count.
  enum class Calls { chains = 0, every_first_step = 1, some_first_steps = 4 };

  struct FirstStep {
    std::int32_t popped;
    Board after;
  };
  struct Answers {
    double seconds = 0;  // of processor time, in puyo_chains_batch or else in puyo_chains
    std::vector<std::uint8_t> chains;
    std::vector<FirstStep> steps;  // of the first boards, if it has a puyo_step
  };

  // The program's limits are for a whole batch.
  KeptVariant(const Program& program, Calls calls);

  // Nothing if it crashed or exceeded a limit.
  std::optional<Answers> ask(std::span<const Board> boards);

 private:
  Limits limits_;
  Calls calls_;
  ChildWithFolder worker_;
};

// Kept workers, until one first fails. A variant with steps is left to its runner, which sees all.
Counter variant_counter(const Program& program);

// What the driver takes, for up to 4,096 boards.
std::string variant_request(std::span<const Board> boards, double timeout);

struct VariantReply {
  std::vector<Outcome> outcomes;  // one for each board
  bool failed_whole = false;  // in the batch function or the driver, so no board is to blame yet
};
// What the driver's run says of the boards of its request.
VariantReply variant_reply(Run run, std::span<const Board> boards, const Limits& limits);

}  // namespace puyo
