#include "search/faults/fault.h"
#include "base/text/ascii.h"

#include "search/faults/textbook.h"

namespace puyo {

const std::vector<Fault>& all_faults() {
  static const std::vector<Fault> kFaults = [] {
    std::vector<Fault> faults;
    for (const auto family : {counting_faults, scanning_faults, grouping_faults, timing_faults,
                              edge_faults, column_faults, bitboard_faults, union_find_faults}) {
      for (const Fault& fault : family()) faults.push_back(fault);
    }
    return faults;
  }();
  return kFaults;
}

std::string Fault::mistake() const {
  return std::string(without_trailing(advice.substr(0, advice.find(": ")), ".")) + '.';
}

std::string Fault::remedy() const {
  const std::size_t colon = advice.find(": ");
  if (colon == std::string_view::npos) return "";
  return to_upper(advice[colon + 2]) + std::string(advice.substr(colon + 3));
}

Outcome play_fault(const Fault& fault, const Board& board) {
  Textbook solution;
  fault.plant(solution);
  return solution.play(board);
}

Solver as_solver(const Fault& fault) {
  const auto trace = [fault](const Board& board) {
    return play_fault(fault, board).trace.value_or(Trace{});
  };
  const auto play = [fault](const Board& board) {
    const Outcome outcome = play_fault(fault, board);
    return Ending{static_cast<int>(outcome.answer), outcome.trace.value_or(Trace{}).final_board()};
  };
  const auto fall = [fault](Board& board) {
    Textbook solution;
    fault.plant(solution);
    solution.board = board;
    solution.fall();
    board = solution.board;
  };
  return one_board_solver(std::string(kFaultPrefix).append(fault.name), std::string(fault.advice),
                          play, trace, fall);
}

}  // namespace puyo
