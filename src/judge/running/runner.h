#pragma once

#include "base/os/scratch_folder.h"
#include "engine/core/candidate.h"
#include "judge/languages/program.h"

namespace puyo {

enum class Temperature { fresh, warm };

// Asks one program about one board after another, on one thread at a time.
class Runner {
 public:
  // Warm only if the program can be.
  Runner(Builder& builder, const Program& program, Temperature temperature);

  bool is_warm() const { return is_warm_; }

  Outcome ask(const Board& board);
  // With a shorter time limit, for boards that are likely to hang.
  Outcome ask_within(const Board& board, double seconds);

 private:
  Outcome run(const Board& board, double patience);

  Builder& builder_;
  const Program& program_;
  bool is_warm_;
  ScratchFolder folder_;
  Child child_;
};

// A program or a variant, for one thread. It lasts as long as `program`.
Candidate open_candidate(Builder& builder, const Program& program, Temperature temperature);

std::optional<std::int64_t> read_answer(std::string_view output, AnswerPlace place);

Outcome outcome_of(const Run& run, const Limits& limits, const Reading& reading);

}  // namespace puyo
