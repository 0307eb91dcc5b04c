#include "engine/reading/data_reader.h"

#include <fmt/format.h>

#include <boost/algorithm/string/erase.hpp>
#include <charconv>

#include "base/json/json_text.h"
#include "base/os/files.h"
#include "base/text/ascii.h"
#include "base/text/csv_cell.h"
#include "base/text/errors.h"
#include "base/text/wording.h"
#include "engine/reading/input.h"
#include "engine/reading/plain_text.h"

namespace puyo {
namespace {

// Or one stray quotation mark would swallow the rest of the file.
constexpr std::size_t kMostRecordLines = 1000;

bool is_first_json_record(std::string_view line, const std::string& file) {
  line = trimmed(line);
  if (!line.starts_with('{')) return false;
  const std::string extension = extension_of(file);
  // A C array of rows has braces too, and so has a JSON document of many lines.
  return extension == ".jsonl" || extension == ".ndjson" ||
         (line.ends_with('}') && contains(line, "\":"));
}

bool ends_at_closing_quote(std::string_view cell) {
  const std::string inside = boost::erase_all_copy(std::string(cell.substr(1)), "\"\"");
  return inside.find('"') == inside.size() - 1;
}

std::size_t count_line_ends(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = 1; at < text.size(); ++at)
    count += text[at] == '\r' || (text[at] == '\n' && text[at - 1] != '\r') ? 1 : 0;
  return count;
}

}  // namespace

std::optional<DataReader> DataReader::opened_by(std::string_view line, DataRecord::Field needed,
                                                const std::string& file, std::uint64_t number) {
  DataReader reader;
  reader.file_ = file;
  reader.record_line_ = number;
  if (is_first_json_record(line, file)) return reader;
  for (const char separator : kCsvSeparators) {
    reader.separator_ = separator;
    reader.columns_.clear();
    for (std::size_t at = 0, end = 0; end < line.size(); at = end + 1) {
      end = csv_cell_end(line, at, separator);
      reader.columns_.push_back(
          DataRecord::field_named(trimmed(plain_text(csv_value(line.substr(at, end - at))))));
    }
    if (std::ranges::count(reader.columns_, needed) == 0) continue;
    for (const auto& field : reader.columns_) {
      if (field && std::ranges::count(reader.columns_, field) > 1)
        reader.refuse(fmt::format("two columns are named {}", DataRecord::kFieldNames[*field]));
    }
    return reader;
  }
  return std::nullopt;
}

DataRecord DataReader::split(std::string_view text) const {
  return is_json() ? split_json_line(text) : split_csv(text);
}

DataRecord DataReader::split_csv(std::string_view text) const {
  DataRecord record;
  record.is_blank = true;
  std::size_t end = 0;
  for (std::size_t column = 0, at = 0; column == 0 || text[end] == separator_;
       ++column, at = end + 1) {
    end = csv_cell_end(text, at, separator_);
    if (end >= text.size()) return {};
    std::string_view cell = text.substr(at, end - at);
    while (cell.starts_with(' ')) cell.remove_prefix(1);
    if (cell.empty() || cell == "\"\"") continue;
    record.is_blank = false;
    const std::size_t line_ends = cell[0] == '"' ? count_line_ends(cell) : 0;
    record.lines += line_ends;
    // A stray quotation mark would swallow the records up to the next one.
    if (line_ends > 0 && !ends_at_closing_quote(trimmed(cell)))
      record.problem =
          "a quoted field runs over several lines, and text follows its end; is a quotation mark "
          "missing?";
    if (column >= columns_.size()) {
      record.problem = fmt::format("this record has {} fields, but the header has {}", column + 1,
                                   columns_.size());
    } else if (const auto field = columns_[column]) {
      record.fields[*field] = cell;
    }
  }
  // A CR at the very end may yet turn out to be half of a CRLF.
  if (record.lines > kMostRecordLines || (text[end] == '\r' && end + 1 == text.size())) return {};
  record.bytes = end + (text[end] == '\r' && text[end + 1] == '\n' ? 2 : 1);
  return record;
}

std::string DataReader::value(const DataRecord& record, DataRecord::Field field) const {
  const std::string_view written = record.fields[field].value_or("");
  if (!is_json()) return csv_value(written);
  if (!written.starts_with('"')) return std::string(written);
  return contains(written, '\\') ? json_unquoted(written)
                                 : std::string(written.substr(1, written.size() - 2));
}

BoardId DataReader::id_of(const DataRecord& record) const {
  const std::string_view written = record.fields[DataRecord::id].value_or(" ");
  BoardId id{value(record, DataRecord::id),
             is_json() && (written[0] == '-' || is_digit(written[0]))};
  if (is_json() || std::ranges::all_of(id.text, is_ascii)) return id;
  return {as_utf8(id.text)};
}

std::optional<DataRecord> DataReader::add_line(std::string_view line, std::uint64_t number) {
  if (!is_within_record_) {
    record_.clear();
    record_line_ = number;
  }
  record_.append(line).push_back('\n');
  if (number - record_line_ >= kMostRecordLines || record_.size() > kMaxLineBytes + 1)
    refuse("a quotation mark is not closed within the limit of 1,000 lines and 1 MiB");
  DataRecord record = split(record_);
  is_within_record_ = record.bytes == 0;
  if (is_within_record_ || record.is_blank) return std::nullopt;
  if (!record.problem.empty()) refuse(record.problem);
  return record;
}

void DataReader::finish() const {
  if (is_within_record_) refuse("a quotation mark is never closed");
}

void DataReader::refuse(std::string_view cause) const {
  throw InputError(at_line(file_, record_line_, cause));
}

std::optional<std::int64_t> whole_number(std::string_view text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  const std::string_view rest(end, text.end());
  const bool is_whole = rest.empty() || (rest[0] == '.' && consists_of(rest.substr(1), "0"));
  return error == std::errc{} && is_whole ? std::optional(number) : std::nullopt;
}

}  // namespace puyo
