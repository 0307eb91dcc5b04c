#include "search/faults/textbook.h"

#include <algorithm>
#include <numeric>

#include "search/generate/edits.h"

namespace puyo {

Textbook::Textbook()
    : forget([this] { seen.reset(); }),
      pop([this] {
        for (const int cell : scan_order) {
          if (!starts_group(cell)) continue;
          const Cells group = flood(cell);
          if (!pops(group)) continue;
          popped.push_back(board[cell]);
          erase(group);
        }
      }),
      scan_order(kCells),
      starts_group([this](int cell) { return board[cell] != Cell::empty && !seen[cell]; }),
      flood([this](int start) { return flood_fill(start); }),
      moves([](int cell) { return Cells(neighbours(cell).begin(), neighbours(cell).end()); }),
      joins([this](int from, int to) { return board[from] == board[to]; }),
      pops([](const Cells& group) { return group.size() >= kGroupToPop; }),
      erase([this](const Cells& group) {
        for (const int cell : group) board[cell] = Cell::empty;
      }),
      fall([this] { fall_each_column(); }),
      fall_column(settle),
      score([](const Step&) { return 1; }),
      goes_on([](const Trace&) { return true; }) {
  std::iota(scan_order.begin(), scan_order.end(), 0);
}

Outcome Textbook::play(const Board& start) {
  Outcome outcome;
  outcome.answer = initial_count;
  Trace& trace = outcome.trace.emplace(Trace{start, {}});
  for (board = start; trace.chains() < kStepLimit;) {
    forget();
    popped.clear();
    pop();
    if (popped.empty()) return outcome;
    Step& step = trace.steps.emplace_back(Step{board, {}});
    fall();
    step.fallen = board;
    outcome.answer += score(step);
    if (!goes_on(trace)) return outcome;
  }
  outcome.kind = Outcome::Kind::time_limit;
  return outcome;
}

Cells Textbook::flood_fill(int start) {
  Cells group(1, start);
  seen[start] = true;
  for (std::size_t head = 0; head < group.size(); ++head) {
    for (const int next : moves(group[head])) {
      if (seen[next] || !joins(group[head], next)) continue;
      seen[next] = true;
      group.push_back(next);
    }
  }
  return group;
}

void Textbook::fall_each_column() {
  for (int c = 0; c < kColumns; ++c) {
    Column column;
    for (int row = 0; row < kRows; ++row) column[row] = board.at(row, c);
    fall_column(column);
    for (int row = 0; row < kRows; ++row) board.at(row, c) = column[row];
  }
}

void Textbook::settle(Column& column) {
  std::fill(std::remove(column.rbegin(), column.rend(), Cell::empty), column.rend(), Cell::empty);
}

Cells moves_by(int cell, std::initializer_list<std::array<int, 2>> offsets) {
  Cells cells;
  for (const auto& [down, right] : offsets) {
    if (on_board(cell / kColumns + down, cell % kColumns + right)) {
      cells.push_back(cell + down * kColumns + right);
    }
  }
  return cells;
}

}  // namespace puyo
