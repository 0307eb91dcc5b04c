#pragma once

#include <cstddef>
#include <functional>

namespace puyo {

int available_cores();
int current_jobs();

// Parallel work inside `work` uses this many threads, even if there are fewer cores.
void with_jobs(int jobs, const std::function<void()>& work);

// Each index is a task of its own. While it waits, the caller takes on no work but this. The first
// exception is thrown once the tasks that have begun have ended.
void parallel_for_each(std::size_t count, const std::function<void(std::size_t)>& work);

// What is left of a piece of work for when its turn comes. These run one at a time, in order.
using Delivery = std::function<void()>;
// The part that may run on any thread.
using Task = std::function<Delivery()>;

// Takes tasks, one at a time, until `next` gives an empty one. No more than max_tasks_in_flight()
// are ever between being taken and being delivered.
void run_in_order(const std::function<Task()>& next);
std::size_t max_tasks_in_flight();

}  // namespace puyo
