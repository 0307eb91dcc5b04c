#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/formats/csv.h"
#include "report/formats/json.h"
#include "report/page/html.h"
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

std::string run_junit(const RunResult& result);
std::string check_junit(const CheckResult& result);

inline std::vector<ReportFormat> all_report_formats() {
  return {
      {"json", "JSON, for programs and as a later baseline", run_json, check_json},
      {"junit", "JUnit XML, for GitLab and Jenkins", run_junit, check_junit},
      {"csv", "CSV, for a spreadsheet", run_csv},
      {"html", "one page that works offline", run_html},
  };
}

}  // namespace puyo
