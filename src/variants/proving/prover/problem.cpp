#include "variants/proving/prover/problem.h"

#include <algorithm>
#include <cadical.hpp>

namespace puyo::prover {

namespace {

// Gates are put in order by their shapes, and not by when they were made.
std::vector<std::uint64_t> shapes_of(const Circuit& circuit, const std::vector<Bit>& inputs,
                                     const std::vector<Bit>& gates) {
  std::vector<std::uint64_t> shapes(2 * std::size_t{circuit.size()});  // by a bit's code
  const auto set = [&](Bit node, std::uint64_t seed) {
    for (const Bit bit : {node, ~node}) {
      seed = (seed ^ seed >> 29) * 0x9E37'79B9'7F4A'7C15 + 1;
      shapes[bit.code] = seed ^ seed >> 32;
    }
  };
  for (std::size_t index = 0; index < inputs.size(); ++index) set(inputs[index], index + 1);
  for (const Bit gate : gates)
    set(gate, shapes[circuit.left(gate).code] + shapes[circuit.right(gate).code]);
  return shapes;
}

}  // namespace

Problem problem_of(const Circuit& circuit, Bit goal, std::vector<std::uint32_t>& variables) {
  std::vector<Bit> gates;
  std::vector<Bit> inputs;
  for (const Bit node : circuit.cone(goal))
    (circuit.is_input(node) ? inputs : gates).push_back(node);
  std::ranges::sort(inputs, {}, [&](Bit input) { return circuit.test(input).variable; });
  const std::vector<std::uint64_t> shapes = shapes_of(circuit, inputs, gates);
  std::vector<int> depths(circuit.size());
  for (const Bit gate : gates) {
    depths[gate.node()] =
        1 + std::max(depths[circuit.left(gate).node()], depths[circuit.right(gate).node()]);
  }
  std::ranges::sort(gates, {},
                    [&](Bit gate) { return std::pair(depths[gate.node()], shapes[gate.code]); });

  std::vector<Bit> renamed(circuit.size());
  const auto name_of = [&](Bit bit) { return renamed[bit.node()].negated_if(bit.is_negated()); };
  Problem problem;
  for (const Bit input : inputs) {
    renamed[input.node()] = bit_of_node(++problem.inputs);
    variables.push_back(circuit.test(input).variable);
  }
  for (const Bit gate : gates) {
    problem.gates.push_back(
        std::minmax({name_of(circuit.left(gate)), name_of(circuit.right(gate))}));
    renamed[gate.node()] = bit_of_node(problem.inputs + problem.gates.size());
  }
  problem.goal = name_of(goal);
  return problem;
}

Solution solve_by_sat(const Problem& problem, int most_conflicts,
                      const std::function<bool()>& must_stop) {
  constexpr int kSatisfiable = 10;
  constexpr int kUnsatisfiable = 20;
  struct Stop : CaDiCaL::Terminator {
    explicit Stop(const std::function<bool()>& asked) : asked(asked) {}
    bool terminate() override { return asked(); }
    const std::function<bool()>& asked;
  } stop(must_stop);

  CaDiCaL::Solver solver;
  solver.set("quiet", 1);
  const auto literal = [](Bit bit) {
    return static_cast<int>(bit.node() + 1) * (bit.is_negated() ? -1 : 1);
  };
  const auto add_clause = [&](std::initializer_list<Bit> bits) {
    for (const Bit bit : bits) solver.add(literal(bit));
    solver.add(0);
  };
  add_clause({kTrue});
  std::uint32_t node = problem.inputs;
  for (const auto& [left, right] : problem.gates) {
    const Bit gate = bit_of_node(++node);
    add_clause({~gate, left});
    add_clause({~gate, right});
    add_clause({gate, ~left, ~right});
  }
  add_clause({problem.goal});
  solver.connect_terminator(&stop);
  solver.limit("conflicts", most_conflicts);
  const int result = solver.solve();
  solver.disconnect_terminator();
  if (result != kSatisfiable) return {result == kUnsatisfiable ? Possible::no : Possible::unknown};
  Solution solution{Possible::yes};
  for (std::uint32_t input = 1; input <= problem.inputs; ++input)
    solution.inputs.push_back(solver.val(literal(bit_of_node(input))) > 0);
  return solution;
}

}  // namespace puyo::prover
