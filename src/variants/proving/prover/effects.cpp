// The executor's instructions that use memory, and its calls.
#include <algorithm>

#include "variants/proving/prover/executor.h"

namespace puyo::prover {
namespace {

bool has_no_effect(std::string_view function) {
  constexpr std::array kStarts{"llvm.dbg.", "llvm.prefetch", "llvm.invariant.",
                               "llvm.experimental.noalias", "llvm.x86.avx.vzeroupper"};
  // The last is the constructor that <iostream> brings.
  constexpr std::array kNames{"__cxa_atexit", "_ZNSt8ios_base4InitC1Ev"};
  return std::ranges::count(kNames, function) > 0 ||
         std::ranges::any_of(kStarts, [&](const char* one) { return function.starts_with(one); });
}

LLVMAttributeRef attribute_of(Value call, unsigned argument, std::string_view name) {
  return LLVMGetCallSiteEnumAttribute(call, argument + 1,
                                      LLVMGetEnumAttributeKindForName(name.data(), name.size()));
}

unsigned alignment_of(Value call, unsigned argument) {
  const LLVMAttributeRef alignment = attribute_of(call, argument, "align");
  return alignment == nullptr ? 1 : LLVMGetEnumAttributeValue(alignment);
}

// Which bytes a `restrict` pointer reaches is not followed, so it must have a variable to itself.
void require_apart(Circuit& circuit, Value call, Value function,
                   const std::vector<Word>& arguments) {
  constexpr std::string_view kRestrict = "noalias";
  const unsigned kind = LLVMGetEnumAttributeKindForName(kRestrict.data(), kRestrict.size());
  for (unsigned one = 0; one < arguments.size(); ++one) {
    if (LLVMGetEnumAttributeAtIndex(function, one + 1, kind) == nullptr ||
        attribute_of(call, one, "sret") != nullptr)
      continue;
    for (unsigned other = 0; other < arguments.size(); ++other) {
      if (other != one && is_pointer(LLVMGetOperand(call, other)) &&
          is_equal(circuit, object_of(arguments[one]), object_of(arguments[other])) != kFalse)
        throw Unmodelled("a restrict pointer and another into the same variable");
    }
  }
}

// Whether an address is only compared, subtracted, or handed on as a plain pointer.
bool is_only_a_bound(Value address) {
  for (LLVMUseRef use = LLVMGetFirstUse(address); use != nullptr; use = LLVMGetNextUse(use)) {
    const Value user = LLVMGetUser(use);
    if (LLVMIsAICmpInst(user) != nullptr || LLVMIsAPtrToIntInst(user) != nullptr) continue;
    const bool is_call = LLVMIsACallInst(user) != nullptr || LLVMIsAInvokeInst(user) != nullptr;
    if (!is_call || LLVMIsAMemCpyInst(user) != nullptr) return false;  // as structs are copied
    for (unsigned index = 0; index < LLVMGetNumArgOperands(user); ++index) {
      const bool is_object = attribute_of(user, index, "dereferenceable") != nullptr ||
                             attribute_of(user, index, "byval") != nullptr;
      if (is_object && LLVMGetOperand(user, index) == address) return false;
    }
  }
  return true;
}

// In `rows[r][c]++`, and where a reference is bound, clang's check lets `c` be the row's length.
// The address is then in the next row, so `access` finds nothing wrong either.
Bit is_just_past_an_inner_array(const Operation& subscript) {
  const Type array = LLVMGetGEPSourceElementType(subscript.instruction);
  if (LLVMGetTypeKind(array) != LLVMArrayTypeKind || subscript.operands.size() != 3) return kFalse;
  const Value base = LLVMGetOperand(subscript.instruction, 0);
  const Type variable = LLVMIsAAllocaInst(base) != nullptr       ? LLVMGetAllocatedType(base)
                        : LLVMIsAGlobalVariable(base) != nullptr ? LLVMGlobalGetValueType(base)
                                                                 : nullptr;
  const unsigned length = LLVMGetArrayLength(array);  // 0 if it is not known
  if (length == 0 || variable == array || is_only_a_bound(subscript.instruction)) return kFalse;
  return is_number(subscript.circuit, subscript.operands[2], length);
}

}  // namespace

Operation Executor::operation_of(Value instruction, std::vector<Word> operands, const Path& path) {
  return {circuit_, module_, instruction, std::move(operands),
          [this, &path](Bit when, const char* what) { report_undefined(when, what, path); }};
}

Word Executor::execute(Value instruction, Path& path) {
  switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMCall: return execute_call(instruction, path);
    case LLVMLoad: return load(instruction, path);
    case LLVMAlloca: {
      const Block block = LLVMGetInstructionParent(instruction);
      if (LLVMGetPreviousBasicBlock(block) != nullptr ||
          known_value(value_of(LLVMGetOperand(instruction, 0), path)) != 1)
        throw Unmodelled("an array whose size is no constant");
      return allocate(path.memory, {module_.unset_bytes(LLVMGetAllocatedType(instruction)),
                                    LLVMGetAlignment(instruction)});
    }
    case LLVMStore: {
      const std::vector<Word> in = operands_of(instruction, 2, path);
      write(in[1], module_.bytes_of(in[0], LLVMTypeOf(LLVMGetOperand(instruction, 0))),
            LLVMGetAlignment(instruction), path);
      return {};
    }
    default: break;
  }
  const Operation operation = operation_of(
      instruction, operands_of(instruction, LLVMGetNumOperands(instruction), path), path);
  if (LLVMIsAGetElementPtrInst(instruction) != nullptr) {
    report_undefined(is_just_past_an_inner_array(operation),
                     "indexes just past the end of an array", path);
  }
  return result_of_instruction(operation);
}

Word Executor::execute_call(Value instruction, Path& path) {
  if (LLVMIsAInlineAsm(LLVMGetCalledValue(instruction)) != nullptr)
    throw Unmodelled("inline assembly");
  const Value function = module_.function_at(value_of(LLVMGetCalledValue(instruction), path));
  const std::string_view name = name_of(function);
  if (has_no_effect(name)) return Word(32);
  if (name.starts_with("llvm.") && changes_memory(name.substr(5), instruction, path)) return {};
  if (!name.starts_with("llvm.") && LLVMIsDeclaration(function) != 0)
    throw Unmodelled("a call to " + function_name(function));
  if (LLVMGetCalledFunctionType(instruction) != LLVMGlobalGetValueType(function))
    throw Unmodelled("a call that does not fit the type of " + function_name(function));

  std::vector<Word> arguments = operands_of(instruction, LLVMGetNumArgOperands(instruction), path);
  if (name.starts_with("llvm."))
    return result_of_intrinsic(operation_of(instruction, std::move(arguments), path),
                               name.substr(5));
  require_apart(circuit_, instruction, function, arguments);
  const std::uint32_t first_copy = next_object_;
  for (unsigned index = 0; index < arguments.size(); ++index) {
    const LLVMAttributeRef by_value = attribute_of(instruction, index, "byval");
    if (by_value == nullptr) continue;
    Bytes copy = read(arguments[index], module_.size(LLVMGetTypeAttributeValue(by_value)), 1, path);
    arguments[index] = allocate(path.memory, {std::move(copy), alignment_of(instruction, index)});
  }
  std::optional<Returned> returned = call(function, arguments, std::move(path));
  if (!returned) throw PathEnds();
  path = std::move(returned->path);
  path.memory.remove_from(first_copy);
  return returned->value;
}

// Runs the intrinsic if it is one that does.
bool Executor::changes_memory(std::string_view intrinsic, Value instruction, Path& path) {
  if (intrinsic.starts_with("lifetime.")) {
    const Value variable = LLVMGetOperand(instruction, LLVMGetNumArgOperands(instruction) - 1);
    if (LLVMIsAAllocaInst(variable) == nullptr) throw Unmodelled("the lifetime of this variable");
    path.memory.remove(known_value(value_of(variable, path)).value_or(0) >> kOffsetBits);
    // A new address each time, so that a pointer from an earlier round stays dead.
    if (intrinsic.starts_with("lifetime.start")) define(variable, execute(variable, path), path);
    return true;
  }
  if (LLVMGetNumOperandBundles(instruction) > 0) {
    const std::vector<Word> in =
        operands_of(instruction, LLVMGetNumOperands(instruction) - 1, path);
    if (intrinsic != "assume" || in.size() != 3 || !known_value(in[2]))
      throw Unmodelled("this promise to the compiler");
    access(in[1], 1, std::max<std::uint64_t>(known_value(in[2]).value_or(1), 1),
           path);  // assume_aligned
    return true;
  }
  const bool fills = intrinsic.starts_with("memset.p");
  if (!fills && !intrinsic.starts_with("memcpy.") && !intrinsic.starts_with("memmove."))
    return false;
  const std::vector<Word> in = operands_of(instruction, 3, path);
  const std::optional<std::uint64_t> size = known_value(in[2]);
  if (!size) throw Unmodelled("a copy or a fill whose size depends on the board");
  if (*size == 0) return true;
  report_undefined(kFalse.negated_if(*size >= kMiddle), "goes outside an array", path);
  access(in[0], *size, 1, path);  // before so many bytes are made
  if (intrinsic.starts_with("memcpy.")) {
    const Word apart = difference(circuit_, in[0], in[1]);
    const Bit is_near =
        is_less(circuit_, negated_if(circuit_, apart.back(), apart), number(*size, kAddressBits));
    report_undefined(circuit_.both(is_near, circuit_.any(apart)),
                     "calls memcpy on ranges that overlap", path);
  }
  write(in[0],
        fills ? Bytes(*size, bytes_of(in[1])[0])
              : read(in[1], *size, alignment_of(instruction, 1), path),
        alignment_of(instruction, 0), path);
  return true;
}

std::vector<Target> Executor::access(const Word& address, std::size_t size, unsigned alignment,
                                     Path& path) {
  std::vector<Target> targets = path.memory.targets(circuit_, address, size);
  const auto any_target = [&] {
    Bit any = kFalse;
    for (const Target& target : targets) any = circuit_.either(any, target.when);
    return any;
  };
  // In `cells[6 * row + column]`, the gates do not show that the other columns are never meant.
  if (targets.size() > 1) {
    sweeper_.simplified(path.memory.open_bits());  // all at once, so that every core has work
    const Bit is_here = circuit_.all(std::span(path.conditions).subspan(path.old_conditions));
    std::vector<Bit> whens;
    whens.reserve(targets.size());
    for (const Target& target : targets) whens.push_back(circuit_.both(is_here, target.when));
    sweeper_.rule_out(whens);
    for (std::size_t index = 0; index < targets.size(); ++index) {
      if (whens[index] == kFalse) targets[index].when = kFalse;
    }
    std::erase_if(targets, [](const Target& target) { return target.when == kFalse; });
  }
  report_undefined(~any_target(), "goes outside an array, or uses a variable that has ended", path);
  for (const auto& [when, object, offset] : targets) {
    if (offset % alignment != 0 || path.memory.find(object)->alignment < alignment)
      report_undefined(when, "uses an address that may not be aligned for its type", path);
  }
  return targets;
}

Bytes Executor::read(const Word& address, std::size_t size, unsigned alignment, Path& path) {
  return path.memory.read(circuit_, access(address, size, alignment, path), size);
}

void Executor::write(const Word& address, const Bytes& bytes, unsigned alignment, Path& path) {
  const std::vector<Target> targets = access(address, bytes.size(), alignment, path);
  for (const Target& target : targets) {
    if (path.memory.find(target.object)->kind == Object::Kind::constant)
      report_undefined(target.when, "writes to something that is constant", path);
  }
  path.memory.write(circuit_, targets, bytes);
}

Word Executor::load(Value instruction, Path& path) {
  const Type type = LLVMTypeOf(instruction);
  const Bytes form = module_.bytes_of(Word(module_.bits(type)), type);
  const Bytes bytes = read(value_of(LLVMGetOperand(instruction, 0), path), form.size(),
                           LLVMGetAlignment(instruction), path);
  // A struct with padding is loaded whole, so only a value with no byte set is a fault. Bytes that
  // were not set may hold anything.
  Bit is_any_set = kFalse;
  for (const Byte& byte : bytes) is_any_set = circuit_.either(is_any_set, byte.bits.back());
  report_undefined(~is_any_set, "reads memory that it never set", path);
  Word word;
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    const auto& [bits, is_address] = bytes[index];
    const Word eight(bits.begin(), bits.end() - 1);
    if (is_address ? !form[index].is_address : form[index].is_address && known_value(eight) != 0)
      throw Unmodelled("memory that is used both as an address and as a number");
    for (const Bit bit : eight) {
      const bool is_set = bits.back() == is_any_set;
      word.push_back(is_set ? bit : circuit_.choose(bits.back(), bit, circuit_.new_unknown()));
    }
  }
  if (is_pointer(instruction)) {
    const Bit is_global =
        is_less(circuit_, object_of(word), number(module_.global_count(), kOffsetBits));
    report_undefined(~circuit_.either(is_global, path.memory.is_living(circuit_, word)),
                     "uses a pointer to a variable that has ended", path);
  }
  return resized(word, module_.bits(type));
}

}  // namespace puyo::prover
