// The prover, and a variant's bitcode for it. Both are built in the sandbox, and cached.
#pragma once

#include "programs/languages/program.h"

namespace puyo {

struct ProverTools {
  std::string clang;  // such as clang++-19
  Path llvm;          // its folder, with `include` and `lib`
};

// Throws MachineError, which names the packages that are missing.
ProverTools find_prover_tools();
// Its program is `prover`. Throws MachineError.
Build build_prover(Builder& builder, const ProverTools& tools);

struct Bitcode {
  Build build;
  Words files;
};
Bitcode build_bitcode(Builder& builder, const ProverTools& tools, const Attempt& attempt);

// Those of a variant's three functions that its real build has, however they are defined.
Words functions_of(Builder& builder, const Attempt& attempt, const Program& program);

// The first use in the user's files of a macro that clang and the judge's compiler give different
// meanings, so that they may not be reading the same code.
struct CompilerTest {
  SourcePlace place;
  std::string macro;
};
std::optional<CompilerTest> find_compiler_test(Builder& builder, const ProverTools& tools,
                                               const Attempt& attempt);

}  // namespace puyo
