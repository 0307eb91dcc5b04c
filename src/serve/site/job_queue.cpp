#include "serve/site/job_queue.h"

#include <algorithm>

#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "serve/site/access.h"

namespace puyo {
namespace {

using namespace std::chrono_literals;

// How long a job outlasts the last word from its page. A page that says it is leaving may only be
// reloading, and one that waits asks every second.
Job::Clock::duration lifetime_of(const Job& job) {
  if (job.has_left) return 3s;
  return job.is_busy() ? Job::Clock::duration(20s) : 15min;
}

auto rank_of(const Job& job) { return std::pair(job.task.searches, job.turn); }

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

std::optional<JobQueue::Refusal> JobQueue::refusal_for(const std::string& client) const {
  if (count_jobs(jobs_, [&](const Job& job) { return job.client == client && job.is_busy(); }) >=
      kMostForAClient)
    return Refusal::client_has_too_many;
  const auto awaits_verdict = [](const Job& job) { return job.is_waiting && !job.task.searches; };
  if (count_jobs(jobs_, awaits_verdict) >= kMostWaiting) return Refusal::queue_is_full;
  return std::nullopt;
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

Job* JobQueue::next_to_start() {
  // A verdict that takes longer is most likely of an endless loop, and must not hold up the rest.
  constexpr auto kUsualVerdict = 8s;
  Job* next = nullptr;
  std::array<int, 2> running{};  // by whether they search
  int quick_verdicts = 0;
  for (auto& [id, job] : jobs_) {
    if (job.is_waiting && (next == nullptr || rank_of(job) < rank_of(*next))) next = &job;
    if (!job.worker) continue;
    ++running[job.task.searches ? 1 : 0];
    quick_verdicts += !job.task.searches && job.worker->age() < kUsualVerdict ? 1 : 0;
  }
  if (next == nullptr || std::ssize(ending_) > cores_) return nullptr;
  const bool has_room = next->task.searches ? 2 * running[1] < cores_ && quick_verdicts < cores_
                                            : quick_verdicts < cores_ && running[0] < 2 * cores_;
  return has_room ? next : nullptr;
}

void JobQueue::advance() {
  std::erase_if(ending_, [](const auto& worker) { return worker->has_ended(); });
  for (auto entry = jobs_.begin(); entry != jobs_.end();) {
    auto& [id, job] = *entry++;
    if (job.worker && job.worker->has_ended()) finish(job, job.worker->result());
    if (Job::Clock::now() > job.last_seen + lifetime_of(job)) remove(id);
  }
  while (Job* job = next_to_start()) {
    job->is_waiting = false;
    try {
      job->worker =
          std::make_unique<WorkerProcess>(job->task, job->source, worker_options_, lock_file_);
    } catch (const MachineError& error) {
      note_(error.what());
      finish(*job, std::nullopt);
    }
  }
}

}  // namespace puyo
