#include "serve/site/worker_process.h"

#include <fcntl.h>
#include <sys/wait.h>

#include <charconv>
#include <csignal>
#include <thread>

#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/wording.h"
#include "programs/sandbox/spawn.h"
#include "report/formats/json.h"

namespace puyo {
namespace {

using namespace std::chrono_literals;

constexpr auto kTimeToEnd = 3s;                  // before it is killed
constexpr std::size_t kLargestResult = 2 << 20;  // a usual one has 20 KiB

}  // namespace

WorkerProcess::WorkerProcess(const WorkerTask& task, const std::string& source,
                             const Words& options, const Descriptor& lock_file) {
  Words words{std::string(kWorkerWord), folder_.path()};
  for (const Words& more : {task.words(), options})
    words.insert(words.end(), more.begin(), more.end());
  Pipe output = make_pipe();
  const Descriptor input = memory_file(source);
  process_ = spawn_self(words, {input.get(), output.write.get(), STDERR_FILENO, lock_file.get()});
  output_ = std::move(output.read);
  ::fcntl(output_.get(), F_SETFL, O_NONBLOCK);
}

WorkerProcess::~WorkerProcess() {
  cancel();
  while (!has_ended()) std::this_thread::sleep_for(5ms);
}

void WorkerProcess::cancel() {
  if (process_ == 0 || cancelled_) return;
  ::kill(process_, SIGTERM);
  cancelled_ = std::chrono::steady_clock::now();
}

void WorkerProcess::limit_to(std::chrono::minutes limit) {
  if (cancelled_ || age() <= limit) return;
  passed_limit_ = limit;
  cancel();
}

bool WorkerProcess::has_ended() {
  if (process_ == 0) return true;
  if (cancelled_ && std::chrono::steady_clock::now() > *cancelled_ + kTimeToEnd)
    ::kill(process_, SIGKILL);
  if (::waitpid(process_, nullptr, WNOHANG) != 0) process_ = 0;
  std::array<char, 1 << 16> block{};
  for (ssize_t got = 0; (got = ::read(output_.get(), block.data(), block.size())) > 0;) {
    if (!cancelled_) printed_.append(block.data(), static_cast<std::size_t>(got));
    if (printed_.size() > kLargestResult) cancel();
  }
  while (is_digit(printed_[0]) && contains(printed_, '\n')) {
    std::from_chars(printed_.data(), printed_.data() + printed_.size(), boards_run_);
    printed_.erase(0, printed_.find('\n') + 1);
  }
  return process_ == 0;
}

std::optional<SubmissionResult> WorkerProcess::result() const {
  if (passed_limit_) {
    const Phrase why = phrase("serve-too-long", {{"minutes", passed_limit_->count()},
                                                 {"count", with_commas(boards_run_)}});
    SubmissionResult stopped;
    stopped.notes = {{"stopped", why}};
    return stopped;
  }
  try {
    const RunResult run = read_run_json(JsonDocument("worker", printed_));
    return cancelled_ || run.submissions.empty() ? std::nullopt : std::optional(run.submissions[0]);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace puyo
