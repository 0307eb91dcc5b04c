#pragma once

#include <string>

#include "results/counterexample.h"

namespace puyo {

// "The answer is 2, but it says 1." In the current locale; the rest are in English.
std::string outcome_sentence(const Counterexample& found);

// "says 2", "crashes (signal 11)": one line that is safe to print.
std::string what_it_did(const Outcome& outcome);

// "the answer is 2, but it says 1"
std::string what_went_wrong(const Counterexample& found);

bool is_worth_drawing(const Counterexample& found);

// For a table's row: "on a board of 9 puyos the answer is 2, but it says 1".
std::string failure_summary(const Counterexample& found);

}  // namespace puyo
