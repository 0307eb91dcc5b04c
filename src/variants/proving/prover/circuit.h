// An and-inverter graph. Equal gates are shared and constants are folded, so code that does not
// depend on the board costs no gates.
#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

namespace puyo::prover {

// A node's value, or its negation.
struct Bit {
  std::uint32_t code = 0;

  constexpr std::uint32_t node() const { return code >> 1; }
  constexpr bool is_negated() const { return (code & 1) != 0; }
  constexpr bool is_constant() const { return node() == 0; }
  constexpr Bit negated_if(bool negate) const { return {code ^ static_cast<unsigned>(negate)}; }
  constexpr Bit operator~() const { return {code ^ 1}; }
  auto operator<=>(const Bit&) const = default;
};

inline constexpr Bit kFalse{0};
inline constexpr Bit kTrue{1};

constexpr Bit bit_of_node(std::uint32_t node) { return {node << 1}; }

// An input: whether a variable has one of some values. Two tests of one variable fold into one,
// which takes the decoding of a cell's letter out of the circuit.
struct Test {
  std::uint32_t variable = 0;
  std::uint16_t values = 0b10;  // a bit for each
  std::uint16_t possible = 0b11;
};

class Circuit {
 public:
  static constexpr std::uint32_t kFirstUnknown = 1 << 24;  // the variables below are the caller's

  Circuit();

  Bit input(Test test);
  Bit new_unknown() { return input({next_unknown_++}); }
  Bit both(Bit a, Bit b);
  Bit either(Bit a, Bit b) { return ~both(~a, ~b); }
  Bit differ(Bit a, Bit b) { return choose(a, ~b, b); }
  Bit choose(Bit condition, Bit then, Bit otherwise);
  Bit all(std::span<const Bit> bits);
  Bit any(std::span<const Bit> bits);

  std::uint32_t size() const { return static_cast<std::uint32_t>(nodes_.size()); }
  bool is_input(Bit bit) const { return (nodes_[bit.node()].first & kInputMark) != 0; }
  bool is_gate(Bit bit) const { return !bit.is_constant() && !is_input(bit); }
  Test test(Bit input) const;
  Bit left(Bit gate) const { return {nodes_[gate.node()].first}; }
  Bit right(Bit gate) const { return {nodes_[gate.node()].second}; }

  // The nodes that the roots depend on, each after its operands. It leaves out those that are
  // known, and does not look behind them.
  template <class IsKnown>
  std::vector<Bit> cone(std::span<const Bit> roots, const IsKnown& is_known) const;
  std::vector<Bit> cone(Bit root) const {
    return cone({&root, 1}, [](Bit) { return false; });
  }

 private:
  using Node = std::pair<std::uint32_t, std::uint32_t>;
  static constexpr std::uint32_t kInputMark = 1U << 31;

  Bit shared(Node node);
  std::uint32_t& slot_of(Node node);
  bool implies(Bit a, Bit b) const;
  bool find_simpler(Bit gate, Bit other, Bit& simpler);

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> table_;
  std::uint32_t next_unknown_ = kFirstUnknown;
};

template <class IsKnown>
std::vector<Bit> Circuit::cone(std::span<const Bit> roots, const IsKnown& is_known) const {
  std::vector<Bit> found;
  std::vector<bool> is_met(size());
  std::vector<std::pair<Bit, bool>> waiting;  // and whether its operands are done
  for (const Bit root : roots) waiting.emplace_back(bit_of_node(root.node()), false);
  while (!waiting.empty()) {
    const auto [bit, is_ready] = waiting.back();
    waiting.pop_back();
    if (is_ready) found.push_back(bit);
    if (bit.is_constant() || is_met[bit.node()] || is_known(bit)) continue;
    is_met[bit.node()] = true;
    waiting.emplace_back(bit, true);
    if (is_input(bit)) continue;
    for (const Bit operand : {left(bit), right(bit)})
      waiting.emplace_back(bit_of_node(operand.node()), false);
  }
  return found;
}

}  // namespace puyo::prover
