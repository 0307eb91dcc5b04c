// Both kinds of Board are their 72 letters and nothing else, so one converts to the other as bits.
#include <algorithm>
#include <bit>
#include <stdexcept>

#include "base/text/ascii.h"
#include "engine/simd/packing.h"
#include "engine/solvers/bfs.h"
#include "engine/solvers/simd_kernel.h"
#include "puyocheck/puyocheck.h"

namespace puyocheck {
namespace {

constexpr std::string_view kWhiteSpace = " \t\r\n\f\v";

// Why this byte is no cell. It is safe to print.
std::string bad_letter(char byte) {
  const std::string name = byte > ' ' && byte <= '~'
                               ? std::string{'\'', byte, '\''}
                               : "byte " + std::to_string(static_cast<unsigned char>(byte));
  return name + " is none of .RGBPY";
}

[[noreturn]] void refuse(std::string_view text, std::size_t at, const std::string& cause) {
  const auto line = 1 + std::count(text.begin(), text.begin() + at, '\n');
  throw std::invalid_argument("line " + std::to_string(line) + ": " + cause);
}

[[noreturn]] void refuse_letters(std::string_view cells) {
  for (std::size_t at = 0; at < cells.size(); ++at) {
    if (puyo::is_cell_letter(cells[at])) continue;
    throw std::invalid_argument("board " + std::to_string(at / puyo::kCells) + ": line " +
                                std::to_string(at % puyo::kCells / puyo::kColumns + 1) + ": " +
                                bad_letter(cells[at]));
  }
  throw std::invalid_argument("the boards changed while they were read");
}

}  // namespace

Board Board::from_text(std::string_view text) {
  Board board;
  std::size_t cells = 0;
  for (std::size_t at = 0; (at = text.find_first_not_of(kWhiteSpace, at)) != text.npos;) {
    const std::size_t start = at;
    while (at < text.size() && puyo::is_cell_letter(text[at])) ++at;
    const std::size_t length = at - start;
    if (at < text.size() && !puyo::contains(kWhiteSpace, text[at]))
      refuse(text, at, bad_letter(text[at]));
    if (length % puyo::kColumns != 0)
      refuse(text, start, "a row has 6 cells, not " + std::to_string(length));
    if (cells + length > puyo::kCells) refuse(text, start, "a board has only 12 rows");
    cells += text.copy(&board.cells_[cells], length, start);
  }
  if (cells < puyo::kCells) {
    refuse(text, puyo::without_trailing(text, kWhiteSpace).size(),
           "a board has 12 rows, not " + std::to_string(cells / puyo::kColumns));
  }
  return board;
}

std::string Board::to_text() const { return puyo::board_text(std::bit_cast<puyo::Board>(cells_)); }

int answer(const Board& board) { return puyo::bfs::chains(std::bit_cast<puyo::Board>(board)); }

std::vector<int> answers(std::span<const Board> boards) {
  return answers_of_cells({reinterpret_cast<const char*>(boards.data()), boards.size_bytes()});
}

std::vector<int> answers_of_cells(std::string_view cells) {
  static const puyo::SimdTarget kTarget = puyo::best_target();
  const std::size_t boards = cells.size() / puyo::kCells;
  std::array<std::uint8_t, 2048> chains;  // so few boards stay in the cache once packed
  puyo::PackedBoards packed;
  std::vector<int> all;
  all.reserve(boards);
  while (all.size() < boards) {
    const std::size_t count = std::min(chains.size(), boards - all.size());
    const std::span batch =
        std::span(cells).subspan(all.size() * puyo::kCells, count * puyo::kCells);
    if (!puyo::simd::pack(kTarget, std::as_bytes(batch), packed)) refuse_letters(cells);
    puyo::simd::play(kTarget, packed, chains);
    all.insert(all.end(), chains.begin(), chains.begin() + count);
  }
  if (const std::size_t rest = cells.size() % puyo::kCells; rest != 0) {
    throw std::invalid_argument("board " + std::to_string(boards) + ": a board has 72 cells, not " +
                                std::to_string(rest));
  }
  return all;
}

std::vector<Step> steps(const Board& board) {
  std::vector<Step> all;
  for (const puyo::Step& step : puyo::bfs::trace(std::bit_cast<puyo::Board>(board)).steps)
    all.push_back({std::bit_cast<Board>(step.popped), std::bit_cast<Board>(step.fallen)});
  return all;
}

}  // namespace puyocheck
