#include "variants/proving/prover/control_flow.h"

#include <algorithm>

namespace puyo::prover {

ControlFlow::ControlFlow(Value function) : blocks_(LLVMCountBasicBlocks(function)) {
  LLVMGetBasicBlocks(function, blocks_.data());
  for (const Block block : blocks_) numbers_.emplace(block, numbers_.size());
  for (const Block block : blocks_) {
    const Value last = LLVMGetBasicBlockTerminator(block);
    for (unsigned index = 0; index < LLVMGetNumSuccessors(last); ++index) {
      const int next = numbers_[LLVMGetSuccessor(last, index)];
      if (next <= numbers_[block]) loops_[next] = numbers_[block];
    }
    for (Value one = LLVMGetFirstInstruction(block); one != nullptr;
         one = LLVMGetNextInstruction(one)) {
      for (LLVMUseRef use = LLVMGetFirstUse(one); use != nullptr; use = LLVMGetNextUse(use)) {
        if (LLVMGetInstructionParent(LLVMGetUser(use)) != block) used_elsewhere_.insert(one);
      }
      if (LLVMIsAPHINode(one) != nullptr) used_elsewhere_.insert(one);
    }
  }
}

Turn ControlFlow::turn(Block from, Block to) const {
  const int next = numbers_.at(to);
  if (next > numbers_.at(from)) return {next, 0};
  return {loops_.at(next), loops_.at(next) - next + 1};
}

Block ControlFlow::block(Turn turn) const {
  return blocks_[turn.after - std::max(turn.repeated - 1, 0)];
}

int ControlFlow::count_loops_around(Block block) const {
  const int number = numbers_.at(block);
  return static_cast<int>(std::ranges::count_if(
      loops_, [&](const auto& loop) { return loop.first <= number && number <= loop.second; }));
}

bool ends_a_scope(Block block) {
  const std::string_view name = LLVMGetBasicBlockName(block);
  return name.starts_with("cleanup") && !name.starts_with("cleanup.");
}

const char* fault_in(Block block) {
  const Value last = LLVMGetBasicBlockTerminator(block);
  if (LLVMGetInstructionOpcode(last) != LLVMUnreachable) return nullptr;
  const Value call = LLVMIsACallInst(LLVMGetPreviousInstruction(last));
  if (call == nullptr) return "reaches a place that must not be reached";
  const std::string_view name = name_of(LLVMGetCalledValue(call));
  if (name.starts_with("__ubsan_handle_out_of_bounds")) return "goes outside an array";
  if (name.starts_with("__ubsan_handle_shift"))
    return "shifts by a count that is negative or too large";
  if (name.starts_with("__ubsan_handle_load")) return "reads a bool that is neither 0 nor 1";
  if (name.starts_with("__ubsan_handle_divrem"))
    return "divides by zero, or overflows in a division";
  if (name.starts_with("__ubsan_handle")) return "overflows a signed integer";
  return name.find("_assert_fail") != name.npos ? "fails an assertion"
                                                : "stops, and does not return";
}

}  // namespace puyo::prover
