#include "base/jobs/jobs.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <exception>
#include <fstream>

namespace puyo {

int available_cores() {
  // oneTBB heeds the affinity mask, but not a container's quota.
  double quota = 0;
  double period = 0;
  std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period;
  const int cores = tbb::info::default_concurrency();
  return quota > 0 && period > 0
             ? static_cast<int>(std::min<double>(cores, std::ceil(quota / period)))
             : cores;
}

int current_jobs() { return tbb::this_task_arena::max_concurrency(); }

void with_jobs(int jobs, const std::function<void()>& work) {
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism,
                                    static_cast<std::size_t>(jobs));
  tbb::task_arena(jobs).execute(work);
}

void parallel_for_each(std::size_t count, const std::function<void(std::size_t)>& work) {
  // Thrown inside, an exception would silently cancel the other tasks' inner loops.
  std::exception_ptr error;
  std::atomic<bool> failed = false;
  const auto guarded = [&](std::size_t index) {
    try {
      if (!failed) work(index);
    } catch (const std::exception&) {
      if (!failed.exchange(true)) error = std::current_exception();
    }
  };
  tbb::this_task_arena::isolate(
      [&] { tbb::parallel_for(std::size_t{0}, count, guarded, tbb::simple_partitioner()); });
  if (error) std::rethrow_exception(error);
}

// Each thread has a task at work and one that waits for delivery. More cost memory, but keep the
// threads busy while a slow task holds up the delivery of those after it.
std::size_t max_tasks_in_flight() {
  constexpr std::size_t kSpareTasks = 12;
  return kSpareTasks + 2 * static_cast<std::size_t>(current_jobs());
}

void run_in_order(const std::function<Task()>& next) {
  // An exception waits for its turn and is thrown after the pipeline has drained. Thrown inside, it
  // would cancel the work before it, and oneTBB 2021.8 would leak what was in flight.
  std::exception_ptr error;
  std::atomic<bool> failed = false;
  const auto take = [&](tbb::flow_control& flow) {
    Task task = failed ? Task{} : next();
    if (!task) flow.stop();
    return task;
  };
  const auto work = [](const Task& task) -> Delivery {
    try {
      return task();
    } catch (const std::exception&) {
      return [thrown = std::current_exception()] { std::rethrow_exception(thrown); };
    }
  };
  const auto deliver = [&](const Delivery& delivery) {
    try {
      if (!failed) delivery();
    } catch (const std::exception&) {
      error = std::current_exception();
      failed = true;
    }
  };
  tbb::parallel_pipeline(
      max_tasks_in_flight(),
      tbb::make_filter<void, Task>(tbb::filter_mode::serial_in_order, take) &
          tbb::make_filter<Task, Delivery>(tbb::filter_mode::parallel, work) &
          tbb::make_filter<Delivery, void>(tbb::filter_mode::serial_in_order, deliver));
  if (error) std::rethrow_exception(error);
}

}  // namespace puyo
