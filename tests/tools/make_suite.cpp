// Prints the built-in suite.
#include <cstdio>

#include "search/choosing/suites.h"

int main() {
  for (const puyo::Board& board : puyo::make_default_suite())
    std::fputs(board_text(board).c_str(), stdout);
  return std::fflush(stdout) == 0 ? 0 : 1;
}
