#pragma once

#include "base/os/files.h"
#include "cli/command.h"
#include "results/check_result.h"
#include "results/run_result.h"

namespace puyo {

Option out_option();

// Each board goes into NAME-HASH.in, which is exactly a program's input, and its answer into
// NAME-HASH.ans. A batch goes whole into NAME-HASH.txt, with its answers, and a repair into
// NAME-HASH.patch.
void save_findings(const Path& folder, const RunResult& result);
void save_findings(const Path& folder, const CheckResult& result);

// A page for each student, named after the student and the ID.
void save_feedback(const Path& folder, const RunResult& result);

}  // namespace puyo
