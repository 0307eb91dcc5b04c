#include "results/marks.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace puyo {

std::optional<double> score_of(const SubmissionResult& submission) {
  if (submission.stored_score) return submission.stored_score;
  if (submission.verdict == Verdict::ac) return 100;
  if (submission.has_note("unreadable") || submission.has_note("internal-error"))
    return std::nullopt;
  if (submission.verdict == Verdict::ce || submission.language.empty()) return 0;
  if (submission.groups.empty()) return std::nullopt;
  double shares = 0;
  for (const GroupResult& group : submission.groups)
    shares +=
        group.tried == 0 ? 0 : static_cast<double>(group.passed) / static_cast<double>(group.tried);
  const double tenths = 1000 * shares / static_cast<double>(submission.groups.size());
  return std::min(std::floor(tenths + 1e-9), 999.0) / 10;
}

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
