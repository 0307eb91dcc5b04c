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

inline constexpr int kReportFormat = 1;
inline constexpr std::size_t kLargestReport = std::size_t{256} << 20;

// A failure's kind is its outcome's, in this order, or else the last.
inline constexpr std::array<std::string_view, 8> kFailureKindNames{
    "answer", "output", "crash", "memory", "time-limit", "memory-limit", "output-limit", "step"};

std::string run_json(const RunResult& result);
std::string bench_json(const BenchResult& result);
std::string check_json(const CheckResult& result);

// A report of grade or fuzz. Throws InputError.
RunResult read_run_json(const JsonDocument& document);
RunResult read_run_json(const Path& path);

std::string audit_json(const AuditResult& result);

}  // namespace puyo
