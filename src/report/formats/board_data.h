// Boards as CSV or JSONL, for other tools.
#pragma once

#include <span>
#include <string>

#include "engine/reading/board_batch.h"

namespace puyo {

struct DataLayout {
  bool is_json = false;
  bool has_places = false;  // each board's file and line
};

// A head is empty in JSONL.
std::string answers_head(const DataLayout& layout);
std::string answer_records(const DataLayout& layout, const BoardBatch& batch,
                           std::span<const std::uint8_t> answers);

std::string steps_head(const DataLayout& layout);
std::string step_records(const DataLayout& layout, const BoardBatch& batch, std::size_t index);

}  // namespace puyo
