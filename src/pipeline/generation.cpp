#include "pipeline/generation.h"

#include <algorithm>
#include <string>
#include <unordered_set>
#include <utility>

#include "base/jobs/jobs.h"
#include "base/text/errors.h"
#include "base/text/hash.h"
#include "base/text/wording.h"
#include "engine/solvers/bfs.h"
#include "search/generate/edits.h"
#include "search/generate/small_boards.h"

namespace puyo {
namespace {

constexpr std::size_t kRemembered = 1'000'000;
constexpr std::uint64_t kMostRepeats = 10'000;  // in a row

void append_board(const Board& board, bool answers, std::string& text) {
  text += board_text(board);
  if (answers) text.append("answer: ").append(std::to_string(bfs::chains(board))).push_back('\n');
}

}  // namespace

void generate_text(const GenerationPlan& plan,
                   const std::function<void(std::string_view, std::uint64_t)>& write) {
  const bool distinct = plan.recipe.chains.has_value();
  // Enough pieces to share out a short run, and none so small that a long one pays for it.
  const std::uint64_t piece = std::clamp<std::uint64_t>(plan.count / 256, 1, 1024);
  std::unordered_set<std::uint64_t> seen;
  std::uint64_t written = 0;
  std::uint64_t repeats = 0;

  const auto make_piece = [&](std::uint64_t first, std::uint64_t size) -> Delivery {
    std::string text;
    std::vector<std::pair<std::uint64_t, std::size_t>> hashes_and_ends;
    for (std::uint64_t index = first; index < first + size; ++index) {
      const Board board = generate(plan.profile, plan.recipe, plan.seed, index);
      append_board(board, plan.answers, text);
      if (distinct)
        hashes_and_ends.emplace_back(stable_hash(canonical(board).letters()), text.size());
    }
    return [&, size, text = std::move(text), hashes_and_ends = std::move(hashes_and_ends)] {
      if (!distinct) write(text, written += size);
      std::size_t start = 0;
      for (const auto& [hash, end] : hashes_and_ends) {
        repeats = seen.contains(hash) ? repeats + 1 : 0;
        if (repeats == 0) write(std::string_view(text).substr(start, end - start), ++written);
        if (seen.size() < kRemembered) seen.insert(hash);
        start = end;
      }
    };
  };

  // Each round makes up for the repeats of the one before.
  for (std::uint64_t next = 0; written < plan.count;) {
    if (repeats >= kMostRepeats)
      throw InputError("only " + counted(written, "different board") +
                       " of this kind could be found");
    const std::uint64_t end = next + (plan.count - written);
    run_in_order([&]() -> Task {
      if (next == end) return {};
      const std::uint64_t size = std::min(piece, end - next);
      return
          [&, first = std::exchange(next, next + size), size] { return make_piece(first, size); };
    });
  }
}

void write_every_board(int most_puyos, const ColourSet& colours, bool answers,
                       const std::function<void(std::string_view, std::uint64_t)>& write) {
  constexpr std::uint64_t kPiece = 1024;
  std::string text;
  std::uint64_t boards = 0;
  for (int puyos = 0; puyos <= most_puyos; ++puyos) {
    for_each_board(puyos, colours.size(), [&](const Board& board) {
      append_board(recoloured(board, colours.palette()), answers, text);
      if (++boards % kPiece != 0) return;
      write(text, boards);
      text.clear();
    });
  }
  write(text, boards);
}

}  // namespace puyo
