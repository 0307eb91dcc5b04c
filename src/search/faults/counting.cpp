#include <set>

#include "search/faults/fault.h"
#include "search/faults/textbook.h"

namespace puyo {

std::vector<Fault> counting_faults() {
  return {
      {"counts-groups", "It adds one for each group, but groups that pop together are one step.",
       "Add one after the whole scan.",
       [](Textbook& s) {
         s.score = [&s](const Step&) { return static_cast<int>(s.popped.size()); };
       }},
      {"counts-colours",
       "It adds one for each colour that pops, but all colours pop in the same step.",
       "Add one after all of them.",
       [](Textbook& s) {
         s.score = [&s](const Step&) {
           return static_cast<int>(std::set(s.popped.begin(), s.popped.end()).size());
         };
       }},
      {"counts-last-scan", "It also counts the last scan, in which nothing pops.",
       "Add one only after something has popped.", [](Textbook& s) { s.initial_count = 1; }},
      {"counts-only-falls",
       "It counts a step only if a puyo falls, but a pop with nothing above it is a step too.", "",
       [](Textbook& s) {
         s.score = [](const Step& step) { return step.popped == step.fallen ? 0 : 1; };
       }},
      {"misses-all-clear", "It stops at an empty board before counting the step that emptied it.",
       "Count first.",
       [](Textbook& s) {
         s.score = [](const Step& step) { return step.fallen == Board{} ? 0 : 1; };
       }},
      {"stops-after-one-step", "It pops only once.",
       "Repeat popping and falling until a scan pops nothing.",
       [](Textbook& s) { s.goes_on = [](const Trace&) { return false; }; }},
      {"stops-after-ten-steps", "It stops after 10 steps, but a chain can have 18.",
       "Loop until nothing pops.",
       [](Textbook& s) { s.goes_on = [](const Trace& trace) { return trace.chains() < 10; }; }},
      {"stops-after-twelve-steps",
       "It stops after 12 steps, one for each row, but a chain can have 18.",
       "Loop until nothing pops.",
       [](Textbook& s) { s.goes_on = [](const Trace& trace) { return trace.chains() < kRows; }; }},
      {"last-group-decides",
       "Each group overwrites the flag that says something popped, so a small last group ends the "
       "chain.",
       "Only ever set it to true during a scan.",
       [](Textbook& s) {
         s.pops = [&s](const Cells& group) {
           if (group.size() < kGroupToPop) s.popped.clear();
           return group.size() >= kGroupToPop;
         };
       }},
  };
}

}  // namespace puyo
