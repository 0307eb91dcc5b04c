// The JSON library says whether a line is valid, but not where its members lie. That is found here,
// so that an ID keeps its digits however many, and the record can serve as a shape.
#include <fmt/format.h>

#include "base/json/json_text.h"
#include "base/text/ascii.h"
#include "engine/reading/data_record.h"

namespace puyo {
namespace {

// Of valid JSON within an object: up to the colon, comma or brace after the key or the value.
std::string_view take_part(std::string_view& text) {
  std::size_t at = 0;
  bool is_in_string = false;
  for (int depth = 0; is_in_string || depth > 0 || !contains(":,}", text[at]); ++at) {
    if (text[at] == '"') is_in_string = !is_in_string;
    if (text[at] == '\\') ++at;
    if (!is_in_string && contains("[{", text[at])) ++depth;
    if (!is_in_string && contains("]}", text[at])) --depth;
  }
  const std::string_view part = trimmed(text.substr(0, at));
  text.remove_prefix(at + 1);
  return part;
}

}  // namespace

DataRecord split_json_line(std::string_view text) {
  DataRecord record;
  const std::size_t end = text.find('\n');
  if (end == std::string_view::npos) return record;
  const std::string_view line = text.substr(0, end > 0 && text[end - 1] == '\r' ? end - 1 : end);
  if (contains(line, '\r')) return record;  // which ends a line too
  record.bytes = end + 1;
  std::string_view rest = trimmed(line);
  record.is_blank = rest.empty();
  if (!record.is_blank) record.problem = json_problem(line);
  if (record.is_blank || !record.problem.empty()) return record;
  if (!rest.starts_with('{')) {
    record.problem = "this line is not a JSON object";
    return record;
  }
  for (rest.remove_prefix(1); trimmed(rest).starts_with('"');) {
    const std::string_view key = take_part(rest);
    const std::string_view value = take_part(rest);
    const auto field = DataRecord::field_named(key.substr(1, key.size() - 2));
    if (field && record.fields[*field])
      record.problem = fmt::format("this record has {} twice", key);
    if (field && value != "null") record.fields[*field] = value;
  }
  return record;
}

}  // namespace puyo
