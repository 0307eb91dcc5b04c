#include "variants/fuzzing/campaign.h"

#include <algorithm>

#include "base/jobs/jobs.h"
#include "base/os/interrupt.h"
#include "base/text/wording.h"

namespace puyo {

void Campaign::run_workers(const std::function<void(std::size_t worker)>& work) {
  parallel_for_each(current_jobs(), [&](std::size_t worker) {
    try {
      work(worker);
    } catch (const Interrupted&) {
      return;
    } catch (const std::exception&) {
      is_abandoned_ = true;
      throw;
    }
  });
}

bool Campaign::goes_on(std::uint64_t more_boards, const std::string& detail) {
  constexpr double kSecondsForOthers = 2;
  const std::uint64_t boards = boards_ += more_boards;
  const double now = seconds();
  if (first_failure_at_ == 0 && findings_.has_failure()) first_failure_at_ = now;
  const double share = std::max(
      budget_.seconds ? now / *budget_.seconds : 0,
      budget_.boards ? static_cast<double>(boards) / static_cast<double>(*budget_.boards) : 0);
  progress_(counted(boards, "board") + ", " + detail, std::min(share, 1.0));
  return share < 1 && !was_interrupted() && !is_abandoned_ &&
         (first_failure_at_ == 0 || now < first_failure_at_ + kSecondsForOthers);
}

}  // namespace puyo
