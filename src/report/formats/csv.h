#pragma once

#include <span>
#include <string>

#include "results/board_set.h"
#include "results/class_marks.h"

namespace puyo {

std::vector<std::string> report_columns();
std::vector<std::string> marks_columns(bool with_comments);
std::vector<std::string> matrix_columns();

std::string run_csv(const RunResult& result);
std::string marks_csv(const std::vector<Mark>& marks, bool with_comments);

// The matrix is this head, and then each submission's rows. `answers` are the boards' right ones.
std::string matrix_head();
std::string matrix_rows(const std::string& path, const BoardSet& set, std::span<const int> answers,
                        std::span<const BoardVerdict> rows);

}  // namespace puyo
