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

double Campaign::share_done() const {
  return std::max(
      budget_.seconds ? seconds() / *budget_.seconds : 0,
      budget_.boards ? static_cast<double>(boards_) / static_cast<double>(*budget_.boards) : 0);
}

bool Campaign::goes_on() const {
  constexpr double kSecondsForOthers = 2;
  return share_done() < 1 && !was_interrupted() && !is_abandoned_ &&
         (first_failure_at_ == 0 || seconds() < first_failure_at_ + kSecondsForOthers);
}

bool Campaign::goes_on(std::uint64_t more_boards, const std::string& detail) {
  boards_ += more_boards;
  if (first_failure_at_ == 0 && findings_.has_failure()) first_failure_at_ = seconds();
  progress_(counted(boards_, "board") + ", " + detail, std::min(share_done(), 1.0));
  return goes_on();
}

bool Campaign::goes_on_after_plain(std::uint64_t more_boards) {
  boards_ += more_boards;
  plain_boards_ += more_boards;
  return goes_on();
}

}  // namespace puyo
