// The stored form of results; docs/report.schema.json describes it. Later releases must read every
// format that was ever written.
#pragma once

#include <string>

#include "base/os/files.h"
#include "results/check_result.h"
#include "results/run_result.h"

namespace puyo {

inline constexpr int kReportFormat = 1;

std::string run_json(const RunResult& result);
std::string check_json(const CheckResult& result);

// A report of grade or fuzz. Throws InputError.
RunResult read_run_json(const Path& path);

}  // namespace puyo
