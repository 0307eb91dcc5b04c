// The words of an explanation, which the terminal, the pages and CI's summaries share.
#pragma once

#include <string>
#include <vector>

#include "report/terminal/outcome_text.h"
#include "results/run_result.h"

namespace puyo {

// Of one finding, in the order in which it is read. Each text is safe to print, and may be empty.
struct Explanation {
  struct Lines {
    MistakePlace place;
    std::string where;
    std::string why;
  };
  std::string what;    // on which board it fails, and how
  std::string inside;  // what watching saw, or why it saw nothing
  std::vector<Lines> places;
  std::string search;    // how the search for a change ended
  std::string likeness;  // to a known fault, where that cannot disagree with a place
  std::string advice;    // what to do about this kind of failure
};

// One for each of its findings.
std::vector<Explanation> explanations_of(const SubmissionResult& submission);

// What was seen inside the program; or nothing.
std::string observation_text(const Counterexample& found);

// "With this change it passes 20,000 boards", naming the file if it is not the submission's own.
std::string repair_title(const Repair& repair, const std::string& path);

std::string compile_error_sentence(const SubmissionResult& submission);

// The lines to show of a place: only the first of a long one.
std::vector<std::string> shown_code(const MistakePlace& place);

}  // namespace puyo
