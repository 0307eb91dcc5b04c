#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>

#include "engine/reading/data_reader.h"
#include "engine/reading/input.h"

namespace puyo {

struct GivenAnswer {
  StatedAnswer stated;
  std::optional<std::string> other_text = std::nullopt;  // in the place of a number, such as ERROR
  std::string cells = {};                                // if its record has a board too
};

// Answers for boards that are kept elsewhere; docs/checking.md has the forms. Those that come in
// the boards' order take no memory. Everything throws InputError.
class AnswerFile {
 public:
  // Where IDs are not taken, each line is one answer and nothing else.
  AnswerFile(Input input, bool takes_ids) : input_(std::move(input)), takes_ids_(takes_ids) {}

  const std::string& name() const { return input_.name(); }

  // Whether an answer so far has named its board by what may be an ID.
  bool goes_by_ids() const { return match_ && match_ != Match::by_case; }

  // The answer for this board of the batch. Boards that share an ID take its answers in order.
  GivenAnswer take(const BoardBatch& batch, std::size_t index);
  // After the last board: no answer may be left.
  void finish();

 private:
  struct Entry {
    GivenAnswer answer;
    std::string id = {};   // empty if it has none
    bool is_case = false;  // then the ID is the board's number
  };
  // What the entries' IDs stand for. In each, a board without an ID goes by its number.
  enum class Match {
    by_id,      // the boards' IDs, as text
    by_number,  // no board so far had an ID, so 2 and 2.0 are the same
    by_case,    // the boards' numbers, even if they have IDs
  };

  std::optional<Entry> next(const std::string& likely_id);
  Entry entry_in(std::string_view line, const std::string& likely_id) const;
  Entry entry_of(const DataReader& data, const DataRecord& record) const;
  void choose_match(const Entry& first, const std::string& board_place);
  std::string wanted_id(const BoardBatch& batch, std::size_t index) const;
  [[noreturn]] void refuse(std::uint64_t line, const std::string& cause) const;

  Input input_;
  bool takes_ids_;
  std::optional<DataReader> data_;
  std::uint64_t entries_ = 0;
  std::uint64_t taken_ = 0;
  bool have_boards_ids_ = false;
  // These two come from the first entry that has an ID.
  std::optional<Match> match_;
  std::uint64_t first_number_ = 1;
  std::unordered_map<std::string, GivenAnswer> early_;  // by ID, until their boards come
  std::uint64_t first_other_line_ = 0;
};

}  // namespace puyo
