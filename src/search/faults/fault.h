#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/candidate.h"
#include "engine/solvers/solver.h"

namespace puyo {

struct Textbook;

// A known mistake. Its name appears in stored reports, so it is never changed.
struct Fault {
  std::string_view name;
  // Each is one sentence, and a key of po/ko.po. The second may be empty.
  std::string_view what_is_wrong;
  std::string_view what_to_do;
  void (*plant)(Textbook&);

  std::string mistake() const { return std::string(what_is_wrong); }
  // Both in one English sentence, as reports of releases 1.0 and 1.1 hold it.
  std::string advice() const;
};

const std::vector<Fault>& all_faults();

Outcome play_fault(const Fault& fault, const Board& board);
// By the count alone, as a judge sees it. A fault that never ends gives no answer.
bool gives_answer(const Fault& fault, const Board& board, std::int64_t answer);

inline constexpr std::string_view kFaultPrefix = "fault:";
Solver as_solver(const Fault& fault);

// The families that all_faults() is made of.
std::vector<Fault> counting_faults();
std::vector<Fault> scanning_faults();
std::vector<Fault> grouping_faults();
std::vector<Fault> gravity_faults();
std::vector<Fault> bitboard_faults();
std::vector<Fault> union_find_faults();

}  // namespace puyo
