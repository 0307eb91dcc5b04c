#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/formats/csv.h"
#include "report/formats/json.h"
#include "report/formats/recognition.h"
#include "report/page/html.h"
#include "results/check_result.h"
#include "results/run_result.h"

namespace puyo {

// A kind of report file. Its name is its command-line option.
struct ReportFormat {
  std::string_view name;
  std::string_view summary;
  bool (*is_own_kind)(const Path&);
  std::string (*of_run)(const RunResult&, const std::vector<Mark>&);
  std::string (*of_check)(const CheckResult&) = nullptr;
};

std::string run_junit(const RunResult& result);
std::string check_junit(const CheckResult& result);

template <std::string (*render)(const RunResult&)>
std::string without_marks(const RunResult& result, const std::vector<Mark>& /*marks*/) {
  return render(result);
}

inline std::vector<ReportFormat> all_report_formats() {
  return {
      {"json", "JSON, for programs and as a later baseline", is_json_report,
       without_marks<run_json>, check_json},
      {"junit", "JUnit XML, for GitLab and Jenkins", is_junit_report, without_marks<run_junit>,
       check_junit},
      {"csv", "CSV, for a spreadsheet", is_csv_report, without_marks<run_csv>},
      {"html", "one page that works offline", is_page_file, run_html},
  };
}

}  // namespace puyo
