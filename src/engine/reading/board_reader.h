#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <optional>

#include "engine/reading/board_batch.h"
#include "engine/reading/careful_reader.h"
#include "engine/reading/input.h"
#include "engine/reading/read_options.h"
#include "engine/reading/record_layout.h"

namespace puyo {

// The boards of one file, a batch at a time: clean records through the vector parser, and all
// else through the careful reader.
class BoardReader {
 public:
  static constexpr std::size_t kBatchBoards = 2048;  // their text stays in the second-level cache

  BoardReader(Input input, const ReadOptions& options);

  enum class Pause {
    none,
    stalled,   // the next read() waits for input, so first deliver all that was read
    in_clean,  // read_ahead() is likely to pay
    ended,
  };
  // The batch may be empty. Bad input throws InputError once the boards before it are delivered.
  Pause read(BoardBatch& batch);

  // After Pause::in_clean: the batch that would come after `skipped` more full ones, on the guess
  // that those are clean. It is true only if they all turn out to be full.
  struct Guess {
    std::uint64_t skipped = 0;
    std::shared_ptr<const FileWindow> window;  // which several batches share
  };
  Guess guess_after(const std::optional<Guess>& last) const;
  // Safe on any thread.
  void read_ahead(const Guess& guess, BoardBatch& batch) const;
  // Moves past boards that read_ahead() gave.
  void skip_clean(std::uint64_t boards);

  std::uint64_t boards_read() const { return careful_.boards_given(); }
  std::uint64_t bytes_read() const { return input_.offset(); }
  std::uint64_t bytes_per_clean_board() const { return layout_.bytes(); }

 private:
  static constexpr std::size_t kWindowBatches = 32;

  Pause read_some(BoardBatch& batch);
  bool clean_records_follow();
  void parse_clean(std::string_view text, std::uint64_t skipped_boards, BoardBatch& batch) const;

  Input input_;
  ReadOptions options_;
  CarefulReader careful_;
  RecordLayout layout_;
  bool stalled_ = false;
  std::exception_ptr error_;
};

}  // namespace puyo
