#pragma once

#include <string>
#include <string_view>

#include "results/check_result.h"
#include "results/run_result.h"

namespace puyo {

// Workflow commands. `folder` leads from the repository's root to the working folder.
std::string run_annotations(const RunResult& result, const std::string& folder);
std::string check_annotations(const CheckResult& result, const std::string& folder);

// Markdown, well within the limit of 1 MiB.
std::string job_summary(const RunResult& result);

// Text for a runner's log, in which nothing is a workflow command any more. The runner obeys ::
// at the start of a line, and the older ##[ anywhere in it.
std::string without_commands(std::string_view text);

}  // namespace puyo
