#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "programs/languages/program.h"
#include "programs/running/entrant.h"
#include "programs/running/pool.h"

namespace puyo {

// A program under its batch runner, which it must have. Safe on any thread.
class Batches {
 public:
  explicit Batches(Program program);

  // One request, with a hang after `timeout` seconds on a board. It gives outcomes for the first
  // of the boards: at least one, and none after a crash or a hang.
  std::vector<Outcome> ask_some(std::span<const Board> boards, double timeout,
                                std::string_view setting = {}) const;
  std::vector<Outcome> ask_all(std::span<const Board> boards, double timeout) const;

  // As ask_some, but it fails the first board if the boards may have had an effect on each other.
  Screen screen() const;

 private:
  struct Runner;
  struct Answer {
    std::vector<Outcome> outcomes;
    bool is_suspect;
  };
  Answer ask(std::span<const Board> boards, double timeout, std::string_view setting) const;

  std::shared_ptr<const Program> program_;
  std::shared_ptr<Pool<Runner>> pool_;
};

// What a batch runner's run says of the first of `count` boards.
std::vector<Outcome> batch_outcomes(const Run& run, std::size_t count, const Program& program);

}  // namespace puyo
