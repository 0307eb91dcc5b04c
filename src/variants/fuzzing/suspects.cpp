#include "variants/fuzzing/suspects.h"

#include "engine/simd/packing.h"
#include "engine/solvers/simd_kernel.h"

namespace puyo {
namespace {

// Only simd is quick enough to be the reference here. It raises suspicions, and bfs decides them.
std::optional<Board> first_difference(std::span<const Board> boards,
                                      const KeptVariant::Answers& answers) {
  const SimdTarget target = best_target();
  PackedBoards packed;
  simd::pack(target, std::as_bytes(boards), packed);
  std::vector<std::uint8_t> chains(boards.size());
  simd::play(target, packed, chains);
  std::vector<Board> after(answers.steps.size());
  simd::pack(target, std::as_bytes(boards.first(after.size())), packed);
  simd::apply(target, simd::Part::pop, packed);
  simd::apply(target, simd::Part::fall, packed);
  simd::unpack(target, packed, after);
  const auto has_the_right_step = [&](std::size_t index) {
    const KeptVariant::FirstStep& step = answers.steps[index];
    return step.after == after[index] &&
           step.popped == count_puyos(boards[index]) - count_puyos(after[index]);
  };
  for (std::size_t index = 0; index < boards.size(); ++index) {
    if (answers.chains[index] != chains[index] ||
        (index < after.size() && !has_the_right_step(index)))
      return boards[index];
  }
  return std::nullopt;
}

// If it dies on a batch, each board is asked by itself: a fresh runner is slow to find a hang.
std::optional<Board> find_suspect(KeptVariant& variant, std::span<const Board> boards) {
  if (const auto answers = variant.ask(boards)) return first_difference(boards, *answers);
  for (const Board& board : boards.subspan(1)) {
    if (!variant.ask({&board, 1})) return board;
  }
  return boards[0];
}

}  // namespace

bool passes_batch(KeptVariant& variant, std::span<const Board> boards, Findings& findings) {
  const std::optional<Board> suspect = find_suspect(variant, boards);
  // A board may fail only in its batch.
  if (suspect && !findings.confirm_failure({&*suspect, 1})) findings.confirm_failure(boards);
  return !suspect;
}

}  // namespace puyo
