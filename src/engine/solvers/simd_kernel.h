#pragma once

#include <cstdint>
#include <span>

#include "engine/core/packed_boards.h"
#include "engine/simd/target.h"

namespace puyo::simd {

// With `finals`, it gives the final boards too.
void play(SimdTarget target, const PackedBoards& boards, std::span<std::uint8_t> chains,
          PackedBoards* finals = nullptr);

// The parts of a step, each applied to every board in place.
enum class Part {
  pop,
  fall,
  joins,  // leaves each puyo's join upwards in plane 0, and its join towards the middle in plane 1
};
void apply(SimdTarget target, Part part, PackedBoards& boards);

}  // namespace puyo::simd
