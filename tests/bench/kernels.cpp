// Usage: kernel_bench [benchmark flags] FILE. One core, boards already in memory.
#include <benchmark/benchmark.h>

#include <puyocheck/puyocheck.h>

#include <string>

#include "engine/solvers/bfs.h"
#include "engine/solvers/simd_kernel.h"
#include "support/stored_boards.h"

int main(int argc, char** argv) {
  using namespace puyo;
  benchmark::Initialize(&argc, argv);
  if (argc != 2) return 2;

  // Too many for the branch predictor to learn; in batches, as the pipeline has them.
  std::vector<Board> boards;
  for (const StoredBoard& stored : read_all(Input(argv[1]))) boards.push_back(stored.board);
  std::vector<PackedBoards> batches;
  for (std::span<const Board> rest = boards; !rest.empty();
       rest = rest.subspan(batches.back().size())) {
    batches.emplace_back(rest.first(std::min(rest.size(), BoardReader::kBatchBoards)));
  }
  const auto count_boards = [&](benchmark::State& state) {
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(boards.size()));
  };

  benchmark::RegisterBenchmark("bfs", [&](benchmark::State& state) {
    while (state.KeepRunning()) {
      for (const Board& board : boards) benchmark::DoNotOptimize(bfs::chains(board));
    }
    count_boards(state);
  });
  for (const SimdTarget target : available_targets()) {
    benchmark::RegisterBenchmark(std::string(target_name(target)).c_str(),
                                 [&, target](benchmark::State& state) {
                                   std::vector<std::uint8_t> chains(BoardReader::kBatchBoards);
                                   while (state.KeepRunning()) {
                                     for (const PackedBoards& batch : batches)
                                       simd::play(target, batch, chains);
                                     benchmark::DoNotOptimize(chains.data());
                                   }
                                   count_boards(state);
                                 });
  }
  std::vector<puyocheck::Board> unpacked;
  unpacked.reserve(boards.size());
  for (const Board& board : boards)
    unpacked.push_back(puyocheck::Board::from_text(board.letters()));
  benchmark::RegisterBenchmark("library", [&](benchmark::State& state) {
    while (state.KeepRunning()) benchmark::DoNotOptimize(puyocheck::answers(unpacked));
    count_boards(state);
  });
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}
