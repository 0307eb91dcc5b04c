#include "search/faults/fault.h"

#include <fmt/format.h>

#include "base/text/ascii.h"
#include "search/faults/textbook.h"

namespace puyo {

const std::vector<Fault>& all_faults() {
  static const std::vector<Fault> kFaults = [] {
    std::vector<Fault> faults;
    for (const auto family : {counting_faults, scanning_faults, grouping_faults, gravity_faults,
                              bitboard_faults, union_find_faults}) {
      for (const Fault& fault : family()) faults.push_back(fault);
    }
    return faults;
  }();
  return kFaults;
}

std::string Fault::advice() const {
  if (what_to_do.empty()) return mistake();
  return fmt::format("{}: {}{}", without_trailing(what_is_wrong, "."), to_lower(what_to_do[0]),
                     what_to_do.substr(1));
}

Outcome play_fault(const Fault& fault, const Board& board) {
  Textbook solution;
  fault.plant(solution);
  return solution.play(board);
}

bool gives_answer(const Fault& fault, const Board& board, std::int64_t answer) {
  const Outcome outcome = play_fault(fault, board);
  return outcome.kind == Outcome::Kind::answer && outcome.answer == answer;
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
  return one_board_solver(std::string(kFaultPrefix).append(fault.name), fault.advice(), play, trace,
                          fall);
}

}  // namespace puyo
