#include "variants/proving/prover/circuit.h"

#include <algorithm>

namespace puyo::prover {

Circuit::Circuit() : nodes_(1), table_(1024) {}

Bit Circuit::input(Test test) {
  const unsigned lowest = test.possible & -test.possible;
  const bool is_negated = (test.values & lowest) != 0;
  const unsigned values = (is_negated ? ~test.values : test.values) & test.possible;
  if (values == 0) return kFalse.negated_if(is_negated);
  return shared({test.variable | kInputMark, values << 16 | test.possible}).negated_if(is_negated);
}

Test Circuit::test(Bit input) const {
  const auto [variable, sets] = nodes_[input.node()];
  const auto possible = static_cast<std::uint16_t>(sets);
  const auto values = static_cast<std::uint16_t>(sets >> 16 ^ (input.is_negated() ? possible : 0));
  return {variable & ~kInputMark, values, possible};
}

Bit Circuit::both(Bit a, Bit b) {
  if (b < a) std::swap(a, b);
  if (a == kFalse || a == ~b) return kFalse;
  if (a == kTrue || a == b) return b;
  if (is_input(a) && is_input(b) && test(a).variable == test(b).variable) {
    Test common = test(a);
    common.values &= test(b).values;
    return input(common);
  }
  Bit simpler;
  if (find_simpler(a, b, simpler) || find_simpler(b, a, simpler)) return simpler;
  return shared({a.code, b.code});
}

Bit Circuit::choose(Bit condition, Bit then, Bit otherwise) {
  if (then == otherwise || condition == kTrue) return then;
  if (condition == kFalse) return otherwise;
  const Bit taken = both(condition, then);
  return either(taken, both(~condition, otherwise));
}

Bit Circuit::all(std::span<const Bit> bits) {
  Bit result = kTrue;
  for (const Bit bit : bits) result = both(result, bit);
  return result;
}

Bit Circuit::any(std::span<const Bit> bits) {
  Bit result = kFalse;
  for (const Bit bit : bits) result = either(result, bit);
  return result;
}

// As far as that is plain to see.
bool Circuit::implies(Bit a, Bit b) const {
  return a == b || (is_input(a) && is_input(b) && test(a).variable == test(b).variable &&
                    (test(a).values & ~test(b).values) == 0);
}

// Looks one gate deep. This lets the conditions of paths cancel where the paths meet again.
bool Circuit::find_simpler(Bit gate, Bit other, Bit& simpler) {
  if (!is_gate(gate)) return false;
  const auto found = [&](Bit bit) {
    simpler = bit;
    return true;
  };
  for (const auto& [x, y] :
       {std::pair(left(gate), right(gate)), std::pair(right(gate), left(gate))}) {
    if (implies(other, ~x)) return found(gate.is_negated() ? other : kFalse);
    if (!gate.is_negated() && implies(x, other)) return found(gate);
    if (gate.is_negated() && implies(other, x)) return found(both(other, ~y));
    // !(x & y) & !(x & !y)
    if (gate.is_negated() && other.is_negated() && is_gate(other) &&
        std::minmax({x, ~y}) == std::pair(left(other), right(other)))
      return found(~x);
  }
  return false;
}

std::uint32_t& Circuit::slot_of(Node node) {
  const std::size_t last = table_.size() - 1;
  std::size_t slot =
      ((std::uint64_t{node.first} << 32 | node.second) * 0x9E37'79B9'7F4A'7C15) >> 36 & last;
  while (table_[slot] != 0 && nodes_[table_[slot]] != node) slot = (slot + 1) & last;
  return table_[slot];
}

Bit Circuit::shared(Node node) {
  if (2 * nodes_.size() > table_.size()) {
    table_.assign(2 * table_.size(), 0);
    for (std::uint32_t index = 1; index < size(); ++index) slot_of(nodes_[index]) = index;
  }
  std::uint32_t& slot = slot_of(node);
  if (slot == 0) {
    slot = size();
    nodes_.push_back(node);
  }
  return bit_of_node(slot);
}

}  // namespace puyo::prover
