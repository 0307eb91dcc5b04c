// The value of bits on a thousand random boards. It only suggests what may be worth proving.
#pragma once

#include <bitset>
#include <unordered_map>

#include "variants/proving/prover/rules.h"

namespace puyo::prover {

using Sample = std::bitset<1024>;  // a bit for each board

// Every board of a game gets the same random boards, as if the game began there.
class Simulation {
 public:
  Simulation(const Circuit& circuit, const Boards& boards);

  Sample sample(Bit bit);
  int last_board(Bit bit);  // on which it depends
  bool is_of_board_alone(Bit gate, int board);
  bool sees_pops(Bit bit, int board) { return known(bit).stage > 2 * board; }
  void forget() { nodes_.clear(); }

  // A test of one cell that has the gate's sample: on its last board, or on the next.
  std::optional<Bit> test_like(Bit gate);
  std::optional<Bit> next_test_like(Bit gate);

 private:
  struct Known {
    Sample sample;
    int stage = 0;  // twice its last board, and 1 if it depends on what pops there
    int first_board = kLastBoard;
  };
  using Tests = std::unordered_map<Sample, std::pair<int, unsigned>>;  // a cell, and its values

  const Known& known(Bit bit);
  Known of_input(Test test) const;
  std::optional<Bit> find(const Tests& tests, const Sample& sample, int board) const;

  const Circuit& circuit_;
  const Boards& boards_;
  std::vector<std::array<Sample, kCellValues>> cells_;
  Tests tests_, next_tests_;
  std::unordered_map<std::uint32_t, Known> nodes_;
};

}  // namespace puyo::prover
