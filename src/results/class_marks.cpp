#include "results/class_marks.h"

#include <algorithm>
#include <map>

namespace puyo {

std::vector<Mark> marks_of(const RunResult& result) {
  std::vector<Mark> marks;
  std::map<std::pair<std::string, std::string>, std::size_t> places;
  for (const SubmissionResult& one : result.submissions) {
    std::string name = one.student.value_or(one.path);
    // Only a run that holds a namesake too puts this after the name.
    if (const std::string id = " (" + one.student_id + ')'; name.ends_with(id))
      name.resize(name.size() - id.size());
    const auto [place, is_new] = places.try_emplace({name, one.student_id}, marks.size());
    if (is_new) marks.push_back({name, {}});
    marks[place->second].submissions.push_back(&one);
  }
  for (Mark& mark : marks) {
    mark.best = *std::ranges::max_element(mark.submissions, {}, [](const SubmissionResult* one) {
      // A file that has no score yet may well be better than one that has 0.
      return std::tuple(score_of(*one).value_or(0.01), !one->language.empty(), one->late != true);
    });
  }
  return marks;
}

}  // namespace puyo
