#pragma once

#include <string>

#include "report/terminal/style.h"
#include "results/run_result.h"

namespace puyo {

// Each failure, then a table of verdicts, then one line of totals. After a comparison with a
// baseline, only what has changed.
std::string run_text(const RunResult& result, const Style& style);

// "5 submissions: 3 AC, 2 WA"
std::string totals(const RunResult& result);

// "Since the baseline: 1 regressed, 2 new"
std::string change_totals(const RunResult& result);

}  // namespace puyo
