#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/reading/board_batch.h"
#include "engine/reading/careful_reader.h"
#include "engine/reading/data_boards.h"
#include "engine/reading/input.h"
#include "engine/reading/read_options.h"
#include "engine/reading/record_layout.h"

namespace puyo {

// The boards of one file, a batch at a time: clean records through the vector parser, and all
// else through the careful reader, unless the file is CSV or JSONL.
class BoardReader {
 public:
  static constexpr std::size_t kBatchBoards = 2048;  // their text stays in the second-level cache
  static constexpr std::size_t kDataBytes = kBatchBoards * 96;  // about as many, in CSV or JSONL

  BoardReader(Input input, const ReadOptions& options);

  enum class Pause {
    none,
    stalled,       // the next read() waits for input, so first deliver all that was read
    in_stretches,  // they are likely to pay
    ended,
  };
  // The batch may be empty. Bad input throws InputError once the boards before it are delivered.
  Pause read(BoardBatch& batch);

  // After Pause::in_stretches, what lies ahead can be read a stretch to a thread.
  struct Stretch {
    std::uint64_t index = 0;
    std::shared_ptr<const FileWindow> window;  // which several share
  };
  // What can be made of a stretch without knowing what came before it.
  struct Prepared {
    BoardBatch batch;
    std::vector<std::uint8_t> answers;  // of clean records
    std::vector<Line> lines;            // of other text
    std::size_t bytes = 0;              // that those take up
    std::uint64_t start = 0;            // of CSV or JSONL records: their offset in the file,
    std::uint64_t data_lines = 0;       // and their lines
    bool is_whole = false;
  };
  // These two are safe on any thread, beside take().
  Stretch stretch_after(const std::optional<Stretch>& last) const;
  void prepare(const Stretch& stretch, Prepared& prepared) const;
  // For each stretch in turn, until it returns false: completes the batch, as read() would.
  bool take(Prepared& prepared);

  std::uint64_t boards_read() const { return careful_.boards_given() + data_boards_; }
  std::uint64_t bytes_read() const { return input_.offset(); }

 private:
  static constexpr std::uint64_t kMostTitleLines = 20;  // up to and with a header
  enum class Stretches { clean, other_text, data };

  void begin(BoardBatch& batch) const;
  Pause keeping_errors(BoardBatch& batch, const std::function<Pause()>& fill);
  Pause read_some(BoardBatch& batch);
  bool clean_records_follow();
  void take_clean(std::size_t bytes, const std::vector<std::uint8_t>& answers, BoardBatch& batch);
  std::optional<Pause> read_data(const DataReader& data, BoardBatch& batch);
  void read_line(std::string_view text, BoardBatch& batch);
  void read_text_line(const Line& line, BoardBatch& batch);
  bool try_data_line(DataReader& data, std::string_view text, const Line& line, BoardBatch& batch);
  void read_data_line(DataReader& data, std::string_view text, BoardBatch& batch);
  void take_data(const DataBoards& parsed, BoardBatch& batch);
  Pause offer_stretches(Stretches kind);
  void prepare_data(std::string_view text, std::uint64_t index, Prepared& prepared) const;
  std::size_t stretch_bytes() const;
  std::size_t margin_bytes() const;

  Input input_;
  ReadOptions options_;
  CarefulReader careful_;
  std::optional<DataReader> data_;
  std::vector<Line> unconfirmed_;  // from its header up to its first board
  std::uint64_t data_boards_ = 0;
  bool has_met_cells_ = false;
  RecordLayout layout_;
  std::vector<std::uint8_t> answers_;
  bool stalled_ = false;
  std::exception_ptr error_;

  std::uint64_t stretches_start_ = 0;
  Stretches stretches_ = Stretches::clean;
  // Stretches of other text end after a while, in case clean records follow. Each time, later.
  std::uint64_t careful_stretches_ = 0;
  std::uint64_t stretches_left_ = 0;
};

}  // namespace puyo
