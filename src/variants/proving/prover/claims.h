// What must hold of a variant's functions.
#pragma once

#include "variants/proving/prover/executor.h"
#include "variants/proving/prover/obligations.h"

namespace puyo::prover {

class Claims {
 public:
  Claims(Circuit& circuit, Module& module, const Colours& colours, int jobs, Progress progress)
      : circuit_(circuit),
        module_(module),
        boards_(circuit, colours),
        decider_(circuit, colours, jobs),
        sweeper_(circuit, boards_, decider_),
        executor_(circuit, module, sweeper_, decider_),
        progress_(std::move(progress)) {}

  // By the function's name. It stops at the first counterexample.
  std::map<std::string, Finding> prove(Clock::time_point deadline);

 private:
  std::optional<Doubt> construct(Memory& memory);
  Finding prove_call(const std::string& name, Memory& memory);
  void add_step(const Returned& returned, const Word& cells, std::vector<Obligation>& all);
  void add_answers(const Returned& returned, int highest, std::vector<Obligation>& all);
  void add_obstacles(int highest_answer, std::vector<Obligation>& all);

  Circuit& circuit_;
  Module& module_;
  Boards boards_;
  Decider decider_;
  Sweeper sweeper_;
  Executor executor_;
  Progress progress_;
};

}  // namespace puyo::prover
