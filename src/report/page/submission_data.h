// What table.js and details.js show of a submission.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <vector>

#include "results/run_result.h"

namespace puyo {

// A student is told of no option, and of none of the teacher's files.
enum class Reader { teacher, student };

nlohmann::json submission_data(const SubmissionResult& one, Reader reader);

nlohmann::json notes_data(const std::vector<Note>& notes, Reader reader);

}  // namespace puyo
