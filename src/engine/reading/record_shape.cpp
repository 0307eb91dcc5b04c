#include "engine/reading/record_shape.h"

#include <algorithm>
#include <cstring>

#include "base/json/json_text.h"
#include "base/text/ascii.h"

namespace puyo {
namespace {

constexpr std::size_t kBlock = BytePattern::kBytes;

bool is_plain(char byte) { return byte >= ' ' && byte <= '~' && !contains(kDataMarks, byte); }

// Where other plain text would leave the record valid, and its fields in their places.
std::vector<bool> find_free_text(std::string_view text, bool is_json) {
  std::vector<bool> is_free(text.size());
  bool is_quoted = false;
  bool is_value = !is_json;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"' && !is_quoted) {
      // In CSV, spaces before it would make it open the field.
      if (!is_json && at > 0 && !contains(",;\t\"", text[at - 1]))
        return std::vector<bool>(text.size());
      is_value = !is_json || trimmed(text.substr(0, at)).ends_with(':');
    }
    is_quoted = is_quoted != (text[at] == '"');
    const bool may_be_blank_field = text[at] == ' ' && (at == 0 || !is_free[at - 1]);
    is_free[at] = is_value && (is_quoted || !is_json) && is_plain(text[at]) && !may_be_blank_field;
    if (is_json && text[at] == '\\') at += text[at + 1] == 'u' ? 5 : 1;
  }
  return is_free;
}

// In JSON, other digits could make a \u escape half of a pair, or a number too large.
bool takes_any_digits(std::string_view text, bool is_json) {
  std::string largest(text);
  std::ranges::replace_if(largest, is_digit, '9');
  return !is_json || (!contains(text, "\\u") && json_problem(largest).empty());
}

}  // namespace

RecordShape::RecordShape(std::string_view text, const DataRecord& record, bool is_json,
                         const char* first_row, std::size_t stride)
    : start_(text.data()),
      record_(record),
      first_row_(first_row - start_),
      stride_(stride),
      patterns_((record.bytes + kBlock - 1) / kBlock) {
  text = text.substr(0, record.bytes);
  const std::string_view board = record.fields[DataRecord::board].value_or(text);
  const std::vector<bool> is_free = find_free_text(text, is_json);
  const bool has_free_digits = takes_any_digits(text, is_json);
  for (std::size_t at = 0; at < text.size(); ++at) {
    BytePattern& pattern = patterns_[at / kBlock];
    const auto allow = [&](char least, char most) {
      pattern.least[at % kBlock] = static_cast<std::uint8_t>(least);
      pattern.span[at % kBlock] = static_cast<std::uint8_t>(most - least);
    };
    const char byte = text[at];
    const bool is_in_board = &text[at] >= board.begin() && &text[at] < board.end();
    // In JSON, a number of several digits does not start with 0.
    const bool leads =
        is_digit(byte) && is_digit(text[at + 1]) && (at == 0 || !is_digit(text[at - 1]));
    if (at >= first_row_ && at < first_row_ + kRows * stride &&
        (at - first_row_) % stride < kColumns) {
      allow('.', '.');
      pattern.colours[at % kBlock] = UINT8_MAX;
    } else if (is_free[at] && !is_in_board) {
      allow(byte, byte);
      pattern.plain_text[at % kBlock] = UINT8_MAX;
    } else if (is_digit(byte) && has_free_digits && !is_in_board) {
      allow(leads && byte != '0' ? '1' : '0', '9');
    } else {
      allow(byte, byte);
    }
  }
}

void RecordShape::copy_board(std::string_view text, Board& board) const {
  const char* rows = text.data() + first_row_;
  const std::size_t stride = stride_;
  // Eight bytes are one move. The next row overwrites the two that are too many.
  for (int row = 0; row < kRows; ++row)
    std::memcpy(&board.at(row, 0), rows + row * stride, row + 1 < kRows ? 8 : kColumns);
}

DataRecord RecordShape::record_in(std::string_view text) const {
  DataRecord record = record_;
  for (std::optional<std::string_view>& field : record.fields) {
    if (field) field = text.substr(field->data() - start_, field->size());
  }
  return record;
}

}  // namespace puyo
