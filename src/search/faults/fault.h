#pragma once

#include <string_view>
#include <vector>

#include "engine/core/candidate.h"
#include "engine/solvers/solver.h"

namespace puyo {

struct Textbook;

// A known mistake. Its name appears in stored reports, so it is never changed.
struct Fault {
  std::string_view name;
  std::string_view advice;  // what is wrong and what to do, in one sentence
  void (*plant)(Textbook&);

  // The advice as two sentences. The second may be empty.
  std::string mistake() const;
  std::string remedy() const;
};

const std::vector<Fault>& all_faults();

Outcome play_fault(const Fault& fault, const Board& board);

inline constexpr std::string_view kFaultPrefix = "fault:";
Solver as_solver(const Fault& fault);

// The families that all_faults() is made of.
std::vector<Fault> counting_faults();
std::vector<Fault> scanning_faults();
std::vector<Fault> grouping_faults();
std::vector<Fault> timing_faults();  // this and the next two are of gravity
std::vector<Fault> edge_faults();
std::vector<Fault> column_faults();
std::vector<Fault> bitboard_faults();
std::vector<Fault> union_find_faults();

}  // namespace puyo
