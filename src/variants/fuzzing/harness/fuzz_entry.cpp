// The libFuzzer entry that `fuzz` builds on the user's machine. Only the user's code is
// instrumented. A failure is written to the status file and the search goes on, so that a harmless
// memory error cannot hide a wrong answer.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <string>
#include <vector>

#include "engine/solvers/bfs.h"
#include "search/generate/edits.h"
#include "search/generate/explorer.h"
#include "search/generate/foreign_text.h"
#include "search/generate/mutate.h"
#include "variants/fuzzing/harness/fuzz_status.h"
#include "variants/fuzzing/harness/fuzz_subject.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

// The counters of the code under test, which libFuzzer clears before each input.
extern "C" __attribute__((weak)) std::uint8_t __start___sancov_cntrs[], __stop___sancov_cntrs[];

namespace puyo {
namespace {

// libFuzzer and the sanitizers call free functions, which have nowhere else to keep state.
FuzzStatus* status = nullptr;
bool saw_memory_error = false;

std::string_view setting(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

const ColourSet& run_colours() {
  static const ColourSet kSet =
      ColourSet::from_letters(setting(kFuzzColoursVariable)).value_or(ColourSet{});
  return kSet;
}

// libFuzzer spreads its effort over thousands of inputs, and so is slow to follow a row of
// conditions, each of which is one new edge. We stay with the board that reached the newest.
constinit Board last_with_new_coverage;

void notice_new_edges(const Board& board) {
  static std::vector<bool> reached(__stop___sancov_cntrs - __start___sancov_cntrs);
  bool is_new = false;
  for (std::size_t edge = 0; edge < reached.size(); ++edge) {
    if (__start___sancov_cntrs[edge] == 0 || reached[edge]) continue;
    reached[edge] = is_new = true;
  }
  if (!is_new) return;
  last_with_new_coverage = board;
  if (status->count_with_new_coverage < FuzzStatus::kMostWithNewCoverage)
    status->with_new_coverage[status->count_with_new_coverage++] = board;
}

void suspect(bool has_memory_error) {
  static std::array<std::uint32_t, 2> of_each_kind{};
  if (of_each_kind[has_memory_error ? 1 : 0]++ >= FuzzStatus::kMostSuspects / 2) return;
  status->running.has_memory_error = has_memory_error ? 1 : 0;
  status->suspects[status->suspect_count] = status->running;
  std::atomic_thread_fence(std::memory_order_release);
  ++status->suspect_count;
}

template <class Check>
void run(std::span<const Board> boards, const Check& is_right) {
  status->running.size = static_cast<std::uint32_t>(boards.size());
  std::copy(boards.begin(), boards.end(), status->running.boards.begin());
  saw_memory_error = false;
  if (!is_right()) suspect(false);
  if (saw_memory_error) suspect(true);
  status->boards_tried += boards.size();
}

// Recent boards are gathered into batches: mostly small ones, and now and then up to the largest.
void add_to_batch(const Board& board, int chains) {
  static Random random(status->boards_tried + static_cast<std::uint64_t>(count_puyos(board)));
  static std::vector<Board> boards;
  static std::vector<int> answers;
  static std::size_t wanted = 1;
  // Now and then a run of one board, so that every lane is equally busy.
  for (std::size_t copies = random.one_in(200) ? wanted - boards.size() : 1; copies > 0; --copies) {
    boards.push_back(board);
    answers.push_back(chains);
  }
  if (boards.size() < wanted) return;
  run(boards, [&] { return subject::is_right_on_batch(boards, answers); });
  boards.clear();
  answers.clear();
  wanted =
      random.between(1, random.one_in(8) ? FuzzStatus::kLargestBatch : FuzzStatus::kSmallBatch);
}

// libFuzzer writes over the cells what it has seen memcmp and its like compare them with.
Board mutate_letters(const Board& board, Random& random) {
  std::array<std::uint8_t, kCells> letters{};
  std::copy(board.letters().begin(), board.letters().end(), letters.begin());
  const std::size_t size = LLVMFuzzerMutate(letters.data(), letters.size(), letters.size());
  return propped_up(board_from_bytes({letters.data(), size}, run_colours()), run_colours(), random);
}

// Nothing else moves, so cells that already match what the code looks for stay where they are.
Board change_a_cell(Board board, Random& random) {
  const int cell = random.below(kCells);
  board[cell] = random.pick(run_colours());
  return propped_up(board, run_colours(), random);
}

Board next_board(const Board& board, Random& random) {
  static Explorer explorer(find_words(setting(kFuzzWordsVariable), run_colours()), run_colours());
  if (random.one_in(3)) return explorer.spread(random);
  // In twentieths: 4 steer by traits, 4 follow the newest edge, and 12 change libFuzzer's choice.
  const int choice = random.below(20);
  if (choice < 1) return explorer.propose(random);
  if (choice < 4) return explorer.recall(random);
  if (choice < 8) return mutate(board, random, run_colours());
  if (choice < 12) return change_a_cell(last_with_new_coverage, random);
  return choice < 15 ? change_a_cell(board, random) : mutate_letters(board, random);
}

}  // namespace
}  // namespace puyo

extern "C" {

void __asan_on_error() { puyo::saw_memory_error = true; }
void __ubsan_on_report() { puyo::saw_memory_error = true; }

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace puyo;
  // Not in LLVMFuzzerInitialize: libFuzzer redirects the standard streams after that.
  if (status == nullptr) {
    const char* path = std::getenv(kFuzzStatusVariable);
    void* mapped = ::mmap(nullptr, sizeof(FuzzStatus), PROT_READ | PROT_WRITE, MAP_SHARED,
                          path == nullptr ? -1 : ::open(path, O_RDWR), 0);
    if (mapped == MAP_FAILED) std::abort();
    status = static_cast<FuzzStatus*>(mapped);
    subject::set_up();
  }
  const Board board = settled(board_from_bytes({data, size}, run_colours()));
  const int chains = bfs::chains(board);
  run({&board, 1}, [&] { return subject::is_right_on(board, chains); });
  notice_new_edges(board);
  if (subject::takes_batches()) add_to_batch(board, chains);
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                    unsigned seed) {
  using namespace puyo;
  while (status->is_paused != 0) ::usleep(5000);
  Random random(seed, status->boards_tried);
  const std::string text =
      board_text(next_board(settled(board_from_bytes({data, size}, run_colours())), random));
  if (text.size() > max_size) return size;
  std::copy(text.begin(), text.end(), data);
  return text.size();
}
}
