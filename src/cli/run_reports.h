// How grade, fuzz and report end.
#pragma once

#include <vector>

#include "cli/arguments.h"
#include "cli/console.h"
#include "results/run_result.h"

namespace puyo {

// One for each report format, and --out.
std::vector<Option> report_options();

// Refuses paths that cannot be written; for before the work.
void require_writable_reports(const Arguments& arguments);

// Prints the result, writes the files that were asked for, and gives the exit code.
ExitCode deliver(const RunResult& result, const Arguments& arguments, Console& console);

}  // namespace puyo
