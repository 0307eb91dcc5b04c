// At first one thread at a time reads, which works for any input. Once a regular file has given a
// full batch, every thread prepares its own stretch of it, and they take turns only to join each to
// what came before it.
#include "pipeline/pipeline.h"

#include <oneapi/tbb/enumerable_thread_specific.h>

#include <atomic>
#include <exception>
#include <optional>

#include "base/text/errors.h"
#include "engine/reading/board_reader.h"

namespace puyo {
namespace {

using Pause = BoardReader::Pause;

// One place in a queue. It is passed on even if an exception comes first.
class Turn {
 public:
  Turn(std::atomic<std::uint64_t>& now, std::uint64_t mine) : now_(now), mine_(mine) {}
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() {
    wait();
    ++now_;
    now_.notify_all();
  }

  void wait() const {
    for (std::uint64_t seen = now_; seen != mine_; seen = now_) now_.wait(seen);
  }

 private:
  std::atomic<std::uint64_t>& now_;
  std::uint64_t mine_;
};

class Pipeline {
 public:
  Pipeline(const std::vector<BoardFile>& files, const ReadOptions& options,
           const BoardConsumer& consumer, const ReadProgress& progress)
      : files_(files), options_(options), consumer_(consumer), progress_(progress) {
    for (const BoardFile& file : files) total_bytes_ += file.bytes;
  }

  void run() {
    while (file_ < files_.size()) {
      pause_ = Pause::none;
      run_in_order([this] { return next_task(); });
      if (error_) std::rethrow_exception(error_);
      if (pause_ == Pause::stalled) consumer_.stalled();
      if (pause_ == Pause::in_stretches && reader_) read_in_parallel(*reader_);
    }
    if (boards_ == 0) throw InputError("no board found in any of the files");
  }

 private:
  Task next_task() {
    if (pause_ == Pause::stalled || pause_ == Pause::in_stretches || file_ == files_.size())
      return {};
    try {
      return read_batch();
    } catch (const InputError&) {
      error_ = std::current_exception();  // thrown here, it would cancel the batches before it
      return {};
    }
  }

  Task read_batch() {
    const BoardFile& file = files_[file_];
    const bool begins = !reader_;
    BoardReader& reader = begins ? reader_.emplace(Input(file.path), options_) : *reader_;
    BoardBatch& batch = batches_[batches_read_++ % batches_.size()];
    pause_ = reader.read(batch);
    batch.boards_in_earlier_files = boards_of_earlier_files_;
    const std::uint64_t bytes = bytes_of_earlier_files_ + reader.bytes_read();
    const bool ends = pause_ == Pause::ended;
    if (ends) {
      boards_of_earlier_files_ += reader.boards_read();
      reader_.reset();
      bytes_of_earlier_files_ = bytes;
      ++file_;
    }
    return [this, &file, &batch, bytes, begins, ends] {
      Delivery deliver = batch.boards.size() > 0 ? consumer_.work(batch) : [] {};
      return [this, &file, &batch, bytes, begins, ends, deliver = std::move(deliver)] {
        if (begins) consumer_.begin_file(file);
        deliver();
        count(batch.boards.size(), bytes);
        if (ends) end_file(file, batch);
      };
    };
  }

  void end_file(const BoardFile& file, const BoardBatch& last) {
    if (last.boards_before + last.boards.size() == 0) {
      const std::string message = no_board_found(last.file);
      if (!file.may_lack_boards) throw InputError(message);
      options_.note(message);
    }
    consumer_.end_file();
  }

  void read_in_parallel(BoardReader& reader) {
    std::optional<BoardReader::Stretch> last;
    std::atomic<std::uint64_t> turn = 0;
    std::atomic<bool> over = false;
    const auto read = [&](const BoardReader::Stretch& stretch) -> Delivery {
      BoardReader::Prepared& prepared = scratch_.local();
      std::uint64_t bytes = 0;
      {
        // A task is run by the thread that took it, so those before this one are under way.
        const Turn mine(turn, stretch.index);
        if (!over) reader.prepare(stretch, prepared);
        mine.wait();
        if (over) return [] {};
        over = !reader.take(prepared);
        bytes = bytes_of_earlier_files_ + reader.bytes_read();
      }
      prepared.batch.boards_in_earlier_files = boards_of_earlier_files_;
      const std::size_t size = prepared.batch.boards.size();
      return [this, size, bytes, deliver = size > 0 ? consumer_.work(prepared.batch) : [] {}] {
        deliver();
        count(size, bytes);
      };
    };
    run_in_order([&]() -> Task {
      if (over) return {};
      return [&, stretch = last.emplace(reader.stretch_after(last))] { return read(stretch); };
    });
  }

  void count(std::uint64_t boards, std::uint64_t bytes) {
    boards_ += boards;
    if (!progress_) return;
    const bool known = total_bytes_ > 0 && bytes <= total_bytes_;
    progress_(boards_, known ? static_cast<double>(bytes) / static_cast<double>(total_bytes_) : -1);
  }

  const std::vector<BoardFile>& files_;
  const ReadOptions& options_;
  const BoardConsumer& consumer_;
  const ReadProgress& progress_;

  std::size_t file_ = 0;
  std::optional<BoardReader> reader_;
  Pause pause_ = Pause::none;
  std::exception_ptr error_;
  std::vector<BoardBatch> batches_{max_tasks_in_flight()};  // reused in turn
  std::uint64_t batches_read_ = 0;
  tbb::enumerable_thread_specific<BoardReader::Prepared> scratch_;

  std::uint64_t boards_ = 0;
  std::uint64_t boards_of_earlier_files_ = 0;
  std::uint64_t bytes_of_earlier_files_ = 0;
  std::uint64_t total_bytes_ = 0;
};

}  // namespace

void stream_boards(const std::vector<BoardFile>& files, const ReadOptions& options,
                   const BoardConsumer& consumer, const ReadProgress& progress) {
  Pipeline(files, options, consumer, progress).run();
}

}  // namespace puyo
