// Whether a file is a report that some release wrote, going by what is in it. Only such a file may
// be replaced by a new report of its kind. These throw InputError if the file cannot be read.
#pragma once

#include <string_view>

#include "base/os/files.h"

namespace puyo {

bool is_json_report(const Path& file);
bool is_junit_report(const Path& file);
bool is_csv_report(const Path& file);
bool is_marks_file(const Path& file);
bool is_matrix_file(const Path& file);
bool is_page_file(const Path& file);

inline constexpr std::size_t kTellingBytes = 1024;  // every heading and page title lies within
bool is_page(std::string_view start);

}  // namespace puyo
