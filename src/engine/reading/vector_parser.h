#pragma once

#include <string_view>

#include "engine/core/packed_boards.h"
#include "engine/reading/record_layout.h"
#include "engine/simd/target.h"

namespace puyo {

// Replaces `boards` with the clean records that start the text, but for the last of them: an
// answer or a slip may follow that one, so it is left to the careful reader.
// Returns how many records vector instructions read; the rest went a byte at a time.
std::size_t parse_records(SimdTarget target, std::string_view text, const RecordLayout& layout,
                          PackedBoards& boards);

}  // namespace puyo
