// What an instruction gives, if that depends on its operands alone.
#pragma once

#include <functional>

#include "variants/proving/prover/module.h"

namespace puyo::prover {

struct Operation {
  Circuit& circuit;
  Module& module;
  Value instruction;
  std::vector<Word> operands;  // of a call, its arguments
  // Is told when the behaviour is undefined. The text follows "it".
  std::function<void(Bit when, const char* what)> report_undefined;

  std::size_t width() const { return module.bits(LLVMTypeOf(instruction)); }
  std::size_t operand_lane_bits() const {
    return module.lane_bits(LLVMTypeOf(LLVMGetOperand(instruction, 0)));
  }
  // Calls `of_lane` with the operands' lanes, or their whole if they are no vectors.
  Word by_lane(const std::function<Word(const std::vector<Word>&)>& of_lane) const;
};

// These throw Unmodelled.
Word result_of_instruction(const Operation& operation);
Word result_of_intrinsic(const Operation& operation, std::string_view name);  // after "llvm."
Word result_of_x86(const Operation& operation, std::string_view name);        // after "llvm.x86."

}  // namespace puyo::prover
