#include "results/marks.h"

#include <algorithm>
#include <cmath>

namespace puyo {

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
  return std::min(std::floor(tenths + 1e-9), 999.0) / 10;
}

}  // namespace puyo
