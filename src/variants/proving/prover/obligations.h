// Goals that must be impossible, and how far that can be proved.
#pragma once

#include "variants/proving/prover/doubt.h"
#include "variants/proving/prover/sweeper.h"

namespace puyo::prover {

struct Doubt {
  DoubtKind kind;
  std::string place = {};
  std::string what = {};   // as an obstacle has it, or what was being proved
  std::string board = {};  // on which it is wrong or undefined
};

struct Finding {
  // Of `puyo_chains`: it is right on every board with at most this answer. Of `puyo_step`, this is
  // kMaxChains if it is proved.
  int highest_answer = kMaxChains;
  bool is_suspect = false;     // a step parts from the rules, though no whole game was found wrong
  std::optional<Doubt> doubt;  // why no more was proved

  bool is_refuted() const { return doubt && !doubt->board.empty(); }
  void keep_weaker(const Finding& other);
};

struct Obligation {
  Bit goal;
  Doubt doubt;         // if it is possible
  int answer = 0;      // the lowest that cannot be vouched for without it
  Bit easier = kTrue;  // is true whenever the goal is
  // With this it is only a lead, which no proof needs: a board for it may make this true too.
  std::optional<Bit> shown = std::nullopt;
  bool is_suspect = false;
  std::vector<Bit> parts = {};  // if there are any, the goal is that one of them is true
};

struct Tools {
  Circuit& circuit;
  const Boards& boards;
  Sweeper& sweeper;
  Decider& decider;
};
using Progress = std::function<void(const std::string&)>;

// In rounds of growing effort, so that a hard proof does not hide an easy counterexample.
Finding discharge(std::vector<Obligation> open, const Tools& tools, const Progress& progress);

}  // namespace puyo::prover
