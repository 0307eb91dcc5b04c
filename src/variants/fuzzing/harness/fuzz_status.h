#pragma once

#include <array>
#include <cstdint>

#include "engine/core/board.h"

namespace puyo {

// A file that a libFuzzer process maps and puyocheck reads, also after the process has died.
struct FuzzStatus {
  // Small batches try the ends of a batch solver's loop often, and large ones fill its vectors.
  static constexpr std::uint32_t kSmallBatch = 40;
  static constexpr std::uint32_t kLargestBatch = 300;
  static constexpr std::uint32_t kMostSuspects = 8;  // half of them memory errors

  struct Batch {
    std::uint32_t size = 0;
    std::uint32_t has_memory_error = 0;
    std::array<Board, kLargestBatch> boards;
  };

  std::uint64_t boards_tried = 0;
  std::uint32_t suspect_count = 0;       // raised only once the suspect is written
  volatile std::uint32_t is_paused = 0;  // set by puyocheck, while it needs the core
  Batch running;
  std::array<Batch, kMostSuspects> suspects;

  // Each board that was the first to reach an edge.
  static constexpr std::uint32_t kMostWithNewCoverage = 2048;
  std::uint32_t count_with_new_coverage;
  std::array<Board, kMostWithNewCoverage> with_new_coverage;
};

inline constexpr const char* kFuzzStatusVariable = "PUYOCHECK_STATUS";
inline constexpr const char* kFuzzWordsVariable = "PUYOCHECK_WORDS";
inline constexpr const char* kFuzzColoursVariable = "PUYOCHECK_COLOURS";

}  // namespace puyo
