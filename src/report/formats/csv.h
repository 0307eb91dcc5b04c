#pragma once

#include <span>
#include <string>

#include "results/board_set.h"
#include "results/run_result.h"

namespace puyo {

std::string run_csv(const RunResult& result);
std::string marks_csv(const RunResult& result);

// The matrix is this head, and then each submission's rows. `answers` are the boards' right ones.
std::string matrix_head();
std::string matrix_rows(const std::string& path, const BoardSet& set, std::span<const int> answers,
                        std::span<const BoardVerdict> rows);

}  // namespace puyo
