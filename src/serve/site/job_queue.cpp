#include "serve/site/job_queue.h"

#include <algorithm>

#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "serve/site/access.h"

namespace puyo {
namespace {

using namespace std::chrono_literals;

// A verdict that takes longer is most likely of an endless loop, and must not hold up the rest.
constexpr auto kUsualVerdict = 8s;
constexpr auto kLongestRun = 10min;
// For when slow verdicts leave no room for one that waits. A shorter limit would serve the queue
// sooner, and leave more slow programs without a verdict.
constexpr auto kLongestBlockingRun = 2min;

// How long a job outlasts the last word from its page. A page that says it is leaving may only be
// reloading, and one that waits asks twice a second.
Job::Clock::duration lifetime_of(const Job& job) {
  if (job.has_left) return 3s;
  return job.is_busy() ? Job::Clock::duration(20s) : 15min;
}

auto rank_of(const Job& job) { return std::pair(job.task.searches, job.turn); }

bool runs_verdict(const Job& job) { return job.worker && !job.task.searches; }
bool runs_search(const Job& job) { return job.worker && job.task.searches; }
bool runs_quick_verdict(const Job& job) {
  return runs_verdict(job) && job.worker->age() < kUsualVerdict;
}

template <class Test>
std::size_t count_jobs(const std::map<std::string, Job>& jobs, Test test) {
  return std::ranges::count_if(jobs, [&](const auto& entry) { return test(entry.second); });
}

}  // namespace

// All are told first, so that they end side by side.
JobQueue::~JobQueue() {
  for (const auto& [id, job] : jobs_) {
    if (job.worker) job.worker->cancel();
  }
}

bool JobQueue::has_too_many(const std::string& client) const {
  const auto is_its_own = [&](const Job& job) { return job.client == client && job.is_busy(); };
  return count_jobs(jobs_, is_its_own) >= kMostForAClient;
}

bool JobQueue::is_full() const {
  const auto awaits_verdict = [](const Job& job) { return job.is_waiting && !job.task.searches; };
  return count_jobs(jobs_, awaits_verdict) >= kMostWaiting;
}

std::string JobQueue::add(Job job) {
  if (jobs_.size() >= kMostKept) {
    const auto need = [](const auto& entry) {
      return std::pair(entry.second.is_busy(), entry.second.last_seen);
    };
    remove(std::ranges::min_element(jobs_, {}, need)->first);
  }
  job.turn = turns_++;
  return jobs_.emplace(new_secret(), std::move(job)).first->first;
}

void JobQueue::add_search(Job& job) {
  job.task.searches = true;
  job.turn = turns_++;
  job.is_waiting = true;
}

Job* JobQueue::find(const std::string& id) {
  const auto found = jobs_.find(id);
  if (found == jobs_.end()) return nullptr;
  found->second.last_seen = Job::Clock::now();
  found->second.has_left = false;
  return &found->second;
}

void JobQueue::remove(const std::string& id) {
  const auto gone = jobs_.extract(id);
  if (gone && gone.mapped().worker) ending_.emplace_back(std::move(gone.mapped().worker))->cancel();
}

std::size_t JobQueue::place_of(const Job& job) const {
  return count_jobs(
      jobs_, [&](const Job& other) { return other.is_waiting && rank_of(other) <= rank_of(job); });
}

void JobQueue::finish(Job& job, std::optional<SubmissionResult> result) {
  job.worker.reset();
  if (!result) result.emplace().notes = {Note::of_machine("machine", "its worker gave no result")};
  if (result->verdict == Verdict::skipped && !result->notes.empty())
    note_("a submission could not be graded: " + printable(result->notes[0].text));
  // A program that differs from run to run may not fail again. The verdict stands.
  if (job.result && result->verdict != job.result->verdict) {
    job.result->notes.push_back({"search", say("no-explanation")});
  } else {
    job.result = std::move(result);
  }
}

Job* JobQueue::first_waiting() {
  Job* first = nullptr;
  for (auto& [id, job] : jobs_) {
    if (job.is_waiting && (first == nullptr || rank_of(job) < rank_of(*first))) first = &job;
  }
  return first;
}

bool JobQueue::has_room_for(const Job& job) const {
  if (ending_.size() > cores_ || count_jobs(jobs_, runs_quick_verdict) >= cores_) return false;
  return job.task.searches ? 2 * count_jobs(jobs_, runs_search) < cores_
                           : count_jobs(jobs_, runs_verdict) < 2 * cores_;
}

void JobQueue::stop_oldest_verdict() {
  const Job* oldest = nullptr;
  for (const auto& [id, job] : jobs_) {
    if (runs_verdict(job) && (oldest == nullptr || job.turn < oldest->turn)) oldest = &job;
  }
  if (oldest != nullptr) oldest->worker->limit_to(kLongestBlockingRun);
}

void JobQueue::advance() {
  std::erase_if(ending_, [](const auto& worker) { return worker->has_ended(); });
  for (auto entry = jobs_.begin(); entry != jobs_.end();) {
    auto& [id, job] = *entry++;
    if (job.worker && job.worker->has_ended()) finish(job, job.worker->result());
    if (job.worker) job.worker->limit_to(kLongestRun);
    if (Job::Clock::now() > job.last_seen + lifetime_of(job)) remove(id);
  }
  Job* next = first_waiting();
  for (; next != nullptr && has_room_for(*next); next = first_waiting()) {
    next->is_waiting = false;
    try {
      next->worker =
          std::make_unique<WorkerProcess>(next->task, next->source, worker_options_, lock_file_);
    } catch (const MachineError& error) {
      note_(error.what());
      finish(*next, std::nullopt);
    }
  }
  // A quick verdict will make room by itself.
  if (next != nullptr && !next->task.searches && count_jobs(jobs_, runs_verdict) >= 2 * cores_ &&
      count_jobs(jobs_, runs_quick_verdict) == 0)
    stop_oldest_verdict();
}

}  // namespace puyo
