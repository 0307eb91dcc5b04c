#include "results/class_marks.h"

#include <algorithm>
#include <map>

#include "base/text/wording.h"

namespace puyo {
namespace {

constexpr double kLowScore = 60;  // under the usual pass marks, where a slip decides the most
// A file that has no score yet may well be better than one that has 0.
constexpr double kUnknownScore = 0.01;

std::vector<std::string> doubts_about_score(const Mark& mark) {
  const SubmissionResult& best = *mark.best;
  const auto any_file = [&](const auto& test) {
    return std::ranges::any_of(mark.submissions, test);
  };
  const auto is_unopened = [](const SubmissionResult* one) { return one->has_note("unreadable"); };
  const auto has_no_score = [](const SubmissionResult* one) { return !score_of(*one); };

  std::vector<std::string> doubts;
  // A file that was not graded may be better than the best that was.
  if (best.verdict != Verdict::ac && any_file(is_unopened)) {
    doubts.emplace_back("a file could not be opened");
  } else if (best.verdict != Verdict::ac && any_file(has_no_score)) {
    doubts.emplace_back(is_failure(best.verdict) && !score_of(best) ? "graded without --marks"
                                                                    : "a file could not be graded");
  } else if (best.verdict == Verdict::skipped) {
    doubts.emplace_back("nothing gradable");
  }
  if (best.verdict != Verdict::ac && best.has_note("tool-folders"))
    doubts.emplace_back("a source in a build folder was not graded");
  if (best.has_note("uninitialised")) {
    doubts.emplace_back("not repeatable: it reads memory that it never set");
  } else if (best.has_note("erratic") || best.has_note("by-chance")) {
    doubts.emplace_back("not repeatable: its answers can differ from run to run");
  }
  if (mark.earned().value_or(kLowScore) < kLowScore && any_file(&SubmissionResult::has_tested_fix))
    doubts.emplace_back("a low score, though it passed the boards tried after a small change");
  return doubts;
}

}  // namespace

std::string Mark::review() const {
  std::vector<std::string> reasons;
  if (!teacher.score)
    reasons = best == nullptr ? std::vector<std::string>{"no submission found"}
                              : doubts_about_score(*this);
  if (!gradebook_trouble.empty()) reasons.push_back(gradebook_trouble);
  return joined(reasons, "; ");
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
    if (is_new) marks.push_back({name, one.student_id, one.is_group});
    marks[place->second].submissions.push_back(&one);
  }
  for (Mark& mark : marks) {
    mark.best = *std::ranges::max_element(mark.submissions, {}, [](const SubmissionResult* one) {
      return std::tuple(score_of(*one).value_or(kUnknownScore), !one->language.empty(),
                        one->late != true);
    });
  }
  return marks;
}

}  // namespace puyo
