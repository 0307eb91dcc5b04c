#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "base/os/environment.h"
#include "base/text/utf8.h"
#include "engine/reading/record_layout.h"
#include "engine/solvers/table.h"
#include "search/faults/fault.h"

extern "C" {
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);
std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);
}

namespace puyo {

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

// Only whole board files are played, so what libFuzzer saves is a file that `check` reads.
inline std::vector<Board> boards_of(std::string_view text) {
  const std::vector<Board> boards = take_records(text);
  return text.empty() ? boards : std::vector<Board>{};
}

// The name of a bug to plant, to show that a target can find one.
inline std::string planted_bug() { return environment_value("PUYOCHECK_PLANT"); }

inline std::vector<Solver> solvers_under_test() {
  std::vector<Solver> solvers = built_in_solvers();
  for (const SimdTarget target : available_targets()) {
    if (target != best_target()) solvers.push_back(simd_solver(target));
  }
  for (const Fault& fault : all_faults()) {
    if (fault.name == planted_bug()) solvers.push_back(as_solver(fault));
  }
  return solvers;
}

inline void require(bool holds, const std::string& who, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "finding: %s %s\n", who.c_str(), what);
  std::abort();
}

inline void require_printable(std::string_view text, const std::string& what) {
  require(printable_lines(text) == text, what, "is not safe to print");
}

}  // namespace puyo
