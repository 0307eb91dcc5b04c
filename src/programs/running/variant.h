#pragma once

#include <span>
#include <string>

#include "pipeline/cross_check.h"
#include "programs/languages/program.h"
#include "programs/running/runner.h"

namespace puyo {

// A variant under its driver. Each request has a new worker, so none sees another's state.
Runner variant_runner(const Program& program);

// One worker for batch after batch, until it first fails.
Counter variant_counter(const Program& program);

// What the driver takes, for up to 4,096 boards.
std::string variant_request(std::span<const Board> boards, double timeout);

}  // namespace puyo
