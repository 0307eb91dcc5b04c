#include <puyocheck/puyocheck.h>

#include <iostream>
#include <vector>

int main() {
  const auto board = puyocheck::Board::from_text(
      "...... ...... ...... ...... ...... ...... ...... ...... .Y.... .YG... RRYG.. RRYGG.");
  std::cout << puyocheck::answer(board) << '\n';  // 3

  const std::vector<puyocheck::Board> many(1000, board);
  std::cout << puyocheck::answers(many).back() << '\n';  // 3

  std::cout << puyocheck::steps(board)[0].fallen.to_text();
}
