#include "variants/proving/prover/operations.h"

#include <algorithm>

namespace puyo::prover {
namespace {

// An addition, subtraction or multiplication.
Word exact_result(Circuit& circuit, LLVMOpcode opcode, const Word& a, const Word& b, Sign sign) {
  const std::size_t width = opcode == LLVMMul ? 2 * a.size() : a.size() + 2;
  const Word one = resized(a, width, sign);
  const Word other = resized(b, width, sign);
  return opcode == LLVMAdd   ? sum(circuit, one, other)
         : opcode == LLVMSub ? difference(circuit, one, other)
                             : product(circuit, one, other);
}

Word wrapping_result(const Operation& operation, LLVMOpcode opcode, const Word& a, const Word& b) {
  Circuit& circuit = operation.circuit;
  const Sign sign = LLVMGetNSW(operation.instruction) != 0 ? kSigned : Sign::none;
  const Word exact = exact_result(circuit, opcode, a, b, sign);
  if (sign == kSigned)
    operation.report_undefined(~fits(circuit, exact, a.size(), sign), "overflows a signed integer");
  return resized(exact, a.size());
}

Word divided(const Operation& operation, LLVMOpcode opcode, const Word& a, const Word& b) {
  Circuit& circuit = operation.circuit;
  const bool is_signed = opcode == LLVMSDiv || opcode == LLVMSRem;
  operation.report_undefined(~circuit.any(b), "divides by zero");
  if (is_signed) {
    const Bit is_lowest = is_number(circuit, reversed(a), 1);
    operation.report_undefined(circuit.both(circuit.all(b), is_lowest),
                               "overflows a signed integer");
  }
  const Division division = divide(circuit, a, b, is_signed ? kSigned : Sign::none);
  return opcode == LLVMSDiv || opcode == LLVMUDiv ? division.quotient : division.remainder;
}

Word shifted(const Operation& operation, LLVMOpcode opcode, const Word& word, const Word& count) {
  Circuit& circuit = operation.circuit;
  operation.report_undefined(~is_less(circuit, count, number(word.size(), count.size())),
                             "shifts by a count that is negative or too large");
  return opcode == LLVMShl
             ? shifted_left(circuit, word, count)
             : shifted_right(circuit, word, count, opcode == LLVMAShr ? kSigned : Sign::none);
}

void require_one_object(const Operation& operation, const Word& a, const Word& b) {
  operation.report_undefined(~is_equal(operation.circuit, object_of(a), object_of(b)),
                             "compares or subtracts pointers into different variables");
}

Bit compared(const Operation& operation, const Word& a, const Word& b) {
  Circuit& circuit = operation.circuit;
  const LLVMIntPredicate test = LLVMGetICmpPredicate(operation.instruction);
  if (test == LLVMIntEQ || test == LLVMIntNE)
    return is_equal(circuit, a, b).negated_if(test == LLVMIntNE);
  if (is_pointer(LLVMGetOperand(operation.instruction, 0))) require_one_object(operation, a, b);
  const Sign sign = test >= LLVMIntSGT ? kSigned : Sign::none;
  switch (test) {
    case LLVMIntULT:
    case LLVMIntSLT: return is_less(circuit, a, b, sign);
    case LLVMIntUGE:
    case LLVMIntSGE: return ~is_less(circuit, a, b, sign);
    case LLVMIntUGT:
    case LLVMIntSGT: return is_less(circuit, b, a, sign);
    default: return ~is_less(circuit, b, a, sign);
  }
}

// Our addresses are made up, and only the distance between two is real.
bool subtracts_pointers(Value value) {
  return LLVMGetInstructionOpcode(value) == LLVMSub &&
         LLVMIsAPtrToIntInst(LLVMGetOperand(value, 0)) != nullptr &&
         LLVMIsAPtrToIntInst(LLVMGetOperand(value, 1)) != nullptr;
}

Word address_as_number(const Operation& operation) {
  for (LLVMUseRef use = LLVMGetFirstUse(operation.instruction); use != nullptr;
       use = LLVMGetNextUse(use)) {
    if (!subtracts_pointers(LLVMGetUser(use)) || operation.width() != kAddressBits)
      throw Unmodelled("an address that is used as a number");
  }
  return operation.operands[0];
}

Word moved_address(const Operation& operation) {
  const Word& address = operation.operands[0];
  Word moved = sum(operation.circuit, address,
                   operation.module.distance(operation.instruction, operation.operands));
  const Bit stays = is_equal(operation.circuit, object_of(moved), object_of(address));
  operation.report_undefined(~stays, "goes outside an array");
  std::copy(address.begin() + kOffsetBits, address.end(), moved.begin() + kOffsetBits);
  return moved;
}

Word result_of_lane(const Operation& operation, LLVMOpcode opcode, const std::vector<Word>& in) {
  Circuit& circuit = operation.circuit;
  const std::size_t width = operation.module.lane_bits(LLVMTypeOf(operation.instruction));
  switch (opcode) {
    case LLVMAdd:
    case LLVMSub:
    case LLVMMul: return wrapping_result(operation, opcode, in[0], in[1]);
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem: return divided(operation, opcode, in[0], in[1]);
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr: return shifted(operation, opcode, in[0], in[1]);
    case LLVMAnd: return bitwise(circuit, &Circuit::both, in[0], in[1]);
    case LLVMOr: return bitwise(circuit, &Circuit::either, in[0], in[1]);
    case LLVMXor: return bitwise(circuit, &Circuit::differ, in[0], in[1]);
    case LLVMICmp: return {compared(operation, in[0], in[1])};
    case LLVMSelect: return choose(circuit, in[0][0], in[1], in[2]);
    case LLVMTrunc:
    case LLVMZExt: return resized(in[0], width);
    case LLVMSExt: return resized(in[0], width, kSigned);
    case LLVMIntToPtr: throw Unmodelled("a number that is used as an address");
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
    case LLVMFence: throw Unmodelled("an atomic operation");
    case LLVMVAArg: throw Unmodelled("a varying number of arguments");
    default: throw Unmodelled("floating-point arithmetic, or another instruction there");
  }
}

std::vector<Word> indexed_lanes(const Operation& operation) {
  std::vector<Word> all = lanes(operation.operands[0], operation.operand_lane_bits());
  const Word index = resized(operation.operands.back(), 64);
  operation.report_undefined(~is_less(operation.circuit, index, number(all.size(), 64)),
                             "goes outside a vector");
  return all;
}

Word with_lane(const Operation& operation) {
  Circuit& circuit = operation.circuit;
  std::vector<Word> all = indexed_lanes(operation);
  for (std::size_t lane = 0; lane < all.size(); ++lane) {
    all[lane] = choose(circuit, is_number(circuit, operation.operands[2], lane),
                       operation.operands[1], all[lane]);
  }
  return joined(all);
}

Word shuffled(const Operation& operation) {
  std::vector<Word> from = lanes(joined(operation.operands), operation.operand_lane_bits());
  std::vector<Word> to(LLVMGetNumMaskElements(operation.instruction), from[0]);
  for (unsigned lane = 0; lane < to.size(); ++lane) {
    const int source = LLVMGetMaskValue(operation.instruction, lane);
    if (source == LLVMGetUndefMaskElem()) {
      for (Bit& bit : to[lane]) bit = operation.circuit.new_unknown();
    } else {
      to[lane] = from[source];
    }
  }
  return joined(to);
}

// The first bit of the field that an `extractvalue` or `insertvalue` names.
std::size_t field_start(const Operation& operation) {
  Module::Part field{LLVMTypeOf(LLVMGetOperand(operation.instruction, 0)), 0};
  for (const unsigned index :
       std::span(LLVMGetIndices(operation.instruction), LLVMGetNumIndices(operation.instruction))) {
    const Module::Part inner = operation.module.part(field.type, index);
    field = {inner.type, field.offset + inner.offset};
  }
  return 8 * field.offset;
}

// For `sadd.with.overflow`, `usub.sat` and their kin.
Word checked_result(const Operation& operation, std::string_view name, const Word& a,
                    const Word& b) {
  const Sign sign = name[0] == 's' ? kSigned : Sign::none;
  const LLVMOpcode opcode = name[1] == 'a' ? LLVMAdd : name[1] == 's' ? LLVMSub : LLVMMul;
  const Word exact = exact_result(operation.circuit, opcode, a, b, sign);
  if (name.substr(4).starts_with(".sat."))
    return saturated(operation.circuit, exact, a.size(), sign);
  // With operands of mixed signs clang works in 33 bits, and padding comes before the flag.
  const std::size_t flag = 8 * operation.module.part(LLVMTypeOf(operation.instruction), 1).offset;
  Word pair = resized(resized(exact, a.size()), flag);
  pair.push_back(~fits(operation.circuit, exact, a.size(), sign));
  return resized(pair, operation.width());
}

Word intrinsic_of_lane(const Operation& operation, std::string_view name,
                       const std::vector<Word>& in) {
  Circuit& circuit = operation.circuit;
  const std::string_view kind = name.substr(0, name.find('.'));
  const Word& a = in[0];
  if (kind == "expect") return a;
  if (kind == "ctpop") return count_ones(circuit, a);
  if (kind == "bitreverse") return reversed(a);
  if (kind == "bswap") {
    const std::vector<Word> bytes = lanes(a, 8);
    return joined({bytes.rbegin(), bytes.rend()});
  }
  if (kind == "ctlz" || kind == "cttz") {
    operation.report_undefined(circuit.both(in[1][0], ~circuit.any(a)),
                               "counts the zero bits of 0");
    return count_trailing_zeros(circuit, kind == "ctlz" ? reversed(a) : a);
  }
  if (kind == "abs") {
    Word size = negated_if(circuit, a.back(), a);
    operation.report_undefined(circuit.both(in[1][0], size.back()), "overflows a signed integer");
    return size;
  }
  if (kind == "fshl" || kind == "fshr") {
    const Word count = divide(circuit, in[2], number(a.size(), a.size()), Sign::none).remainder;
    const Word both = joined({in[1], a});
    return kind == "fshl" ? slice(shifted_left(circuit, both, count), a.size(), a.size())
                          : resized(shifted_right(circuit, both, count), a.size());
  }
  if (kind == "smin" || kind == "smax" || kind == "umin" || kind == "umax") {
    const Bit less = is_less(circuit, a, in[1], kind[0] == 's' ? kSigned : Sign::none);
    return choose(circuit, less.negated_if(kind.ends_with("max")), a, in[1]);
  }
  constexpr std::array kChecked{"sadd", "uadd", "ssub", "usub", "smul", "umul"};
  if (std::ranges::count(kChecked, kind) > 0 && !name.substr(4).starts_with(".fix"))
    return checked_result(operation, name, a, in[1]);
  throw Unmodelled("the operation llvm." + std::string(name));
}

}  // namespace

Word Operation::by_lane(const std::function<Word(const std::vector<Word>&)>& of_lane) const {
  const auto count_lanes = [&](std::size_t operand) -> std::size_t {
    const Type type = LLVMTypeOf(LLVMGetOperand(instruction, operand));
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetVectorSize(type) : 1;
  };
  const std::size_t count = operands.empty() ? 1 : count_lanes(0);
  if (count == 1) return of_lane(operands);
  std::vector<Word> results;
  for (std::size_t lane = 0; lane < count; ++lane) {
    std::vector<Word> parts = operands;
    for (std::size_t index = 0; index < parts.size(); ++index) {
      const std::size_t bits = operands[index].size() / count;
      if (count_lanes(index) == count) parts[index] = slice(operands[index], lane * bits, bits);
    }
    results.push_back(of_lane(parts));
  }
  return joined(results);
}

Word result_of_instruction(const Operation& operation) {
  const std::vector<Word>& in = operation.operands;
  const LLVMOpcode opcode = LLVMGetInstructionOpcode(operation.instruction);
  if (subtracts_pointers(operation.instruction)) require_one_object(operation, in[0], in[1]);
  switch (opcode) {
    case LLVMBitCast:
    case LLVMFreeze: return in[0];
    case LLVMPtrToInt: return address_as_number(operation);
    case LLVMGetElementPtr: return moved_address(operation);
    case LLVMExtractElement: return entry_at(operation.circuit, indexed_lanes(operation), in[1]);
    case LLVMInsertElement: return with_lane(operation);
    case LLVMShuffleVector: return shuffled(operation);
    case LLVMExtractValue: return slice(in[0], field_start(operation), operation.width());
    case LLVMInsertValue: {
      Word whole = in[0];
      std::ranges::copy(in[1], whole.begin() + field_start(operation));
      return whole;
    }
    default:
      return operation.by_lane(
          [&](const std::vector<Word>& lane) { return result_of_lane(operation, opcode, lane); });
  }
}

Word result_of_intrinsic(const Operation& operation, std::string_view name) {
  if (name.starts_with("x86.")) return result_of_x86(operation, name.substr(4));
  if (name.starts_with("threadlocal.address")) return operation.operands[0];
  if (name.starts_with("is.constant")) return {kFalse};
  if (name == "assume") {
    operation.report_undefined(~operation.operands[0][0], "assumes something that is false");
    return {};
  }
  if (operation.operands.empty()) throw Unmodelled("the operation llvm." + std::string(name));
  return operation.by_lane(
      [&](const std::vector<Word>& lane) { return intrinsic_of_lane(operation, name, lane); });
}

}  // namespace puyo::prover
