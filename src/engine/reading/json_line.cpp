// A parser that builds values takes fifty times as long as a board does. So this only finds where
// each member lies, and asks the JSON library about any line that is not plainly valid.
#include <fmt/format.h>

#include "base/json/json_text.h"
#include "base/text/ascii.h"
#include "base/text/byte_search.h"
#include "engine/reading/data_record.h"

namespace puyo {
namespace {

bool is_printable_ascii(std::string_view text) {
  std::uint8_t is_other = 0;
  for (const char byte : text) is_other |= static_cast<signed char>(byte) < ' ' ? 1 : 0;
  return is_other == 0;
}

class MemberFinder {
 public:
  explicit MemberFinder(std::string_view line) : line_(line) {}

  bool take(char mark) {
    skip_spaces();
    return at_ < line_.size() && line_[at_] == mark && ++at_ > 0;
  }

  std::string_view take_value() {
    skip_spaces();
    const std::size_t start = at_;
    if (at_ < line_.size() && line_[at_] == '"') {
      skip_string();
    } else if (at_ < line_.size() && (line_[at_] == '[' || line_[at_] == '{')) {
      skip_nested();
    } else {
      at_ = find_any(line_, at_, ',', '}', ' ', '\t');
      const std::string_view word = line_.substr(start, at_ - start);
      const bool is_count = !word.empty() && word.size() < 20 &&
                            std::ranges::all_of(word, is_digit) &&
                            (word[0] != '0' || word.size() == 1);
      is_plain_ = is_plain_ && (is_count || word == "null" || word == "true" || word == "false");
    }
    return line_.substr(start, at_ - start);
  }

  bool ends_plainly() {
    skip_spaces();
    return is_plain_ && at_ == line_.size();
  }

 private:
  void skip_spaces() {
    while (at_ < line_.size() && (line_[at_] == ' ' || line_[at_] == '\t')) ++at_;
  }

  void skip_string() {
    at_ = find_any(line_, at_ + 1, '"', '\\');
    for (; at_ + 1 < line_.size() && line_[at_] == '\\'; at_ = find_any(line_, at_ + 2, '"', '\\'))
      is_plain_ = is_plain_ && (line_[at_ + 1] == 'n' || line_[at_ + 1] == '/');
    at_ = std::min(at_ + 1, line_.size());
  }

  void skip_nested() {
    is_plain_ = false;
    std::size_t depth = 0;
    while ((at_ = find_any(line_, at_, '"', '[', ']', '{', '}')) < line_.size()) {
      if (line_[at_] == '"') {
        skip_string();
        continue;
      }
      depth = line_[at_] == '[' || line_[at_] == '{' ? depth + 1 : depth - 1;
      ++at_;
      if (depth == 0) return;
    }
  }

  std::string_view line_;
  std::size_t at_ = 0;
  bool is_plain_ = true;
};

// Returns whether the line is plainly an object.
bool find_fields(std::string_view line, DataRecord& record) {
  MemberFinder finder(line);
  if (!finder.take('{')) return false;
  do {
    const std::string_view key = finder.take_value();
    if (key.size() < 2 || key[0] != '"' || !finder.take(':')) return false;
    const std::string_view value = finder.take_value();
    const auto field = DataRecord::field_named(key.substr(1, key.size() - 2));
    if (field && record.fields[*field])
      record.problem = fmt::format("this record has {} twice", key);
    if (field && value != "null") record.fields[*field] = value;
  } while (finder.take(','));
  return finder.take('}') && finder.ends_plainly();
}

}  // namespace

DataRecord split_json_line(std::string_view text) {
  DataRecord record;
  const std::size_t end = text.find('\n');
  if (end == std::string_view::npos) return record;
  const std::string_view line = text.substr(0, end > 0 && text[end - 1] == '\r' ? end - 1 : end);
  const bool is_ascii_line = is_printable_ascii(line);
  if (!is_ascii_line && contains(line, '\r')) return record;  // which ends a line too
  record.bytes = end + 1;
  if (find_fields(line, record) && is_ascii_line) return record;
  record.is_blank = trimmed(line).empty();
  if (record.is_blank) return record;
  if (const std::string problem = json_problem(line); !problem.empty()) {
    record.problem = problem;
  } else if (!trimmed(line).starts_with('{')) {
    record.problem = "this line is not a JSON object";
  }
  return record;
}

}  // namespace puyo
