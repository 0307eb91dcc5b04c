// The order in which a function's blocks are run. Any order gives the right circuit; this one lets
// paths meet as soon as they can, so that a loop's counter stays a constant.
#pragma once

#include <tuple>
#include <unordered_set>

#include "variants/proving/prover/module.h"

namespace puyo::prover {

using Block = LLVMBasicBlockRef;

// A place where paths wait for each other. The lowest goes first.
struct Turn {
  int after;     // the block's number; for a loop's next round, that of the loop's last block
  int repeated;  // 0, or how far back the loop starts, from 1
  auto operator<=>(const Turn&) const = default;
};

// It relies on clang, which writes blocks in the order of the source.
class ControlFlow {
 public:
  explicit ControlFlow(Value function);

  Turn turn(Block from, Block to) const;
  Block block(Turn turn) const;
  int count_loops_around(Block block) const;
  bool is_used_elsewhere(Value instruction) const { return used_elsewhere_.contains(instruction); }

 private:
  std::vector<Block> blocks_;
  std::unordered_map<Block, int> numbers_;
  std::map<int, int> loops_;  // from the first block to the last
  std::unordered_set<Value> used_elsewhere_;
};

// Clang sends each way out of a scope through one such block, and then parts them again.
bool ends_a_scope(Block block);

// What a block does that never goes on, such as a failed check. The text follows "it".
const char* fault_in(Block block);

}  // namespace puyo::prover
