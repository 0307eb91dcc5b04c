// The variant as LLVM's reader gives it. A value is the bits that it has in memory.
#pragma once

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>

#include <map>
#include <string>
#include <unordered_map>

#include "variants/proving/prover/memory.h"

namespace puyo::prover {

using Value = LLVMValueRef;
using Type = LLVMTypeRef;

inline bool is_pointer(Value value) {
  return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMPointerTypeKind;
}
std::string_view name_of(Value value);
// As a person would write it.
std::string function_name(Value function);

class Module {
 public:
  // Links these files of bitcode. Throws std::runtime_error.
  Module(Circuit& circuit, const std::vector<std::string>& paths);
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;
  ~Module();

  Value function(const std::string& name) const;  // null if it is not defined
  Value function_at(const Word& address) const;
  std::vector<Value> constructors() const;

  // Before the constructors run. Objects that are made later have numbers from `global_count`.
  Memory globals();
  std::uint32_t global_count() const { return static_cast<std::uint32_t>(globals_.size()); }
  bool has_mutable_globals() const;

  Word constant(Value value);

  std::size_t bits(Type type) const { return LLVMSizeOfTypeInBits(layout_, type); }
  std::size_t lane_bits(Type type) const;  // of one element, if it is a vector
  // With the padding that it has in an array.
  std::size_t size(Type type) const { return LLVMABISizeOfType(layout_, type); }
  Bytes unset_bytes(Type type) const;
  Bytes bytes_of(const Word& word, Type type) const;

  struct Part {
    Type type;
    std::size_t offset;  // in bytes
  };
  Part part(Type whole, unsigned index) const;

  // How far a `getelementptr` moves, given the values of its operands.
  Word distance(Value instruction, const std::vector<Word>& operands) const;

 private:
  Word aggregate(Value value);
  Word integer(Value value) const;
  void mark_addresses(Type type, std::span<Byte> bytes) const;

  Circuit& circuit_;
  std::unique_ptr<LLVMOpaqueContext, void (*)(LLVMContextRef)> context_;  // it owns the module
  LLVMModuleRef module_ = nullptr;
  LLVMTargetDataRef layout_ = nullptr;
  LLVMBuilderRef folder_ = nullptr;  // used only on constants, so it adds no code
  std::vector<Value> globals_{nullptr};
  std::unordered_map<Value, Word> constants_;
};

}  // namespace puyo::prover
