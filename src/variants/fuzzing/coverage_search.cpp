#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <future>
#include <mutex>

#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/wording.h"
#include "search/generate/edits.h"
#include "search/generate/foreign_text.h"
#include "variants/fuzzing/campaign.h"
#include "variants/fuzzing/harness/fuzz_status.h"
#include "variants/fuzzing/plain_search.h"

namespace puyo {
namespace {

// After so many, running in one process is not to be trusted. A death of the fuzzer that nothing
// explains counts twice.
constexpr int kMostFalseAlarms = 4;
// One new edge often leads to the next, so the plain build waits for this long after one.
constexpr double kSecondsAfterAGain = 1;
// libFuzzer's own timeout can deadlock, if it strikes within a sanitizer's report. So a fuzzer is
// stopped if it tries no board for this long beyond the time limit.
constexpr double kSecondsUntilStuck = 15;
// A fuzzer that runs out of memory only after more boards than this has leaked it bit by bit.
constexpr std::uint64_t kFewestBoardsOfALeak = 1000;
// For libFuzzer and ASan themselves, beside twice the program's own limit.
constexpr long kMegabytesOfTheTools = 1024;
// For the corpus and the status files of all workers, which share a folder.
constexpr long kMegabytesOfFiles = 400;
constexpr double kNoTimeLimit = 1e9;  // the campaign stops it
constexpr int kBytesOfABoard = kCells + kRows;

Board board_in(std::string_view bytes, const ColourSet& colours) {
  return settled(board_from_bytes(
      {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()}, colours));
}

// The file is in the hands of the code under test, so nothing in it is taken on trust.
class StatusFile {
 public:
  StatusFile(const Path& path, const ColourSet& colours) : colours_(colours) {
    write_file(path, std::string(sizeof(FuzzStatus), '\0'));
    file_ = Descriptor(::open(path.c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
  }

  // The fuzzer sleeps meanwhile.
  void pause_for(const std::function<void()>& work) const {
    set_paused(1);
    work();
    set_paused(0);
  }

  std::uint64_t boards_tried() const {
    return read<std::uint64_t>(offsetof(FuzzStatus, boards_tried));
  }
  std::size_t suspect_count() const {
    return std::min(read<std::uint32_t>(offsetof(FuzzStatus, suspect_count)),
                    FuzzStatus::kMostSuspects);
  }

  struct Batch {
    std::vector<Board> boards;
    bool has_memory_error;
  };
  Batch running() const { return batch_at(offsetof(FuzzStatus, running)); }
  Batch suspect(std::size_t index) const {
    return batch_at(offsetof(FuzzStatus, suspects) + index * sizeof(FuzzStatus::Batch));
  }
  std::vector<Board> with_new_coverage() const {
    std::vector<Board> boards(
        std::min(read<std::uint32_t>(offsetof(FuzzStatus, count_with_new_coverage)),
                 FuzzStatus::kMostWithNewCoverage));
    for (std::size_t index = 0; index < boards.size(); ++index)
      boards[index] =
          trusted(read<Board>(offsetof(FuzzStatus, with_new_coverage) + index * sizeof(Board)));
    return boards;
  }

 private:
  void set_paused(std::uint32_t value) const {
    if (::pwrite(file_.get(), &value, sizeof value, offsetof(FuzzStatus, is_paused)) !=
        sizeof value)
      throw MachineError(system_error_text("the fuzzer's status file"));
  }

  Board trusted(const Board& stored) const { return board_in(stored.letters(), colours_); }

  template <class Value>
  Value read(std::size_t offset) const {
    Value value{};
    return ::pread(file_.get(), &value, sizeof value, static_cast<off_t>(offset)) == sizeof value
               ? value
               : Value{};
  }

  Batch batch_at(std::size_t offset) const {
    const auto stored = read<FuzzStatus::Batch>(offset);
    Batch batch{{}, stored.has_memory_error != 0};
    for (std::size_t index = 0; index < std::min(stored.size, FuzzStatus::kLargestBatch); ++index) {
      batch.boards.push_back(trusted(stored.boards[index]));
    }
    return batch;
  }

  ColourSet colours_;
  Descriptor file_;
};

long number_after(const std::string& text, std::size_t at, std::string_view mark) {
  return at == text.npos ? 0 : std::strtol(&text[at + mark.size()], nullptr, 10);
}

class CoverageSearch {
 public:
  CoverageSearch(Campaign& campaign, const Fuzzer& fuzzer) : campaign_(campaign), fuzzer_(fuzzer) {}

  SearchResult run(const std::vector<Board>& seeds) {
    for (const char* name : {"corpus", "seeds"})
      std::filesystem::create_directory(folder_.path() / name);
    for (std::size_t index = 0; index < seeds.size(); ++index) {
      write_file(folder_.path() / "seeds" / std::to_string(index), board_text(seeds[index]));
    }
    campaign_.run_workers([&](std::size_t worker) {
      Random random(campaign_.budget().seed, worker);
      PlainSearch plain(campaign_, worker);
      while (goes_on(0)) run_process(worker, random, plain);
    });
    SearchResult result{read_corpus(), fmt::format("reached {} of the {} edges in its code",
                                                   reached_.load(), edges_.load())};
    result.with_new_coverage = with_new_coverage_;
    if (reached_ == 0) result.reach = "ended before libFuzzer reported any coverage";
    if (is_misled()) result.problem = "it acts differently when run again and again in one process";
    return result;
  }

 private:
  bool is_misled() const { return false_alarms_ >= kMostFalseAlarms; }
  bool is_gaining() const { return campaign_.seconds() < last_gain_at_ + kSecondsAfterAGain; }
  bool goes_on(std::uint64_t more_boards) {
    return campaign_.goes_on(more_boards,
                             fmt::format("{} of {} edges", reached_.load(), edges_.load())) &&
           !is_misled();
  }

  Policy policy_for(const std::string& status_name, long megabytes, Random& random) const {
    Policy policy = in_folder(fuzzer_.program.fresh, folder_.path());
    policy.environment.push_back(fmt::format("{}={}", kFuzzStatusVariable, status_name));
    policy.environment.push_back(
        fmt::format("{}={}", kFuzzWordsVariable, joined(campaign_.words())));
    policy.environment.push_back(
        fmt::format("{}={}", kFuzzColoursVariable, campaign_.colours().letters()));
    policy.command.insert(
        policy.command.end(),
        {"corpus", "seeds", "-use_value_profile=1", fmt::format("-max_len={}", kBytesOfABoard),
         "-len_control=0", "-close_fd_mask=3", "-detect_leaks=0", "-print_funcs=0",
         fmt::format("-seed={}", 1 + random.below(INT32_MAX)),
         fmt::format("-timeout={}", std::lround(1 + fuzzer_.program.limits.seconds)),
         fmt::format("-rss_limit_mb={}", megabytes)});
    return policy;
  }

  void run_process(std::size_t worker, Random& random, PlainSearch& plain) {
    const std::string status_name = "status-" + std::to_string(worker);
    const StatusFile status(folder_.path() / status_name, campaign_.colours());
    const long megabytes = kMegabytesOfTheTools + 2 * fuzzer_.program.limits.megabytes;
    std::uint64_t boards = 0;
    std::size_t suspects = 0;
    double last_board_at = campaign_.seconds();
    bool is_stuck = false;
    // On a thread of its own: a fuzzer whose output is not drained blocks, and times itself out.
    std::future<void> examining = std::async(std::launch::deferred, [] {});
    const auto watch = [&](const Run& so_far) {
      read_coverage(so_far.errors);
      if (suspects < status.suspect_count() &&
          examining.wait_for(std::chrono::seconds(0)) != std::future_status::timeout) {
        examining.get();
        examining = std::async(std::launch::async,
                               [this, batch = status.suspect(suspects++)] { examine(batch); });
      }
      const std::uint64_t before = std::exchange(boards, std::max(boards, status.boards_tried()));
      if (boards > before && !is_gaining() && plain.is_due())
        status.pause_for([&] { plain.take_turn(); });
      if (boards > before) last_board_at = campaign_.seconds();
      is_stuck =
          campaign_.seconds() > last_board_at + kSecondsUntilStuck + fuzzer_.program.limits.seconds;
      return goes_on(boards - before) && !is_stuck;
    };
    const Run run = Child(policy_for(status_name, megabytes, random))
                        .run("",
                             {.seconds = kNoTimeLimit,
                              .megabytes = 2 * megabytes,
                              .file_megabytes = kMegabytesOfFiles},
                             watch);
    watch(run);
    examining.get();
    keep(status.with_new_coverage());
    for (; suspects < status.suspect_count(); ++suspects) examine(status.suspect(suspects));
    if (run.end == Run::End::stopped && !is_stuck) return;

    // It crashed, hung, or leaked its way to the memory limit, which only calls for a new start.
    const std::vector<Board> last = status.running().boards;
    const bool fails = !last.empty() && campaign_.findings().confirm_failure(last);
    const bool errs = !last.empty() && confirm_memory_error(last);
    const bool only_leaked = contains(run.errors, "out-of-memory") && boards > kFewestBoardsOfALeak;
    if (!fails && !only_leaked) false_alarms_ += errs ? 1 : 2;
  }

  void keep(const std::vector<Board>& with_new_coverage) {
    const std::scoped_lock lock(mutex_);
    with_new_coverage_.insert(with_new_coverage_.end(), with_new_coverage.begin(),
                              with_new_coverage.end());
  }

  void examine(const StatusFile::Batch& batch) {
    if (batch.boards.empty()) return;
    if (batch.has_memory_error) {
      confirm_memory_error(batch.boards);
    } else if (!campaign_.findings().confirm_failure(batch.boards)) {
      ++false_alarms_;
    }
  }

  bool confirm_memory_error(std::span<const Board> boards) {
    return fuzzer_.with_clang &&
           campaign_.findings().confirm_memory_error(boards, *fuzzer_.with_clang);
  }

  void read_coverage(const std::string& log) {
    constexpr std::string_view kTotal = " modules   (";
    constexpr std::string_view kReached = " cov: ";
    edges_ = std::max(edges_.load(), number_after(log, log.find(kTotal), kTotal));
    if (const long reached = number_after(log, log.rfind(kReached), kReached); reached > reached_) {
      reached_ = reached;
      last_gain_at_ = campaign_.seconds();
    }
  }

  std::vector<Board> read_corpus() const {
    std::vector<Board> boards;
    for (const Path& file : files_under(folder_.path() / "corpus"))
      boards.push_back(board_in(read_file(file, kBytesOfABoard), campaign_.colours()));
    return boards;
  }

  Campaign& campaign_;
  const Fuzzer& fuzzer_;
  ScratchFolder folder_;
  std::mutex mutex_;
  std::vector<Board> with_new_coverage_;
  std::atomic<long> edges_ = 0;
  std::atomic<long> reached_ = 0;
  std::atomic<double> last_gain_at_ = 0;
  std::atomic<int> false_alarms_ = 0;
};

}  // namespace

SearchResult search_with_coverage(Campaign& campaign, const Fuzzer& fuzzer,
                                  const std::vector<Board>& seeds) {
  return CoverageSearch(campaign, fuzzer).run(seeds);
}

}  // namespace puyo
