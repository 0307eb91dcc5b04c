#pragma once

#include <string>
#include <vector>

#include "results/run_result.h"

namespace puyo {

struct SavedResult {
  std::string file;
  RunResult result;
};

// Shards must be all those of one run, each once. Reports of `fuzz` on one source add up.
// Throws InputError, naming the files.
RunResult merge_results(const std::vector<SavedResult>& saved);

// The first run, with each later entry in the place of one with its path, or added.
RunResult updated_results(const std::vector<SavedResult>& saved);

}  // namespace puyo
