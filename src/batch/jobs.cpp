#include "batch/jobs.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

namespace puyo {

int available_cores() { return tbb::info::default_concurrency(); }

int current_jobs() { return tbb::this_task_arena::max_concurrency(); }

void with_jobs(int jobs, const std::function<void()>& work) {
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism,
                                    static_cast<std::size_t>(jobs));
  tbb::task_arena(jobs).execute(work);
}

void parallel_for_each(std::size_t count, const std::function<void(std::size_t)>& work) {
  tbb::this_task_arena::isolate(
      [&] { tbb::parallel_for(std::size_t{0}, count, work, tbb::simple_partitioner()); });
}

std::size_t max_tasks_in_flight() { return 12 + 2 * static_cast<std::size_t>(current_jobs()); }

void run_in_order(const std::function<Task()>& next) {
  const auto take = [&](tbb::flow_control& flow) {
    Task task = next();
    if (!task) flow.stop();
    return task;
  };
  tbb::parallel_pipeline(
      max_tasks_in_flight(),
      tbb::make_filter<void, Task>(tbb::filter_mode::serial_in_order, take) &
          tbb::make_filter<Task, Delivery>(tbb::filter_mode::parallel,
                                           [](const Task& task) { return task(); }) &
          tbb::make_filter<Delivery, void>(tbb::filter_mode::serial_in_order,
                                           [](const Delivery& deliver) { deliver(); }));
}

}  // namespace puyo
