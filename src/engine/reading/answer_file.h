#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/reading/board_batch.h"
#include "engine/reading/input.h"

namespace puyo {

// One answer a line, for boards that are kept elsewhere. Everything throws InputError.
class AnswerFile {
 public:
  explicit AnswerFile(const std::string& path) : input_(path) {}

  const std::string& name() const { return input_.name(); }

  // The answer for this board of the batch.
  StatedAnswer take(const BoardBatch& batch, std::size_t index);
  // After the last board: no answer may be left.
  void finish();

 private:
  std::optional<StatedAnswer> next();

  Input input_;
  std::uint64_t taken_ = 0;
};

}  // namespace puyo
