#pragma once

#include <atomic>
#include <chrono>
#include <mutex>

#include "variants/proving/prover/problem.h"
#include "variants/proving/prover/rules.h"

namespace puyo::prover {

using Clock = std::chrono::steady_clock;

// How closely a question keeps to the game; see Abstraction.
enum class Detail { free_rest, free_pops, free_boards, real_game };

struct Question {
  Bit goal;
  int last_free_board = 0;
  int effort = 0;                     // each one more allows four times the work
  Detail least = Detail::free_pops;   // that is worth a try
  Detail most = Detail::free_boards;  // at which "yes" is the answer
  Bit easier = kTrue;                 // is true whenever the goal is, and is tried first
  Bit shown = goal;                   // what a real game must make true
};

struct Answer {
  Possible possible = Possible::unknown;
  bool is_possible_in_parts = false;  // on boards that may not follow from each other
  std::string board = {};             // 72 letters, of a real game
};

// Says whether a bit of the variant's circuit can be true. The circuit must not grow meanwhile.
class Decider {
 public:
  Decider(const Circuit& circuit, Colours colours, int jobs)
      : circuit_(circuit), colours_(std::move(colours)), jobs_(jobs) {}

  void set_deadline(Clock::time_point deadline) { deadline_ = deadline; }
  bool is_out_of_time() const { return Clock::now() > deadline_; }

  // On every core. Once a game is found, the other answers may be unknown.
  std::vector<Answer> answer(const std::vector<Question>& questions);

 private:
  using Values = std::map<std::uint32_t, bool>;  // of free bits; the others are false

  Answer answer_one(const Question& question);
  Bit in_game(Bit goal, Circuit& circuit, Game& game) const;
  Possible decide(Bit goal, Abstraction abstraction, int effort, Values& values);
  std::optional<std::string> game_from(Bit goal, const Values& values, int board) const;
  Solution solve(const Problem& problem, int effort, bool suits_a_diagram);

  const Circuit& circuit_;
  Colours colours_;
  int jobs_;
  Clock::time_point deadline_ = Clock::time_point::max();
  std::atomic<bool> has_enough_ = false;

  struct Progress {
    Solution solution;
    int effort = -1;  // the most that was tried
  };
  std::mutex mutex_;
  std::map<Problem, Progress> solved_;
};

}  // namespace puyo::prover
