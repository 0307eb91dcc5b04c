#pragma once

#include <list>
#include <map>

#include "serve/site/worker_process.h"

namespace puyo {

// One submission, from its arrival until its page has gone. It is held only in memory.
struct Job {
  using Clock = std::chrono::steady_clock;

  std::string client;
  std::string source;
  WorkerTask task;  // that is waiting or running, or else the last
  std::uint64_t turn = 0;
  bool is_waiting = true;
  std::unique_ptr<WorkerProcess> worker = nullptr;
  std::optional<SubmissionResult> result = std::nullopt;
  Clock::time_point last_seen = Clock::now();
  bool has_left = false;

  bool is_busy() const { return is_waiting || worker; }
};

// Verdicts in the order of arrival, and searches for a line when no verdict is waiting.
class JobQueue {
 public:
  // The first and the last bound the memory that sources and results take.
  static constexpr std::size_t kMostWaiting = 100;
  static constexpr std::size_t kMostForAClient = 2;  // a verdict, and a board of its own
  static constexpr std::size_t kMostKept = 300;

  // `note` tells whoever runs the server of a job that could not be graded.
  JobQueue(Words worker_options, int cores, std::function<void(const std::string&)> note)
      : worker_options_(std::move(worker_options)), cores_(cores), note_(std::move(note)) {}
  JobQueue(const JobQueue&) = delete;
  JobQueue& operator=(const JobQueue&) = delete;
  ~JobQueue();

  bool has_too_many(const std::string& client) const;
  bool is_full() const;
  // Gives the secret by which alone the job can be found.
  std::string add(Job job);
  void add_search(Job& job);
  // Null if it is gone. Finding a job shows that its page is still open.
  Job* find(const std::string& id);
  void remove(const std::string& id);

  // Of a waiting job, from 1.
  std::size_t place_of(const Job& job) const;
  // To be called many times a second.
  void advance();

 private:
  void finish(Job& job, std::optional<SubmissionResult> result);
  Job* first_waiting();
  bool has_room_for(const Job& job) const;
  void stop_oldest_verdict();

  Words worker_options_;
  std::size_t cores_;
  std::function<void(const std::string&)> note_;
  Descriptor lock_file_ = memory_file("");
  std::map<std::string, Job> jobs_;
  std::list<std::unique_ptr<WorkerProcess>> ending_;
  std::uint64_t turns_ = 0;
};

}  // namespace puyo
