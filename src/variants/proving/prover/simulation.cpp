#include "variants/proving/prover/simulation.h"

#include <algorithm>
#include <random>

namespace puyo::prover {
namespace {

// The free bits of boards that differ in height and in their number of colours.
std::vector<Sample> random_boards(Colours colours) {
  std::vector<Sample> bits(Game::free_bit(1, 0, 0));
  std::mt19937 random(kCells);  // NOLINT(bugprone-random-generator-seed): every run is the same
  for (std::size_t board = 0; board < Sample().size(); ++board) {
    std::ranges::shuffle(colours, random);
    const std::size_t used = std::min(colours.size(), 2 + board % 5);
    const unsigned cells_to_a_gap = 3U << board / 5 % 7;
    // With few colours, the top row would otherwise never outlast a step.
    const bool is_chequered = board % 4 == 0;
    for (int cell = 0; cell < kCells; ++cell) {
      const std::size_t pick = is_chequered && random() % 8 != 0 ? cell + cell / kRows : random();
      bits[Game::free_bit(0, cell, 0)][board] = random() % cells_to_a_gap != 0;
      bits[Game::free_bit(0, cell, 1 + colours[pick % used])][board] = true;
    }
  }
  return bits;
}

}  // namespace

Simulation::Simulation(const Circuit& circuit, const Boards& boards)
    : circuit_(circuit), boards_(boards), cells_(kCells) {
  const std::vector<Sample> free_bits = random_boards(boards.colours());
  Circuit rules;
  Game game(rules, boards.colours(), {}, [&](std::uint32_t bit) { return rules.input({bit}); });
  std::vector<Sample> samples(1);
  const auto sample_of = [&](Bit bit) {
    return bit.is_negated() ? ~samples[bit.node()] : samples[bit.node()];
  };
  const auto sample_of_test = [&](int variable, unsigned values) {
    const Bit bit =
        game.meaning({static_cast<std::uint32_t>(variable), static_cast<std::uint16_t>(values),
                      static_cast<std::uint16_t>(boards.possible_values())});
    while (samples.size() < rules.size()) {
      const Bit node = bit_of_node(samples.size());
      samples.push_back(rules.is_input(node)
                            ? free_bits[rules.test(node).variable]
                            : sample_of(rules.left(node)) & sample_of(rules.right(node)));
    }
    return sample_of(bit);
  };
  for (int cell = 0; cell < kCells; ++cell) {
    for (int value = 0; value < kCellValues; ++value)
      cells_[cell][value] = sample_of_test(cell, 1U << value & boards.possible_values());
    // The tests that are true of an empty cell are the negations of these.
    for (unsigned values = 2; values <= boards.possible_values(); values += 2) {
      if ((values & ~boards.possible_values()) != 0) continue;
      const Test test{static_cast<std::uint32_t>(cell), static_cast<std::uint16_t>(values)};
      tests_.insert({of_input(test).sample, {cell, values}});
      if (is_of_colour_alone(values))
        next_tests_.insert({sample_of_test(kCells + cell, values), {cell, values}});
    }
  }
}

Sample Simulation::sample(Bit bit) {
  return bit.is_negated() ? ~known(bit).sample : known(bit).sample;
}

int Simulation::last_board(Bit bit) { return known(bit).stage / 2; }

bool Simulation::is_of_board_alone(Bit gate, int board) {
  return circuit_.is_gate(gate) && known(gate).first_board == board && last_board(gate) == board;
}

std::optional<Bit> Simulation::test_like(Bit gate) {
  const std::optional<Bit> like = find(tests_, sample(gate), last_board(gate));
  // A colour that went through the fall, and stayed where it was in each sample.
  if (like && known(*like).stage < known(gate).stage) return std::nullopt;
  return like;
}

std::optional<Bit> Simulation::next_test_like(Bit gate) {
  return find(next_tests_, sample(gate), last_board(gate) + 1);
}

std::optional<Bit> Simulation::find(const Tests& tests, const Sample& sample, int board) const {
  if (sample.none() || sample.all()) return std::nullopt;
  for (const bool is_negated : {false, true}) {
    const auto test = tests.find(is_negated ? ~sample : sample);
    if (test != tests.end())
      return boards_.has(board, test->second.first, test->second.second).negated_if(is_negated);
  }
  return std::nullopt;
}

const Simulation::Known& Simulation::known(Bit bit) {
  const auto is_known = [&](Bit one) { return one.is_constant() || nodes_.contains(one.node()); };
  const auto of_node = [&](Bit node) -> Known {
    if (circuit_.is_input(node)) return of_input(circuit_.test(node));
    const Bit left = circuit_.left(node);
    const Bit right = circuit_.right(node);
    return {sample(left) & sample(right), std::max(known(left).stage, known(right).stage),
            std::min(known(left).first_board, known(right).first_board)};
  };
  std::vector<Bit> waiting;
  if (!is_known(bit)) waiting.push_back(bit_of_node(bit.node()));
  while (!waiting.empty()) {
    const Bit node = waiting.back();
    if (circuit_.is_gate(node) && !is_known(circuit_.left(node))) {
      waiting.push_back(bit_of_node(circuit_.left(node).node()));
    } else if (circuit_.is_gate(node) && !is_known(circuit_.right(node))) {
      waiting.push_back(bit_of_node(circuit_.right(node).node()));
    } else {
      nodes_.emplace(node.node(), of_node(node));
      waiting.pop_back();
    }
  }
  return nodes_[bit.node()];
}

Simulation::Known Simulation::of_input(Test test) const {
  Sample sample;
  if (test.variable >= Circuit::kFirstUnknown) {
    std::mt19937_64 random(test.variable);
    for (std::size_t done = 0; done < sample.size(); done += 64)
      sample = sample << 64 | Sample(random());
    return {sample};
  }
  for (int value = 0; value < kCellValues; ++value) {
    if ((test.values >> value & 1) != 0) sample |= cells_[test.variable % kCells][value];
  }
  const int board = static_cast<int>(test.variable / kCells);
  return {sample, 2 * board + (is_of_colour_alone(test.values) ? 0 : 1), board};
}

}  // namespace puyo::prover
