#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/reading/board_batch.h"
#include "engine/reading/data_record.h"

namespace puyo {

// The records of a CSV or JSONL file. docs/board-files.md says how one is recognised.
class DataReader {
 public:
  // If this line is a CSV header that names the field, or a first JSONL record. Throws InputError.
  static std::optional<DataReader> opened_by(std::string_view line, DataRecord::Field needed,
                                             const std::string& file, std::uint64_t number);
  bool is_json() const { return columns_.empty(); }
  std::size_t columns() const { return columns_.size(); }
  bool has_column(DataRecord::Field field) const { return std::ranges::count(columns_, field) > 0; }

  // The record that starts the text. Like the next two, it is safe on any thread.
  DataRecord split(std::string_view text) const;
  // Without quotes or escapes. A field that is missing is empty.
  std::string value(const DataRecord& record, DataRecord::Field field) const;
  BoardId id_of(const DataRecord& record) const;

  // The record that this line completes, which lasts until the next call. Throws InputError.
  std::optional<DataRecord> add_line(std::string_view line, std::uint64_t number);
  bool is_within_record() const { return is_within_record_; }
  std::uint64_t record_line() const { return record_line_; }
  void finish() const;
  [[noreturn]] void refuse(std::string_view cause) const;

 private:
  DataRecord split_csv(std::string_view text) const;

  std::string file_;
  char separator_ = ',';
  std::vector<std::optional<DataRecord::Field>> columns_;

  std::string record_;
  std::uint64_t record_line_ = 0;
  bool is_within_record_ = false;
};

// "3", or "3.0" as pandas writes it in a column with gaps.
std::optional<std::int64_t> whole_number(std::string_view text);

}  // namespace puyo
