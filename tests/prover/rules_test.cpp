#include "variants/proving/prover/rules.h"

#include <gtest/gtest.h>

#include "engine/solvers/bfs.h"
#include "search/generate/profiles.h"
#include "search/generate/random.h"
#include "variants/proving/prover/problem.h"

namespace puyo::prover {
namespace {

// The gates of the game that starts from a board, which all fold into constants.
Game game_from(const Board& start, Circuit& circuit) {
  std::vector<Bit> bits(Game::free_bit(1, 0, 0));
  for (int index = 0; index < kCells; ++index) {
    if (start[index] == Cell::empty) continue;
    bits[Game::free_bit(0, cell_of_index(index), 0)] = kTrue;
    bits[Game::free_bit(0, cell_of_index(index), 1 + colour_index(start[index]))] = kTrue;
  }
  return {circuit, {0, 1, 2, 3, 4}, {}, [=](std::uint32_t bit) { return bits.at(bit); }};
}

Board puyos_on(Game& game, int board, bool with_popping) {
  Board found;
  for (int index = 0; index < kCells; ++index) {
    for (int colour = 0; colour < kColourCount; ++colour) {
      const prover::Test test{
          static_cast<std::uint32_t>(board * kCells + cell_of_index(index)),
          static_cast<std::uint16_t>(staying(colour) | (with_popping ? popping(colour) : 0))};
      if (game.meaning(test) == kTrue) found[index] = kColours[colour];
    }
  }
  return found;
}

TEST(SlowProverRules, EveryStepAgreesWithBfs) {
  int longest = 0;
  for (std::uint64_t index = 0; index < 120; ++index) {
    const Trace trace = bfs::trace(mixed_board(1, index));
    Circuit circuit;
    Game game = game_from(trace.start, circuit);
    for (int step = 0; step <= trace.chains(); ++step) {
      ASSERT_EQ(puyos_on(game, step, true), trace.before(step)) << board_text(trace.start);
      ASSERT_EQ(puyos_on(game, step, false),
                step < trace.chains() ? trace.steps[step].popped : trace.final_board());
    }
    longest = std::max(longest, trace.chains());
  }
  EXPECT_GE(longest, 10);
}

// A function of six variables, and its 64 values.
using Tabled = std::pair<Bit, std::uint64_t>;

TEST(ProverSolvers, FoldingAndBothSolversAgreeWithTruthTables) {
  constexpr std::array<std::uint64_t, 6> kInputs{0xAAAA'AAAA'AAAA'AAAA, 0xCCCC'CCCC'CCCC'CCCC,
                                                 0xF0F0'F0F0'F0F0'F0F0, 0xFF00'FF00'FF00'FF00,
                                                 0xFFFF'0000'FFFF'0000, 0xFFFF'FFFF'0000'0000};
  Random random(1, 0);
  int impossible = 0;
  for (int round = 0; round < 300; ++round) {
    Circuit circuit;
    std::vector<Tabled> bits(kInputs.size());
    for (std::uint32_t input = 0; input < kInputs.size(); ++input)
      bits[input] = {circuit.input({input}), kInputs[input]};
    const auto any_bit = [&] {
      const auto [bit, table] = bits[bits.size() - 1 - random.below(6 + bits.size() / 8)];
      return random.one_in(2) ? Tabled{~bit, ~table} : Tabled{bit, table};
    };
    for (int gate = 0; gate < 20; ++gate) {
      const Tabled one = any_bit();
      const Tabled other = any_bit();
      const auto [goal, table] =
          bits.emplace_back(circuit.both(one.first, other.first), one.second & other.second);
      std::vector<std::uint32_t> variables;
      const Problem problem = problem_of(circuit, goal, variables);
      impossible += table == 0 && !problem.gates.empty() ? 1 : 0;
      for (const Solution& solution : {solve_by_diagram(problem, 10'000),
                                       solve_by_sat(problem, 10'000, [] { return false; })}) {
        ASSERT_EQ(solution.possible, table == 0 ? Possible::no : Possible::yes);
        unsigned row = 0;
        for (std::size_t input = 0; input < solution.inputs.size(); ++input)
          row |= (solution.inputs[input] ? 1U : 0U) << variables[input];
        ASSERT_EQ(table >> row & 1, table == 0 ? 0U : 1U);
      }
    }
  }
  EXPECT_GT(impossible, 20);
}

}  // namespace
}  // namespace puyo::prover
