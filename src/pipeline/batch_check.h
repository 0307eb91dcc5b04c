#pragma once

#include <vector>

#include "pipeline/cross_check.h"

namespace puyo {

// What the solvers and variants said about one batch. Stated answers are compared later, in order.
struct CheckedBatch {
  BoardBatch batch;
  std::vector<std::uint8_t> chains;  // by the reference, or by the witnesses where it was disputed
  CheckResult found;

  BoardPlace place_of(std::size_t index) const {
    return {batch.file, batch.line_of(index), batch.boards_before + index + 1,
            batch.has_id(index) ? batch.ids[index].text : ""};
  }
};

CheckedBatch check_batch(const CheckPlan& plan, const BoardBatch& batch);

}  // namespace puyo
