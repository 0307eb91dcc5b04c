#include "variants/proving/prover/module.h"

#include <cxxabi.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Linker.h>

#include <algorithm>

namespace puyo::prover {
namespace {

LLVMModuleRef read_bitcode(LLVMContextRef context, const std::string& path) {
  LLVMMemoryBufferRef buffer = nullptr;
  LLVMModuleRef module = nullptr;
  char* message = nullptr;
  if (LLVMCreateMemoryBufferWithContentsOfFile(path.c_str(), &buffer, &message) != 0 ||
      LLVMParseIRInContext(context, buffer, &module, &message) != 0)
    throw std::runtime_error(path + ": " + message);
  return module;
}

// Where a function is written, and how long it is.
std::string origin_of(Value function) {
  unsigned length = 0;
  const char* file = LLVMGetDebugLocFilename(function, &length);
  const std::string path = length == 0 ? "" : std::string(file, length);
  return path.substr(path.rfind('/') + 1) + ':' + std::to_string(LLVMGetDebugLocLine(function)) +
         ' ' + std::to_string(LLVMCountBasicBlocks(function));
}

// The linker keeps either of two inline functions with one name, and gcc may use both.
void require_one_definition(LLVMModuleRef module, LLVMModuleRef more) {
  for (Value one = LLVMGetFirstFunction(more); one != nullptr; one = LLVMGetNextFunction(one)) {
    const Value other = LLVMGetNamedFunction(module, std::string(name_of(one)).c_str());
    if (other != nullptr && LLVMGetLinkage(one) == LLVMLinkOnceODRLinkage &&
        LLVMIsDeclaration(other) == 0 && origin_of(one) != origin_of(other))
      throw std::runtime_error("two files define " + function_name(one) + " differently");
  }
}

bool is_kind(Type type, LLVMTypeKind kind) { return LLVMGetTypeKind(type) == kind; }

unsigned count_parts(Type type) {
  return is_kind(type, LLVMStructTypeKind)   ? LLVMCountStructElementTypes(type)
         : is_kind(type, LLVMArrayTypeKind)  ? LLVMGetArrayLength(type)
         : is_kind(type, LLVMVectorTypeKind) ? LLVMGetVectorSize(type)
                                             : 0;
}

}  // namespace

std::string_view name_of(Value value) {
  std::size_t length = 0;
  const char* name = LLVMGetValueName2(value, &length);
  return {name, length};
}

std::string function_name(Value function) {
  std::string name(name_of(function));
  if (!name.starts_with("_Z")) return name;
  const std::unique_ptr<char, void (*)(void*)> plain(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  return plain ? plain.get() : name;
}

Module::Module(Circuit& circuit, const std::vector<std::string>& paths)
    : circuit_(circuit), context_(LLVMContextCreate(), LLVMContextDispose) {
  for (const std::string& path : paths) {
    LLVMModuleRef one = read_bitcode(context_.get(), path);
    if (module_ == nullptr) {
      module_ = one;
      continue;
    }
    require_one_definition(module_, one);
    if (LLVMLinkModules2(module_, one) != 0) throw std::runtime_error("cannot link " + path);
  }
  layout_ = LLVMGetModuleDataLayout(module_);
  folder_ = LLVMCreateBuilderInContext(context_.get());
  for (Value one = LLVMGetFirstGlobal(module_); one != nullptr; one = LLVMGetNextGlobal(one)) {
    if (!name_of(one).starts_with("llvm.")) globals_.push_back(one);
  }
  for (Value one = LLVMGetFirstFunction(module_); one != nullptr; one = LLVMGetNextFunction(one))
    globals_.push_back(one);
  for (std::uint32_t number = 1; number < global_count(); ++number) {
    // Only the real linker knows whether a weak name is null.
    if (LLVMGetLinkage(globals_[number]) != LLVMExternalWeakLinkage)
      constants_[globals_[number]] = address_of(number);
  }
}

Module::~Module() { LLVMDisposeBuilder(folder_); }

Value Module::function(const std::string& name) const {
  const Value found = LLVMGetNamedFunction(module_, name.c_str());
  return found != nullptr && LLVMIsDeclaration(found) == 0 ? found : nullptr;
}

Value Module::function_at(const Word& address) const {
  const std::uint64_t number = known_value(address).value_or(0) >> kOffsetBits;
  if (number >= global_count() || LLVMIsAFunction(globals_[number]) == nullptr ||
      address != address_of(number))
    throw Unmodelled("a call through a pointer that may be null, or depend on the board");
  return globals_[number];
}

std::vector<Value> Module::constructors() const {
  const Value list = LLVMGetNamedGlobal(module_, "llvm.global_ctors");
  std::multimap<std::uint64_t, Value> by_priority;
  for (unsigned index = 0; list != nullptr && index < count_parts(LLVMGlobalGetValueType(list));
       ++index) {
    const Value entry = LLVMGetAggregateElement(LLVMGetInitializer(list), index);
    by_priority.emplace(LLVMConstIntGetZExtValue(LLVMGetOperand(entry, 0)),
                        LLVMGetOperand(entry, 1));
  }
  std::vector<Value> functions;
  functions.reserve(by_priority.size());
  for (const auto& [priority, function] : by_priority) functions.push_back(function);
  return functions;
}

Memory Module::globals() {
  Memory memory;
  for (std::uint32_t number = 1; number < global_count(); ++number) {
    const Value global = globals_[number];
    if (LLVMIsAGlobalVariable(global) == nullptr) continue;
    if (LLVMIsDeclaration(global) != 0) {
      memory.put(number, {.bytes = {}, .kind = Object::Kind::foreign});
      continue;
    }
    const Type type = LLVMGlobalGetValueType(global);
    const std::size_t width = 8 * unset_bytes(type).size();
    memory.put(number, {bytes_of(resized(constant(LLVMGetInitializer(global)), width), type),
                        std::max(LLVMGetAlignment(global), 1U),
                        LLVMIsGlobalConstant(global) != 0 ? Object::Kind::constant
                                                          : Object::Kind::variable});
  }
  return memory;
}

bool Module::has_mutable_globals() const {
  return std::ranges::any_of(globals_, [](Value global) {
    return LLVMIsAGlobalVariable(global) != nullptr && LLVMIsDeclaration(global) == 0 &&
           LLVMIsGlobalConstant(global) == 0;
  });
}

Word Module::constant(Value value) {
  if (const auto known = constants_.find(value); known != constants_.end()) return known->second;
  const Type type = LLVMTypeOf(value);
  Word word(bits(type));
  if (LLVMIsUndef(value) != 0) {
    for (Bit& bit : word) bit = circuit_.new_unknown();
  } else if (LLVMIsAGlobalAlias(value) != nullptr) {
    word = constant(LLVMAliasGetAliasee(value));
  } else if (LLVMIsAConstantInt(value) != nullptr || LLVMIsAConstantFP(value) != nullptr) {
    word = integer(value);
  } else if (LLVMIsAConstantExpr(value) != nullptr &&
             LLVMGetConstOpcode(value) == LLVMGetElementPtr) {
    std::vector<Word> operands(LLVMGetNumOperands(value));
    for (unsigned index = 0; index < operands.size(); ++index)
      operands[index] = constant(LLVMGetOperand(value, index));
    word = sum(circuit_, operands[0], distance(value, operands));
  } else if (LLVMIsNull(value) == 0) {
    word = aggregate(value);
  }
  // What is undefined may differ from one use to the next.
  if (known_value(word)) constants_[value] = word;
  return word;
}

Word Module::integer(Value value) const {
  const std::size_t width = bits(LLVMTypeOf(value));
  const Type whole = LLVMIntTypeInContext(context_.get(), width);
  const Value all = LLVMBuildBitCast(folder_, value, whole, "");
  std::vector<Word> pieces;
  for (std::size_t first = 0; first < width; first += 64) {
    const Value shifted = LLVMBuildLShr(folder_, all, LLVMConstInt(whole, first, 0), "");
    const Value piece =
        LLVMBuildIntCast2(folder_, shifted, LLVMInt64TypeInContext(context_.get()), 0, "");
    pieces.push_back(number(LLVMConstIntGetZExtValue(piece), 64));
  }
  return resized(joined(pieces), width);
}

Word Module::aggregate(Value value) {
  const Type type = LLVMTypeOf(value);
  if (count_parts(type) == 0 || LLVMGetAggregateElement(value, 0) == nullptr)
    throw Unmodelled("an address that only the linker knows");
  Word word(bits(type));
  for (unsigned index = 0; index < count_parts(type); ++index) {
    const Word one = constant(LLVMGetAggregateElement(value, index));
    const std::size_t first =
        is_kind(type, LLVMVectorTypeKind) ? index * one.size() : 8 * part(type, index).offset;
    std::ranges::copy(one, word.begin() + first);
  }
  return word;
}

std::size_t Module::lane_bits(Type type) const {
  return bits(is_kind(type, LLVMVectorTypeKind) ? LLVMGetElementType(type) : type);
}

Bytes Module::unset_bytes(Type type) const {
  constexpr std::size_t kLargest = 4 << 20;  // each byte takes forty of ours
  if (size(type) > kLargest) throw Unmodelled("a variable of more than 4 MiB");
  return Bytes(size(type));
}

Bytes Module::bytes_of(const Word& word, Type type) const {
  Bytes bytes = prover::bytes_of(word);
  mark_addresses(type, bytes);
  return bytes;
}

void Module::mark_addresses(Type type, std::span<Byte> bytes) const {
  if (is_kind(type, LLVMPointerTypeKind)) {
    for (Byte& byte : bytes.first(size(type))) byte.is_address = true;
  }
  if (is_kind(type, LLVMVectorTypeKind) && lane_bits(type) < kAddressBits) return;
  for (unsigned index = 0; index < count_parts(type); ++index) {
    const auto [inner, offset] = part(type, index);
    mark_addresses(inner, bytes.subspan(offset));
  }
}

Module::Part Module::part(Type whole, unsigned index) const {
  if (is_kind(whole, LLVMStructTypeKind))
    return {LLVMStructGetTypeAtIndex(whole, index), LLVMOffsetOfElement(layout_, whole, index)};
  return {LLVMGetElementType(whole), index * size(LLVMGetElementType(whole))};
}

Word Module::distance(Value instruction, const std::vector<Word>& operands) const {
  if (operands[0].size() != kAddressBits) throw Unmodelled("a vector of pointers");
  Word total(kAddressBits);
  Type type = LLVMGetGEPSourceElementType(instruction);
  for (std::size_t depth = 1; depth < operands.size(); ++depth) {
    const Word index = resized(operands[depth], kAddressBits, Sign::twos_complement);
    const std::optional<std::uint64_t> known = known_value(index);
    Word step;
    if (depth > 1 && is_kind(type, LLVMStructTypeKind)) {
      const Part field = part(type, known.value_or(0));
      type = field.type;
      step = number(field.offset, kAddressBits);
    } else {
      if (depth > 1) type = LLVMGetElementType(type);
      step = known ? number(*known * size(type), kAddressBits)
                   : product(circuit_, index, number(size(type), kAddressBits));
    }
    total = sum(circuit_, std::move(total), step);
  }
  return total;
}

}  // namespace puyo::prover
