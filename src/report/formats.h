#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "results/check_result.h"
#include "results/run_result.h"

namespace puyo {

// A kind of report file. Its name is its command-line option.
struct ReportFormat {
  std::string_view name;
  std::string_view summary;
  std::string (*of_run)(const RunResult&);
  std::string (*of_check)(const CheckResult&) = nullptr;
};

const std::vector<ReportFormat>& all_report_formats();

std::string run_junit(const RunResult& result);
std::string check_junit(const CheckResult& result);
std::string run_csv(const RunResult& result);

}  // namespace puyo
