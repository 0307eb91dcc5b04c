#pragma once

#include <sys/types.h>

#include <chrono>

#include "base/os/descriptor.h"
#include "base/os/scratch_folder.h"
#include "serve/site/worker.h"

namespace puyo {

// A running worker. It reads the source, and prints counts of boards and then a JSON report. All
// its files lie in a folder that goes with this object.
class WorkerProcess {
 public:
  // Throws MachineError.
  WorkerProcess(const WorkerTask& task, const std::string& source, const Words& options,
                const Descriptor& lock_file);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess();

  // Takes what it has printed, and never waits.
  bool has_ended();
  // It then ends soon, with all that it started.
  void cancel();
  // Cancels it if it is older, and its result then says so.
  void limit_to(std::chrono::minutes limit);

  std::chrono::steady_clock::duration age() const {
    return std::chrono::steady_clock::now() - started_;
  }
  std::uint64_t boards_run() const { return boards_run_; }
  // Once it has ended. Nothing if it failed.
  std::optional<SubmissionResult> result() const;

 private:
  ScratchFolder folder_;
  pid_t process_ = 0;
  Descriptor output_;
  std::string printed_;
  std::uint64_t boards_run_ = 0;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::optional<std::chrono::steady_clock::time_point> cancelled_;
  std::optional<std::chrono::minutes> passed_limit_;
};

}  // namespace puyo
