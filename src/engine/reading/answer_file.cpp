#include "engine/reading/answer_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/ascii.h"
#include "base/text/csv_cell.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "engine/reading/answer_mention.h"
#include "engine/reading/data_boards.h"
#include "engine/reading/plain_text.h"

namespace puyo {
namespace {

constexpr std::size_t kShownBytes = 60;

GivenAnswer answer_in(std::string_view text, std::uint64_t line) {
  if (const std::optional<std::int64_t> number = whole_number(text)) return {{*number, line}};
  const std::string plain = plain_text(text);
  const Mention mention = find_mention(without_leading(plain, " \""));
  using enum Mention::Kind;
  const bool is_answer = mention.kind == bare || mention.kind == labelled ||
                         (mention.kind == loose && !mention.names_output);
  if (is_answer && mention.number && mention.is_whole && !mention.rival)
    return {{*mention.number, line}};
  return {{-1, line}, shortened(trimmed(plain), kShownBytes)};
}

// The number and the rest of "Case #1: 0", "Case 1: 0" or "#1 0".
std::optional<std::pair<std::string_view, std::string_view>> split_case(std::string_view text) {
  const bool has_word = lower_case(text.substr(0, 4)) == "case";
  if (!has_word && !text.starts_with('#')) return std::nullopt;
  text = without_leading(text.substr(has_word ? 4 : 0), " #");
  const std::string_view rest = without_leading(text, "0123456789");
  if (rest.size() == text.size() || !(rest.starts_with(':') || rest.starts_with(' ')))
    return std::nullopt;
  return std::pair(text.substr(0, text.size() - rest.size()), trimmed(without_leading(rest, " :")));
}

}  // namespace

AnswerFile::Entry AnswerFile::entry_in(std::string_view line, const std::string& likely_id) const {
  const std::uint64_t number = input_.line_number();
  if (!takes_ids_) return {answer_in(line, number)};
  if (const auto parts = split_case(line))
    return {answer_in(parts->second, number), std::string(parts->first), true};
  for (const char separator : kCsvSeparators) {
    const std::size_t end = csv_cell_end(line, 0, separator);
    if (end >= line.size() - (match_ ? 0 : 1)) continue;
    const Entry entry{answer_in(csv_value(line.substr(end + 1)), number),
                      as_utf8(csv_value(line.substr(0, end)))};
    const bool is_sentence = line.substr(end + 1).starts_with(' ');  // "ERROR, too slow"
    if (entries_ == 0 && entry.answer.other_text && lower_case(entry.id) == "id")
      refuse(number, "this header has no column named answer");
    if (!entry.answer.other_text || entry.id == likely_id ||
        (!is_sentence && (match_ || have_boards_ids_)))
      return entry;
  }
  return {answer_in(line, number)};
}

AnswerFile::Entry AnswerFile::entry_of(const DataReader& data, const DataRecord& record) const {
  Entry entry{answer_in(data.value(record, DataRecord::answer), data.record_line()),
              data.id_of(record).text};
  if (const std::optional<Board> board = board_in(data, record)) {
    entry.answer.cells = board->letters();
  } else {
    // With marks between the rows that no board file has, as in a Python tuple.
    std::string letters(data.value(record, DataRecord::board));
    std::erase_if(letters, [](char c) { return !is_cell_letter(c); });
    if (letters.size() == kCells) entry.answer.cells = letters;
  }
  if (have_boards_ids_ && entry.answer.cells.empty() && data.columns() > 1 &&
      !data.has_column(DataRecord::id))
    data.refuse(
        "the boards have IDs, but no column here is named id; name it so, or give only the "
        "answers");
  return entry;
}

std::optional<AnswerFile::Entry> AnswerFile::next(const std::string& likely_id) {
  while (const std::optional<std::string_view> line = input_.next_line()) {
    const std::uint64_t number = input_.line_number();
    if (takes_ids_ && entries_ == 0 && !data_) {
      data_ = DataReader::opened_by(*line, DataRecord::answer, name(), number);
      if (data_ && !data_->is_json()) continue;
    }
    Entry entry;
    if (data_) {
      const std::optional<DataRecord> record = data_->add_line(*line, number);
      if (!record) continue;
      entry = entry_of(*data_, *record);
    } else if (const std::optional<std::int64_t> answer = whole_number(*line)) {
      entry = {{{*answer, number}}};
    } else if (consists_of(plain_text(*line), " ,;\t")) {
      continue;
    } else {
      entry = entry_in(trimmed(*line), likely_id);
    }
    ++entries_;
    if (entry.answer.other_text && entry.id.empty() && first_other_line_ == 0)
      first_other_line_ = number;
    return entry;
  }
  if (data_) data_->finish();
  return std::nullopt;
}

void AnswerFile::choose_match(const Entry& first, const std::string& board_place) {
  const std::optional<std::int64_t> number = whole_number(first.id);
  match_ = first.is_case ? Match::by_case : have_boards_ids_ ? Match::by_id : Match::by_number;
  if (match_ == Match::by_id) return;
  if (!number) {
    refuse(first.answer.stated.line,
           fmt::format("the ID {} fits no board up to {}, since none of them has an ID; give each "
                       "board a field named id, or give the answers without IDs",
                       shortened(first.id, kShownBytes), board_place));
  }
  if (number == 0) first_number_ = 0;
}

std::string AnswerFile::wanted_id(const BoardBatch& batch, std::size_t index) const {
  return match_ != Match::by_case && batch.has_id(index) ? batch.ids[index].text
                                                         : std::to_string(first_number_ + taken_);
}

GivenAnswer AnswerFile::take(const BoardBatch& batch, std::size_t index) {
  // An ID that went through a CSV file of ours has become a spreadsheet's text.
  const auto key_of = [&](const std::string& id) {
    const std::optional<std::int64_t> number = whole_number(id);
    return match_ == Match::by_id || !number ? as_spreadsheet_text(id) : std::to_string(*number);
  };
  const auto place = [&] { return fmt::format("{}:{}", batch.file, batch.line_of(index)); };
  const auto done = [&](const GivenAnswer& answer) {
    if (!answer.cells.empty() && answer.cells != batch.boards[index].letters())
      refuse(answer.stated.line, "this record's board is not the one at " + place());
    ++taken_;
    return answer;
  };
  have_boards_ids_ = have_boards_ids_ || !batch.ids.empty();
  std::string wanted = wanted_id(batch, index);
  if (!early_.empty()) {
    if (auto found = early_.extract(key_of(wanted))) return done(found.mapped());
  }
  while (const std::optional<Entry> entry = next(wanted)) {
    const std::uint64_t line = entry->answer.stated.line;
    if (entry->id.empty() && !early_.empty())
      refuse(line, "this line has no ID, and the answers before it are not in the boards' order");
    if (entry->id.empty()) return done(entry->answer);
    if (!match_) {
      choose_match(*entry, place());
      wanted = wanted_id(batch, index);
    }
    if (entry->id == wanted || key_of(entry->id) == key_of(wanted)) return done(entry->answer);
    if (const auto [other, is_new] = early_.emplace(key_of(entry->id), entry->answer); !is_new)
      refuse(line, fmt::format("line {} has the ID {} too", other->second.stated.line,
                               shortened(entry->id, kShownBytes)));
  }
  refuse(input_.line_number() + 1,
         early_.empty()
             ? fmt::format("fewer answers than boards: after {}, none is left for the board at {}",
                           counted(taken_, "answer"), place())
             : fmt::format("no answer has the ID {}, which is the {} of the board at {}",
                           shortened(wanted, kShownBytes), match_ == Match::by_id ? "ID" : "number",
                           place()));
}

void AnswerFile::finish() {
  if (!early_.empty()) {
    const auto first = std::ranges::min_element(
        early_, {}, [](const auto& one) { return one.second.stated.line; });
    refuse(first->second.stated.line,
           lower_case(first->first) == "id"
               ? "a header must be the first line; delete what stands above it"
               : "no board is left for the ID " + shortened(first->first, kShownBytes));
  }
  if (const std::optional<Entry> entry = next("")) {
    refuse(entry->answer.stated.line,
           "more answers than boards: this one comes after all " + counted(taken_, "board") +
               (first_other_line_ == 0
                    ? ""
                    : fmt::format("; each line counts as an answer, and line {} is not a number",
                                  first_other_line_)));
  }
}

void AnswerFile::refuse(std::uint64_t line, const std::string& cause) const {
  throw InputError(at_line(name(), line, cause));
}

}  // namespace puyo
