#include "pipeline/generation.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/jobs/jobs.h"
#include "base/text/errors.h"
#include "base/text/wording.h"
#include "engine/solvers/bfs.h"
#include "search/generate/edits.h"
#include "search/generate/small_boards.h"

namespace puyo {
namespace {

// Enough pieces to share out a short run, and none so small that a long one pays for it.
constexpr std::uint64_t kFewestPieces = 256;
constexpr std::uint64_t kLargestPiece = 1024;  // in boards

void append_board(const Board& board, bool answers, std::string& text) {
  text += board_text(board);
  if (answers) text.append("answer: ").append(std::to_string(bfs::chains(board))).push_back('\n');
}

}  // namespace

void generate_text(const GenerationPlan& plan, bool answers,
                   const std::function<void(std::string_view, std::uint64_t)>& write) {
  const std::uint64_t piece =
      std::clamp<std::uint64_t>(plan.count / kFewestPieces, 1, kLargestPiece);
  Series series(plan);

  const auto make_piece = [&](std::uint64_t first, std::uint64_t size) -> Delivery {
    std::string text;
    std::vector<std::pair<std::uint64_t, std::size_t>> hashes_and_ends;
    for (std::uint64_t index = first; index < first + size; ++index) {
      const auto [board, hash] = series.make(index);
      append_board(board, answers, text);
      hashes_and_ends.emplace_back(hash, text.size());
    }
    return [&, text = std::move(text), hashes_and_ends = std::move(hashes_and_ends)] {
      std::string taken;
      std::size_t start = 0;
      for (const auto& [hash, end] : hashes_and_ends) {
        if (series.offer(hash)) taken.append(text, start, end - start);
        start = end;
      }
      write(taken, series.size());
    };
  };

  for (auto round = series.next_round(); round.first < round.end; round = series.next_round()) {
    run_in_order([&]() -> Task {
      if (round.first == round.end) return {};
      const std::uint64_t size = std::min(piece, round.end - round.first);
      const std::uint64_t first = std::exchange(round.first, round.first + size);
      return [&, first, size] { return make_piece(first, size); };
    });
  }
  if (series.size() < plan.count) {
    throw InputError("only " + counted(series.size(), "different board") +
                     " of this kind could be found");
  }
}

void write_every_board(int most_puyos, const ColourSet& colours, bool answers,
                       const std::function<void(std::string_view, std::uint64_t)>& write) {
  std::string text;
  std::uint64_t boards = 0;
  for (int puyos = 0; puyos <= most_puyos; ++puyos) {
    for_each_board(puyos, colours.size(), [&](const Board& board) {
      append_board(recoloured(board, colours.palette()), answers, text);
      if (++boards % kLargestPiece != 0) return;
      write(text, boards);
      text.clear();
    });
  }
  write(text, boards);
}

}  // namespace puyo
