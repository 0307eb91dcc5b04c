#include "results/marks.h"

#include <algorithm>
#include <cmath>

namespace puyo {
namespace {

// In floating point, 100 * 0.29 is just under 29.
double rounded_down(double number) { return std::floor(number + 1e-9); }

}  // namespace

std::optional<double> score_of(const SubmissionResult& submission) {
  if (submission.stored_score) return submission.stored_score;
  if (submission.verdict == Verdict::ac) return 100;
  if (submission.has_note("unreadable") || submission.has_note("internal-error"))
    return std::nullopt;
  if (submission.verdict == Verdict::ce || submission.language.empty()) return 0;
  if (submission.groups.empty()) return std::nullopt;
  double shares = 0;
  for (const GroupResult& group : submission.groups) shares += group.share.value_or(0);
  const double tenths = 1000 * shares / static_cast<double>(submission.groups.size());
  constexpr double kMostForAFailure = 99.9;
  return std::min(rounded_down(tenths) / 10, kMostForAFailure);
}

int percent_of(double share) { return static_cast<int>(rounded_down(100 * share)); }

}  // namespace puyo
