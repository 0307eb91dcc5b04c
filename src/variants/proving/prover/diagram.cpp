// A reduced, ordered binary decision diagram with negated edges. The packaged libraries keep theirs
// in globals, and here each thread needs its own.
#include <algorithm>

#include "variants/proving/prover/problem.h"

namespace puyo::prover {
namespace {

class Diagram {
 public:
  explicit Diagram(std::size_t most_steps) : steps_left_(most_steps) {}

  // From then on its results mean nothing.
  bool has_given_up() const { return steps_left_ == 0; }

  Bit input(std::uint32_t index) { return decision({index, kFalse, kTrue}); }

  Bit both(Bit a, Bit b) {
    if (b < a) std::swap(a, b);
    if (a == kFalse || a == ~b || has_given_up()) return kFalse;
    if (a == kTrue || a == b) return b;
    const std::size_t key = hash(0, a, b);
    const Remembered known = results_[key & (results_.size() - 1)];
    if (known.a == a && known.b == b) return known.result;
    --steps_left_;
    const std::uint32_t input = std::min(nodes_[a.node()].input, nodes_[b.node()].input);
    const Bit low = both(given(a, input, false), given(b, input, false));
    const Bit high = both(given(a, input, true), given(b, input, true));
    const Bit result = decision({input, low, high});
    results_[key & (results_.size() - 1)] = {a, b, result};
    return result;
  }

  // With as few inputs set as come easily, which makes for a small board.
  std::vector<bool> example(Bit bit, std::size_t inputs) const {
    std::vector<bool> values(inputs);
    while (!bit.is_constant()) {
      const std::uint32_t input = nodes_[bit.node()].input;
      values[input] = given(bit, input, false) == kFalse;
      bit = given(bit, input, values[input]);
    }
    return values;
  }

 private:
  struct Decision {
    std::uint32_t input;
    Bit low, high;  // `low` is never negated

    bool operator==(const Decision&) const = default;
  };
  struct Remembered {
    Bit a, b, result;
  };

  static std::size_t hash(std::uint64_t input, Bit a, Bit b) {
    return ((std::uint64_t{a.code} << 32 | b.code) + (input << 20)) * 0x9E37'79B9'7F4A'7C15 >> 36;
  }

  Bit given(Bit bit, std::uint32_t input, bool value) const {
    const Decision& top = nodes_[bit.node()];
    return top.input != input ? bit : (value ? top.high : top.low).negated_if(bit.is_negated());
  }

  std::uint32_t& slot_of(const Decision& node) {
    const std::size_t last = table_.size() - 1;
    std::size_t slot = hash(node.input, node.low, node.high) & last;
    while (table_[slot] != 0 && nodes_[table_[slot]] != node) slot = (slot + 1) & last;
    return table_[slot];
  }

  Bit decision(const Decision& node) {
    if (node.low == node.high) return node.low;
    if (node.low.is_negated()) return ~decision({node.input, ~node.low, ~node.high});
    if (2 * nodes_.size() > table_.size()) {
      table_.assign(4 * table_.size(), 0);
      results_.assign(std::min(table_.size(), kMostRemembered), {});
      for (std::uint32_t index = 1; index < nodes_.size(); ++index) slot_of(nodes_[index]) = index;
    }
    std::uint32_t& slot = slot_of(node);
    if (slot == 0) {
      slot = static_cast<std::uint32_t>(nodes_.size());
      nodes_.push_back(node);
    }
    return bit_of_node(slot);
  }

  static constexpr std::size_t kFirstSize = 4096;
  static constexpr std::size_t kMostRemembered = 1 << 18;  // more would only miss the cache

  std::size_t steps_left_;
  std::vector<Decision> nodes_{{UINT32_MAX, kFalse, kFalse}};
  std::vector<std::uint32_t> table_ = std::vector<std::uint32_t>(kFirstSize);
  std::vector<Remembered> results_ = std::vector<Remembered>(kFirstSize);
};

}  // namespace

Solution solve_by_diagram(const Problem& problem, std::size_t most_steps) {
  Diagram diagram(most_steps);
  std::vector<Bit> nodes{kFalse};
  const auto diagram_of = [&](Bit bit) { return nodes[bit.node()].negated_if(bit.is_negated()); };
  for (std::uint32_t input = 0; input < problem.inputs; ++input)
    nodes.push_back(diagram.input(input));
  for (const auto& [left, right] : problem.gates) {
    nodes.push_back(diagram.both(diagram_of(left), diagram_of(right)));
    if (diagram.has_given_up()) return {};
  }
  const Bit goal = diagram_of(problem.goal);
  if (goal == kFalse) return {Possible::no};
  return {Possible::yes, diagram.example(goal, problem.inputs)};
}

}  // namespace puyo::prover
