// SAT sweeping: a gate that looks like one of the rules' bits in simulation, and is then proved
// equal to it, is replaced by it. That cuts one hard question into small ones. Once a variant's
// "this cell pops" is the rules' own, its fall can be proved without a look at how groups are
// found. Once its next board is the rules' own, its next step poses the same problems again.
#pragma once

#include "variants/proving/prover/decider.h"
#include "variants/proving/prover/simulation.h"

namespace puyo::prover {

class Sweeper {
 public:
  Sweeper(Circuit& circuit, const Boards& boards, Decider& decider)
      : circuit_(circuit), boards_(boards), decider_(decider), simulation_(circuit, boards) {}

  // The board of the game that the variant is known to have reached.
  int board() const { return board_; }
  void start_game();
  int failed_guesses() const { return failed_guesses_; }

  // Bits that are true where the first step seems to break the rules, and may really do so.
  const std::vector<Bit>& leads() const { return leads_; }

  // Whether it is true on one of the simulation's boards.
  bool is_seen(Bit bit) {
    return simulation_.last_board(bit) == 0 && simulation_.sample(bit).any();
  }

  // The same bits, in terms of the rules' as far as that is proved.
  std::vector<Bit> simplified(std::vector<Bit> bits);

  // Whether a path with these conditions can be taken.
  Possible can_hold(const std::vector<Bit>& conditions);

  // Of bits of which some can be true, makes those false that are proved never to be.
  void rule_out(std::vector<Bit>& bits);

  // If these bits hold the next board or rest on it, they are rebuilt from it, and the game goes on
  // from there.
  bool reach_next_board(std::vector<Bit>& bits);

 private:
  using Guess = std::pair<Bit, Bit>;                            // that these are equal
  using Replacements = std::unordered_map<std::uint32_t, Bit>;  // by node

  bool is_replaced(Bit bit) const { return bit.is_constant() || replaced_.contains(bit.node()); }
  Bit replacement(Bit bit) const;
  void replace(Bit bit, Bit by) { replaced_[bit.node()] = by.negated_if(bit.is_negated()); }
  std::vector<Guess> rebuild(const std::vector<Bit>& bits);
  std::vector<Bit> simplified_further(const std::vector<Bit>& bits);
  std::vector<bool> prove(const std::vector<Guess>& guesses);
  std::optional<Replacements> find_next_board(const std::vector<Bit>& bits);
  Possible can_be_true(Bit bit, int effort);

  Circuit& circuit_;
  const Boards& boards_;
  Decider& decider_;
  Simulation simulation_;
  std::vector<Bit> leads_;
  int board_ = 0;
  int failed_guesses_ = 0;
  Replacements replaced_;
};

}  // namespace puyo::prover
