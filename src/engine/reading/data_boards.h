// The boards in the records of a CSV or JSONL file.
#pragma once

#include "engine/reading/data_reader.h"
#include "engine/reading/read_options.h"

namespace puyo {

// Throws InputError. The record is the one that the reader has just completed.
void add_data_board(const DataReader& reader, const DataRecord& record, const ReadOptions& options,
                    BoardBatch& batch);

// Nothing unless the record has a good board, whose empty top rows may be left out.
std::optional<Board> board_in(const DataReader& reader, const DataRecord& record);

struct DataBoards {
  std::size_t bytes = 0;
  std::uint64_t lines = 0;
};
// Replaces the batch's boards with those of the records that start at or before `last_start`, with
// lines counted from 0. It stops short at a record that is cut off or bad.
DataBoards parse_data_boards(const DataReader& reader, std::string_view text,
                             std::size_t last_start, const ReadOptions& options, BoardBatch& batch);

}  // namespace puyo
