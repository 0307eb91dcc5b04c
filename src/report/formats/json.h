// The stored form of results; docs/report.schema.json describes it. Later releases must read every
// format that was ever written.
#pragma once

#include <string>

#include "base/json/json_input.h"
#include "results/audit_result.h"
#include "results/bench_result.h"
#include "results/check_result.h"
#include "results/run_result.h"

namespace puyo {

inline constexpr std::size_t kLargestReport = std::size_t{256} << 20;

std::string run_json(const RunResult& result);
std::string bench_json(const BenchResult& result);
std::string check_json(const CheckResult& result);
std::string audit_json(const AuditResult& result);

// A report of grade or fuzz. Throws InputError.
RunResult read_run_json(const JsonDocument& document);
RunResult read_run_json(const Path& path);

}  // namespace puyo
