// Whole files in memory, for tests, fuzzers and benchmarks.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/reading/board_reader.h"

namespace puyo {

struct StoredBoard {
  Board board;
  std::uint64_t line = 0;
  std::optional<StatedAnswer> answer;
  BoardId id = {};
  bool operator==(const StoredBoard&) const = default;
};

struct FileContents {
  std::vector<StoredBoard> boards;
  std::string error;  // after them
  bool operator==(const FileContents&) const = default;
};

inline void append_boards(const BoardBatch& batch, std::vector<StoredBoard>& boards) {
  const std::size_t first = boards.size();
  for (std::size_t index = 0; index < batch.boards.size(); ++index) {
    boards.push_back({batch.boards[index], batch.line_of(index), std::nullopt});
    if (batch.has_id(index)) boards.back().id = batch.ids[index];
  }
  for (const auto& [index, stated] : batch.answers) boards[first + index].answer = stated;
}

inline std::vector<StoredBoard> read_all(Input input, const ReadOptions& options = {}) {
  BoardReader reader(std::move(input), options);
  std::vector<StoredBoard> boards;
  BoardBatch batch;
  for (bool ended = false; !ended;) {
    ended = reader.read(batch) == BoardReader::Pause::ended;
    append_boards(batch, boards);
  }
  return boards;
}

}  // namespace puyo
