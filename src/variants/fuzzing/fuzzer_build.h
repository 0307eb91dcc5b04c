#pragma once

#include <optional>
#include <string>

#include "programs/languages/program.h"

namespace puyo {

// The clang++ of the newest clang that can link libFuzzer and ASan.
std::optional<std::string> find_fuzzing_clang(Builder& builder);
inline constexpr const char* kHowToGetLibFuzzer = "apt-get install clang-19 libclang-rt-19-dev";

struct Fuzzer {
  Program program;
  std::optional<Attempt> with_clang;  // of C or C++: the same source, for confirming memory errors
};

struct FuzzerBuild {
  std::optional<Fuzzer> fuzzer = std::nullopt;
  std::string problem = {};  // why there is none
};

// A variant, or a whole program in C or C++, instrumented and linked with harness/.
FuzzerBuild build_fuzzer(Builder& builder, const Attempt& attempt, Interface interface);

}  // namespace puyo
