#include "search/generate/foreign_text.h"

#include <algorithm>
#include <set>

namespace puyo {

Board board_from_bytes(std::span<const std::uint8_t> bytes, const ColourSet& colours) {
  const std::string letters = '.' + colours.letters();
  Board board;
  int cell = 0;
  for (const std::uint8_t byte : bytes) {
    const auto letter = static_cast<char>(byte);
    if (cell == kCells) break;
    if (letter == '\n' || letter == '\r') continue;
    board[cell++] = static_cast<Cell>(
        letters.find(letter) != letters.npos ? letter : letters[byte % letters.size()]);
  }
  return board;
}

std::vector<std::string> find_words(std::string_view text, const ColourSet& colours) {
  constexpr std::size_t kShortest = 4;  // shorter runs, such as "...", are in any source
  constexpr std::size_t kMost = 200;    // each further word makes the others rarer
  const std::string letters = '.' + colours.letters();
  std::set<std::string> words;
  while (!text.empty() && words.size() < kMost) {
    const std::string_view word = text.substr(0, text.find_first_not_of(letters));
    if (word.size() >= kShortest && word.size() <= kCells) words.emplace(word);
    text.remove_prefix(std::min(word.size() + 1, text.size()));
  }
  return {words.begin(), words.end()};
}

Board with_words(Board board, const std::vector<std::string>& words, const ColourSet& colours,
                 Random& random) {
  for (int count = words.empty() ? 0 : random.between(1, 3); count > 0; --count) {
    const std::string word = random.pick(words);
    int cell = random.between(0, kCells - static_cast<int>(word.size()));
    if (!random.one_in(4)) cell -= cell % kColumns;
    for (const char letter : word) board[cell++] = static_cast<Cell>(letter);
  }
  return propped_up(board, colours, random);
}

Board propped_up(Board board, const ColourSet& colours, Random& random) {
  for (int cell = kColumns; cell < kCells; ++cell) {
    if (board[cell] == Cell::empty && board[cell - kColumns] != Cell::empty) {
      board[cell] = random.pick(colours);
    }
  }
  return board;
}

}  // namespace puyo
