#pragma once

#include <chrono>
#include <exception>
#include <mutex>
#include <string>
#include <string_view>

#include "report/terminal/style.h"

namespace puyo {

// Whoever read our output has gone, so there is no reason to go on.
class ClosedPipe : public std::exception {};

// Results go to stdout; notes and progress go to stderr.
class Console {
 public:
  Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console();

  const Style& style() const { return style_; }
  bool prints_to_terminal() const { return stdout_is_terminal_; }

  // These throw ClosedPipe, or MachineError if the output cannot be stored.
  void print(std::string_view text);
  void flush();
  // Says whether all was written; if not, errno has the cause.
  bool try_flush();
  // For a run's last words, whose exit code must stand even if nobody reads them.
  void print_report(std::string_view text);

  // On GitHub Actions, only commands that are printed verbatim reach the runner.
  bool is_on_github() const { return on_github_; }
  void print_verbatim(std::string_view text);

  // Safe on any thread. The text must already be printable.
  void note(std::string_view text);

  // Safe on any thread. Only a terminal shows progress, and only of a run that is not quick.
  bool is_progress_due();
  // A negative share means that it is not known.
  void show_progress(std::string_view text, double share);

 private:
  void erase_progress();
  std::string time_left(double share);

  Style style_;
  bool stdout_is_terminal_;
  bool shows_progress_;
  bool on_github_;
  std::string unwritten_;
  std::mutex stderr_mutex_;
  bool progress_visible_ = false;
  std::chrono::steady_clock::time_point next_progress_;
  // Of the first bar shown. What came before it, such as verdicts that were kept, says nothing of
  // the pace.
  double first_share_ = 1;
  std::chrono::steady_clock::time_point first_shown_;
};

}  // namespace puyo
