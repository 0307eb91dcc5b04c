#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "results/run_result.h"

namespace puyo {

// For each of the paths that the baseline knows, its entry there. If the baseline was made from
// another folder or checkout, one leading part of its paths is taken for one of ours.
std::map<std::string, const SubmissionResult*> match_baseline(
    const RunResult& baseline, const std::vector<std::string>& paths);

using PathTest = std::function<bool(const std::string&)>;

// Fills in what changed. `paths` are those of the whole run, of which `result` may be a shard.
// A new file with the bytes of one that is gone was renamed, unless that one `still_exists`.
void compare_with_baseline(RunResult& result, const RunResult& baseline,
                           const std::vector<std::string>& paths,
                           const PathTest& still_exists = {});

// Adds entries of a baseline as they are, with a note.
void add_carried(RunResult& result, const std::vector<SubmissionResult>& carried);

}  // namespace puyo
