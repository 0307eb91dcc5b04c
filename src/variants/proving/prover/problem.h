// "Can this gate be true?", by itself and in two ways.
#pragma once

#include <functional>

#include "variants/proving/prover/circuit.h"

namespace puyo::prover {

// Node 0 is false, then come the inputs in the order of their variables, and then the gates. So the
// same question about another column or another step is the same problem.
struct Problem {
  std::uint32_t inputs = 0;
  std::vector<std::pair<Bit, Bit>> gates;
  Bit goal;

  auto operator<=>(const Problem&) const = default;
};

// Its inputs must have two values. `variables` gets the variable of each.
Problem problem_of(const Circuit& circuit, Bit goal, std::vector<std::uint32_t>& variables);

enum class Possible { no, yes, unknown };

struct Solution {
  Possible possible = Possible::unknown;
  std::vector<bool> inputs = {};  // that make it true
};

// Counting and falling are easy for a binary decision diagram, and very hard for a SAT solver.
Solution solve_by_diagram(const Problem& problem, std::size_t most_steps);
// With popping it is the other way round.
Solution solve_by_sat(const Problem& problem, int most_conflicts,
                      const std::function<bool()>& must_stop);

}  // namespace puyo::prover
