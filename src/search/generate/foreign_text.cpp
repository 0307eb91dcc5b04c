#include "search/generate/foreign_text.h"

#include <algorithm>
#include <set>

namespace puyo {

Board board_from_bytes(std::span<const std::uint8_t> bytes) {
  Board board;
  int cell = 0;
  for (const std::uint8_t byte : bytes) {
    const auto letter = static_cast<char>(byte);
    if (cell == kCells) break;
    if (letter == '\n' || letter == '\r') continue;
    board[cell++] = static_cast<Cell>(
        is_cell_letter(letter) ? letter : kCellLetters[byte % kCellLetters.size()]);
  }
  return board;
}

std::vector<std::string> find_words(std::string_view text) {
  constexpr std::size_t kShortest = 4;
  constexpr std::size_t kMost = 200;
  std::set<std::string> words;
  while (!text.empty() && words.size() < kMost) {
    const std::string_view word = text.substr(0, text.find_first_not_of(kCellLetters));
    if (word.size() >= kShortest && word.size() <= kCells) words.emplace(word);
    text.remove_prefix(std::min(word.size() + 1, text.size()));
  }
  return {words.begin(), words.end()};
}

Board with_words(Board board, const std::vector<std::string>& words, Random& random) {
  for (int count = words.empty() ? 0 : random.between(1, 3); count > 0; --count) {
    const std::string word = random.pick(words);
    int cell = random.between(0, kCells - static_cast<int>(word.size()));
    if (!random.one_in(4)) cell -= cell % kColumns;
    for (const char letter : word) board[cell++] = static_cast<Cell>(letter);
  }
  return propped_up(board, random);
}

Board propped_up(Board board, Random& random) {
  for (int cell = kColumns; cell < kCells; ++cell) {
    if (board[cell] == Cell::empty && board[cell - kColumns] != Cell::empty) {
      board[cell] = random.pick(kColours);
    }
  }
  return board;
}

}  // namespace puyo
