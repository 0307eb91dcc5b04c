#include "report/formats.h"

#include "report/html.h"
#include "report/json.h"

namespace puyo {

const std::vector<ReportFormat>& all_report_formats() {
  static const std::vector<ReportFormat> kFormats{
      {"json", "JSON, for programs and as a later baseline", run_json, check_json},
      {"junit", "JUnit XML, for GitLab and Jenkins", run_junit, check_junit},
      {"csv", "CSV, for a spreadsheet", run_csv},
      {"html", "one page that works offline", run_html},
  };
  return kFormats;
}

}  // namespace puyo
