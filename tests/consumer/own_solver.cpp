// A user's shared library, with names that the engine has too. They must not take its place.
#include <puyocheck/puyocheck.h>

#include <cstdlib>

#if __has_include("engine/core/board.h") || __has_include("engine/solvers/bfs.h")
#error "a private header is offered"
#endif

namespace puyo {
class Board {};
namespace bfs {
int chains(Board /*board*/) { std::abort(); }
}  // namespace bfs
}  // namespace puyo

bool agrees(const puyocheck::Board& board) {
  return puyocheck::answers({&board, 1})[0] == puyocheck::answer(board);
}
