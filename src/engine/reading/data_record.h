#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace puyo {

// One record of a CSV or JSONL file. Its fields are views of the file, as they are written there.
struct DataRecord {
  enum Field { board, id, answer };
  static constexpr std::array<std::string_view, 3> kFieldNames{"board", "id", "answer"};

  std::array<std::optional<std::string_view>, kFieldNames.size()> fields{};
  std::size_t bytes = 0;  // with its line end; 0 if the text ends first
  std::size_t lines = 1;
  bool is_blank = false;
  std::string problem = {};  // why it is refused

  // In either case of letters.
  static std::optional<Field> field_named(std::string_view name) {
    const auto is_same = [](char letter, char lower) { return (letter | ' ') == lower; };
    for (const Field field : {board, id, answer}) {
      if (std::ranges::equal(name, kFieldNames[field], is_same)) return field;
    }
    return std::nullopt;
  }
};

// The JSONL record that starts the text.
DataRecord split_json_line(std::string_view text);

}  // namespace puyo
