#pragma once

#include <span>

#include "engine/core/packed_boards.h"
#include "engine/simd/target.h"

namespace puyo::simd {

// Replaces `packed` with boards of 72 cell letters each. Returns false if some byte is no such
// letter, and `packed` is then unspecified.
bool pack(SimdTarget target, std::span<const std::byte> letters, PackedBoards& packed);

// The other way; `boards` must have room.
void unpack(SimdTarget target, const PackedBoards& packed, std::span<Board> boards);

}  // namespace puyo::simd
