#include "cli/console.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>

#include "base/os/environment.h"
#include "base/os/files.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "report/formats/github.h"

namespace puyo {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kBufferBytes = std::size_t{60} << 10;  // just under a pipe's capacity
constexpr auto kQuickRun = 500ms;  // it shows no progress, which would only flicker
constexpr auto kProgressInterval = 100ms;

MachineError cannot_write() {
  return MachineError{"cannot write " + system_error_text("to standard output")};
}

bool is_capable_terminal(int descriptor) {
  return ::isatty(descriptor) == 1 && environment_value("TERM") != "dumb";
}

int terminal_width(int descriptor) {
  winsize size{};
  const bool known = ::ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
  return known ? size.ws_col : Style{}.width;
}

}  // namespace

Console::Console()
    : style_{is_capable_terminal(STDOUT_FILENO) && environment_value("NO_COLOR").empty(),
             terminal_width(STDOUT_FILENO)},
      stdout_is_terminal_(::isatty(STDOUT_FILENO) == 1),
      shows_progress_(is_capable_terminal(STDERR_FILENO)),
      on_github_(environment_value("GITHUB_ACTIONS") == "true"),
      next_progress_(std::chrono::steady_clock::now() + kQuickRun) {}

Console::~Console() { erase_progress(); }

void Console::print(std::string_view text) {
  unwritten_ += text;
  if (unwritten_.size() >= kBufferBytes) flush();
}

bool Console::try_flush() {
  if (stdout_is_terminal_) {
    const std::scoped_lock lock(stderr_mutex_);
    erase_progress();
  }
  const bool written = write_all(STDOUT_FILENO, unwritten_);
  unwritten_.clear();
  return written;
}

void Console::flush() {
  if (try_flush()) return;
  if (errno == EPIPE) throw ClosedPipe();
  throw cannot_write();
}

void Console::print_report(std::string_view text) {
  print_verbatim(on_github_ ? without_commands(text) : text);
}

void Console::print_verbatim(std::string_view text) {
  unwritten_ += text;
  if (!try_flush() && errno != EPIPE) throw cannot_write();
}

void Console::note(std::string_view text) {
  const std::scoped_lock lock(stderr_mutex_);
  erase_progress();
  write_all(STDERR_FILENO, (on_github_ ? without_commands(text) : std::string(text)) + '\n');
}

bool Console::is_progress_due() {
  if (!shows_progress_) return false;
  const std::scoped_lock lock(stderr_mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (now < next_progress_) return false;
  next_progress_ = now + kProgressInterval;
  return true;
}

std::string Console::time_left(double share) {
  constexpr auto kShortestSample = 2s;  // a shorter one makes the figure jump about
  const auto now = std::chrono::steady_clock::now();
  if (share < first_share_) {
    first_share_ = share;
    first_shown_ = now;
  }
  if (share == first_share_ || share >= 1 || now - first_shown_ < kShortestSample) return "";
  const double seconds = std::chrono::duration<double>(now - first_shown_).count() * (1 - share) /
                         (share - first_share_);
  return seconds < 90 ? fmt::format("about {:.0f} s left, ", std::ceil(seconds))
                      : fmt::format("about {:.0f} min left, ", seconds / 60);
}

void Console::show_progress(std::string_view text, double share) {
  constexpr int kBar = 20;
  const std::scoped_lock lock(stderr_mutex_);
  std::string line(text);
  if (share >= 0) {
    const auto filled = static_cast<std::size_t>(std::min(share, 1.0) * kBar);
    line = fmt::format("[{:<{}}] {:3.0f}%  {}{}", std::string(filled, '#'), kBar, 100 * share,
                       time_left(share), text);
  }
  constexpr int kMargin = 4;  // for "...", and the last column, which would wrap the line
  const auto room = static_cast<std::size_t>(std::max(terminal_width(STDERR_FILENO) - kMargin, 1));
  write_all(STDERR_FILENO, "\r" + shortened(line, room) + "\x1b[K");
  progress_visible_ = true;
}

void Console::erase_progress() {
  if (progress_visible_) write_all(STDERR_FILENO, "\r\x1b[K");
  progress_visible_ = false;
}

}  // namespace puyo
