#pragma once

#include <string>
#include <string_view>

#include "results/counterexample.h"

namespace puyo {

// "says 2", "crashes (signal 11)": one line that is safe to print.
std::string what_it_did(const Outcome& outcome);

// "the answer is 2, but it says 1"
std::string what_went_wrong(const Counterexample& found);

bool is_worth_drawing(const Counterexample& found);

// "on this board of 9 puyos the answer is 2, but it says 1", if the article is "this".
std::string failure_sentence(const Counterexample& found, std::string_view article);

}  // namespace puyo
