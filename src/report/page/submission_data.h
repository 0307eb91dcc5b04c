// What table.js and details.js show of a submission.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <vector>

#include "results/run_result.h"

namespace puyo {

nlohmann::json submission_data(const SubmissionResult& one);

nlohmann::json notes_data(const std::vector<Note>& notes);

}  // namespace puyo
