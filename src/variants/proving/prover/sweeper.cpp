#include "variants/proving/prover/sweeper.h"

#include <algorithm>
#include <set>
#include <utility>

namespace puyo::prover {
namespace {

// A guess that needs more is dropped, which costs speed and never soundness.
constexpr int kSweepingEffort = 3;
// Less, since it is asked at each access to memory, and a failure only leaves more targets.
constexpr int kEffortToRuleOut = 1;

}  // namespace

void Sweeper::start_game() {
  board_ = 0;
  simulation_.forget();
  replaced_.clear();
  leads_.clear();
}

Bit Sweeper::replacement(Bit bit) const {
  return bit.is_constant() ? bit : replaced_.at(bit.node()).negated_if(bit.is_negated());
}

// Rebuilds each gate from its operands' replacements. One that looks like a test of a cell waits
// for its proof, and so does all that depends on it.
std::vector<Sweeper::Guess> Sweeper::rebuild(const std::vector<Bit>& bits) {
  std::map<Bit, Bit> guesses;
  const bool has_time = !decider_.is_out_of_time();
  for (const Bit node : circuit_.cone(bits, [&](Bit bit) { return is_replaced(bit); })) {
    if (circuit_.is_input(node)) {
      replace(node, node);
      continue;
    }
    if (!is_replaced(circuit_.left(node)) || !is_replaced(circuit_.right(node))) continue;
    const Bit gate =
        circuit_.both(replacement(circuit_.left(node)), replacement(circuit_.right(node)));
    if (!is_replaced(gate)) {
      const auto like = has_time && simulation_.is_of_board_alone(gate, board_)
                            ? simulation_.test_like(gate)
                            : std::nullopt;
      if (like) {
        guesses[gate] = *like;
        continue;
      }
      replace(gate, gate);
    }
    replace(node, replacement(gate));
  }
  return {guesses.begin(), guesses.end()};
}

std::vector<bool> Sweeper::prove(const std::vector<Guess>& guesses) {
  std::vector<Question> questions;
  questions.reserve(guesses.size());
  for (const auto& [bit, like] : guesses) {
    const Detail least =
        simulation_.sees_pops(bit, board_) ? Detail::free_pops : Detail::free_boards;
    questions.push_back({circuit_.differ(bit, like), board_, kSweepingEffort, least});
  }
  std::vector<bool> are_equal;
  for (const Answer& answer : decider_.answer(questions)) {
    are_equal.push_back(answer.possible == Possible::no);
    failed_guesses_ += are_equal.back() ? 0 : 1;
  }
  return are_equal;
}

Possible Sweeper::can_be_true(Bit bit, int effort) {
  if (bit == kFalse) return Possible::no;
  if (simulation_.sample(bit).any()) return Possible::yes;
  return decider_.answer({{bit, board_, effort, Detail::free_pops, Detail::free_pops}})[0].possible;
}

std::vector<Bit> Sweeper::simplified(std::vector<Bit> bits) {
  for (auto guesses = rebuild(bits); !guesses.empty(); guesses = rebuild(bits)) {
    const std::vector<bool> are_equal = prove(guesses);
    for (std::size_t index = 0; index < guesses.size(); ++index) {
      const auto [gate, like] = guesses[index];
      replace(gate, are_equal[index] ? like : gate);
    }
  }
  for (Bit& bit : bits) bit = replacement(bit);
  return bits;
}

// Also tries whether a bit is a constant, or says that something pops. Too many gates only look so
// for that to be tried on each.
std::vector<Bit> Sweeper::simplified_further(const std::vector<Bit>& bits) {
  std::vector<Bit> simpler = simplified(bits);
  const Bit pops = boards_.pops(board_);
  std::map<Bit, Bit> found;
  for (const Bit bit : simpler) {
    if (!simulation_.is_of_board_alone(bit, board_)) continue;
    for (const Bit like : {kFalse, kTrue, pops, ~pops}) {
      if (bit != like && simulation_.sample(bit) == simulation_.sample(like)) found[bit] = like;
    }
  }
  const std::vector<Guess> guesses(found.begin(), found.end());
  const std::vector<bool> are_equal = prove(guesses);
  for (std::size_t index = 0; index < guesses.size(); ++index) {
    if (are_equal[index]) continue;
    const auto [bit, like] = guesses[index];
    found.erase(bit);
    if (board_ == 0 && !like.is_constant()) leads_.push_back(circuit_.differ(bit, like));
  }
  for (std::size_t index = 0; index < bits.size(); ++index) {
    const auto like = found.find(simpler[index]);
    if (like != found.end()) replace(bits[index], simpler[index] = like->second);
  }
  return simpler;
}

Possible Sweeper::can_hold(const std::vector<Bit>& conditions) {
  std::vector<Bit> simpler = simplified(conditions);
  if (board_ == kLastBoard) {
    simpler = simplified_further(conditions);
    simpler.push_back(~boards_.pops(kLastBoard));
  }
  // Without what led to this board, the question is the same in every step.
  std::vector<Bit> latest = simpler;
  std::erase_if(latest, [&](Bit bit) { return simulation_.last_board(bit) < board_; });
  return can_be_true(circuit_.all(latest), kSweepingEffort);
}

void Sweeper::rule_out(std::vector<Bit>& bits) {
  const std::vector<Bit> simpler = simplified(bits);
  Bit any_unseen = kFalse;
  for (const Bit bit : simpler) {
    if (simulation_.sample(bit).none()) any_unseen = circuit_.either(any_unseen, bit);
  }
  if (can_be_true(any_unseen, kEffortToRuleOut) != Possible::no) {
    ++failed_guesses_;
    return;
  }
  for (std::size_t index = 0; index < bits.size(); ++index) {
    if (simulation_.sample(simpler[index]).none()) bits[index] = kFalse;
  }
}

// The gates nearest to these bits that are proved to be tests of the next board. Nothing unless
// each cell has one, and all that look like one are one.
std::optional<Sweeper::Replacements> Sweeper::find_next_board(const std::vector<Bit>& bits) {
  std::array<std::map<Bit, Bit>, kColumns> guesses;
  std::set<std::uint32_t> cells;
  // Further back, more gates only look like the next board, so the bits themselves are tried first.
  for (const bool looks_back : {false, true}) {
    if (cells.size() == kCells) break;
    circuit_.cone(bits, [&](Bit node) {
      if (!circuit_.is_gate(node) || simulation_.last_board(node) != board_) return true;
      const std::optional<Bit> like = simulation_.next_test_like(node);
      if (!like) return !looks_back;
      const std::uint32_t cell = circuit_.test(*like).variable % kCells;
      cells.insert(cell);
      guesses[cell / kRows][node] = *like;
      return true;
    });
  }
  if (cells.size() < kCells) return std::nullopt;

  // A whole column is hardly more work than one of its bits.
  std::vector<Guess> columns(kColumns);
  for (int column = 0; column < kColumns; ++column) {
    Bit& differs = columns[column].first;
    for (const auto& [gate, like] : guesses[column])
      differs = circuit_.either(differs, circuit_.differ(gate, like));
  }
  const std::vector<bool> are_right = prove(columns);
  Replacements next;
  for (int column = 0; column < kColumns; ++column) {
    if (!are_right[column] && board_ == 0) leads_.push_back(columns[column].first);
    for (const auto& [gate, like] : guesses[column]) next[gate.node()] = like;
  }
  if (std::find(are_right.begin(), are_right.end(), false) != are_right.end()) return std::nullopt;
  return next;
}

bool Sweeper::reach_next_board(std::vector<Bit>& bits) {
  if (board_ == kLastBoard) return false;
  std::optional<Replacements> next = find_next_board(simplified(bits));
  if (!next) return false;
  const std::vector<Bit> before = simplified_further(bits);

  // A loop may have begun the next step already, so all that rests on those gates is rebuilt.
  ++board_;
  simulation_.forget();
  Replacements earlier = std::exchange(replaced_, std::move(*next));
  const std::vector<Bit> after = simplified_further(before);
  replaced_ = std::move(earlier);
  for (std::size_t index = 0; index < bits.size(); ++index) {
    if (circuit_.is_gate(after[index])) replace(after[index], after[index]);
    if (circuit_.is_gate(after[index]) && after[index] != before[index])
      replace(bits[index], after[index]);
  }
  bits = after;
  return true;
}

}  // namespace puyo::prover
