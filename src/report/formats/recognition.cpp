#include "report/formats/recognition.h"

#include <algorithm>

#include "base/text/ascii.h"
#include "base/text/encoding.h"
#include "base/text/errors.h"
#include "base/text/wording.h"
#include "report/formats/csv.h"
#include "report/formats/json.h"

namespace puyo {
namespace {

// Earlier releases had fewer columns. A file that a spreadsheet has saved again, without our
// quotes or with a column more, is somebody's work.
bool has_columns_of(const Path& file, const std::vector<std::string>& ours) {
  constexpr std::size_t kAlwaysThere = 5;  // as many as the matrix has, which has the fewest
  const std::string start = read_file(file, kTellingBytes);
  const std::size_t from = start.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  const std::vector<std::string> headings =
      split(start.substr(from, start.find_first_of("\r\n") - from), ',');
  const auto is_ours = [&](const std::string& heading) {
    return std::ranges::any_of(
        ours, [&](const std::string& name) { return heading == '"' + name + '"'; });
  };
  return headings.size() >= kAlwaysThere && std::ranges::all_of(headings, is_ours);
}

}  // namespace

bool is_json_report(const Path& file) {
  if (!trimmed(read_file(file, kTellingBytes)).starts_with('{')) return false;
  try {
    const JsonDocument document(file, kLargestReport);
    const JsonField root = document.root();
    return root.at("format").count() > 0 && root.find("command") && root.find("partial");
  } catch (const InputError&) {
    return false;
  }
}

bool is_junit_report(const Path& file) {
  const std::string start = read_file(file, kTellingBytes);
  const std::size_t suite = start.find("<testsuite ");
  return start.starts_with("<?xml") && suite != std::string::npos &&
         start.substr(suite).starts_with("<testsuite name=\"puyocheck.");
}

bool is_csv_report(const Path& file) { return has_columns_of(file, report_columns()); }
bool is_marks_file(const Path& file) { return has_columns_of(file, marks_columns(true)); }
bool is_matrix_file(const Path& file) { return has_columns_of(file, matrix_columns()); }
bool is_page_file(const Path& file) { return is_page(read_file(file, kTellingBytes)); }

bool is_page(std::string_view start) {
  return start.starts_with("<!doctype html>") &&
         contains(start, "<title>puyocheck</title>\n<style>");
}

}  // namespace puyo
