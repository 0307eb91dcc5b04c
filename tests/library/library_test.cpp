#include <puyocheck/puyocheck.h>

#include "engine/simd/packing.h"
#include "engine/solvers/bfs.h"
#include "support/boards.h"

namespace {

using puyocheck::Board;

const std::string& sample() {
  static const std::string kText = puyo::board_text(puyo::sample_board());
  return kText;
}

std::string error_of(const std::string& text) {
  try {
    return Board::from_text(text).to_text();
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
}

TEST(Library, ReadsRowsWithAnyWhiteSpaceBetween) {
  const Board board = Board::from_text(sample());
  EXPECT_EQ(board.to_text(), sample());
  EXPECT_EQ(Board::from_text(board.cells()), board);
  EXPECT_EQ(Board::from_text(std::string(48, '.') + " .Y....\r\n.YG...\t\nRRYG.. \f\vRRYGG."),
            board);
  EXPECT_EQ(Board().cells(), std::string(72, '.'));
}

TEST(Library, RefusesAnythingElseWithLineAndCause) {
  EXPECT_EQ(error_of(""), "line 1: a board has 12 rows, not 0");
  EXPECT_EQ(error_of(sample().substr(7)), "line 11: a board has 12 rows, not 11");
  EXPECT_EQ(error_of(sample() + "RRRR.."), "line 13: a board has only 12 rows");
  EXPECT_EQ(error_of("......\n...R.\n"), "line 2: a row has 6 cells, not 5");
  EXPECT_EQ(error_of("......\n...r..\n"), "line 2: 'r' is none of .RGBPY");
  EXPECT_EQ(error_of("\x1b"), "line 1: byte 27 is none of .RGBPY");
}

TEST(Library, GivesTheSteps) {
  const std::vector<puyocheck::Step> steps = puyocheck::steps(Board::from_text(sample()));
  ASSERT_EQ(steps.size(), 3U);
  EXPECT_EQ(steps[0].popped.cells().substr(48), ".Y.....YG.....YG....YGG.");
  EXPECT_EQ(steps[0].fallen.cells().substr(48), "........G....YYG...YYGG.");
  EXPECT_EQ(steps[2].fallen, Board());
}

TEST(Library, AnswersABatchOfAnySizeAsItDoesOneBoard) {
  std::vector<Board> boards;
  std::vector<int> right;
  for (const puyo::Board& board : puyo::generated("mixed", 300)) {
    boards.push_back(Board::from_text(board.letters()));
    right.push_back(puyo::bfs::chains(board));
    ASSERT_EQ(puyocheck::answer(boards.back()), right.back());
  }
  for (const std::size_t size : {0, 1, 17, 2048, 2049, 4500}) {
    std::vector<Board> batch;
    std::vector<int> expected;
    for (std::size_t index = 0; index < size; ++index) {
      batch.push_back(boards[index % boards.size()]);
      expected.push_back(right[index % boards.size()]);
    }
    EXPECT_EQ(puyocheck::answers(batch), expected) << size;
  }
}

TEST(Library, NamesTheFirstBadBoardAmongCells) {
  const auto refusal = [](const std::string& cells) -> std::string {
    try {
      return std::to_string(puyocheck::answers_of_cells(cells).size()) + " answers";
    } catch (const std::invalid_argument& error) {
      return error.what();
    }
  };
  std::string cells(3000 * 72, '.');
  EXPECT_EQ(refusal(cells), "3000 answers");
  EXPECT_EQ(refusal(cells + "RR"), "board 3000: a board has 72 cells, not 2");
  cells.back() = '\xff';
  EXPECT_EQ(refusal(cells), "board 2999: line 12: byte 255 is none of .RGBPY");
  cells[2100 * 72 + 6] = 'Q';
  EXPECT_EQ(refusal(cells), "board 2100: line 2: 'Q' is none of .RGBPY");
}

TEST(Packing, EveryInstructionSetNoticesEveryBadByteInEveryCell) {
  constexpr int kBoards = 17;  // whole vectors, and one more
  std::string cells(kBoards * puyo::kCells, 'R');
  puyo::PackedBoards packed;
  for (const puyo::SimdTarget target : puyo::available_targets()) {
    for (int byte = 0; byte < 256; ++byte) {
      for (int cell = 0; cell < puyo::kCells; ++cell) {
        char& letter = cells[(byte + cell) % kBoards * puyo::kCells + cell];
        letter = static_cast<char>(byte);
        ASSERT_EQ(puyo::simd::pack(target, std::as_bytes(std::span(cells)), packed),
                  puyo::is_cell_letter(letter))
            << puyo::target_name(target) << ", byte " << byte << ", cell " << cell;
        letter = 'R';
      }
    }
  }
}

}  // namespace
