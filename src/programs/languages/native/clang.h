// Fuzzing and proving need clang, where the judge has gcc.
#pragma once

#include "programs/languages/program.h"

namespace puyo {

// Those of LLVM that Debian's packages may be named after, the newest first.
std::vector<int> llvm_versions(int oldest);

// For our own C++ that is built on the user's machine. `clang` is a name such as clang++-19.
const Toolchain& clang_tools(Builder& builder, const std::string& clang);

// The submission's own row, with clang in place of its compiler.
Attempt with_clang(Builder& builder, Attempt attempt, std::string clang);

// Compiles as one unit, which is several times quicker, the embedded sources that are wanted.
BuildJob embedded_job(const Toolchain& clang,
                      const std::function<bool(std::string_view)>& is_wanted, const Words& flags);

}  // namespace puyo
