// Each task of the server is done by a process of its own. So it can be cancelled at any moment, it
// gives all its memory back, and no process that starts a submission ever holds the token.
#pragma once

#include <functional>

#include "programs/languages/builder.h"

namespace puyo {

// The program starts itself again with this word, the task's words, and the options of `serve`.
inline constexpr std::string_view kWorkerWord = "--internal-worker";

// The file of the MachineLock that all workers share.
inline constexpr int kLockDescriptor = 3;

struct WorkerTask {
  static constexpr std::size_t kWords = 3;

  std::string language;
  bool searches = false;                      // for the wrong step and the line
  std::optional<Board> board = std::nullopt;  // to run it on, in the place of the suite

  Words words() const;
  static WorkerTask from_words(const Words& words);
};

// `on_progress` hears how many boards have been run, on any thread.
RunResult do_task(const WorkerTask& task, std::string source, JudgeSettings settings,
                  const std::function<void(std::uint64_t)>& on_progress);

}  // namespace puyo
