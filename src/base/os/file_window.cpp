#include "base/os/file_window.h"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <utility>

namespace puyo {
namespace {

std::size_t page_bytes() { return static_cast<std::size_t>(::getpagesize()); }

// A signal handler has nowhere else to look.
thread_local std::string_view being_read;

void replace_lost_page(int number, siginfo_t* fault, void* /*context*/) {
  char* address = static_cast<char*>(fault->si_addr);
  const auto place = reinterpret_cast<std::uintptr_t>(address);
  const bool is_ours =
      place - reinterpret_cast<std::uintptr_t>(being_read.data()) < being_read.size();
  if (is_ours && ::mmap(address - place % page_bytes(), page_bytes(), PROT_READ,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED) {
    return;
  }
  std::signal(number, SIG_DFL);
  std::raise(number);
}

bool survive_lost_pages() {
  struct sigaction action{};
  action.sa_sigaction = replace_lost_page;
  action.sa_flags = SA_SIGINFO;
  return ::sigaction(SIGBUS, &action, nullptr) == 0;
}

}  // namespace

FileWindow::FileWindow(int descriptor, std::uint64_t offset, std::size_t size)
    : skipped_(offset % page_bytes()) {
  static const bool kIsSafe = survive_lost_pages();
  struct stat status{};
  if (!kIsSafe || ::fstat(descriptor, &status) != 0 || std::cmp_less_equal(status.st_size, offset))
    return;
  size = std::min<std::uint64_t>(size, static_cast<std::uint64_t>(status.st_size) - offset);
  void* pages = ::mmap(nullptr, skipped_ + size, PROT_READ, MAP_PRIVATE, descriptor,
                       static_cast<off_t>(offset - skipped_));
  if (pages == MAP_FAILED) return;
  pages_ = static_cast<char*>(pages);
  size_ = size;
}

FileWindow::~FileWindow() {
  if (pages_ != nullptr) ::munmap(pages_, skipped_ + size_);
}

std::string_view FileWindow::bytes(std::size_t start, std::size_t size) const {
  if (start >= size_) return {};
  being_read = {pages_ + skipped_ + start, std::min(size, size_ - start)};
  std::atomic_signal_fence(std::memory_order_seq_cst);
  // Prefetching does nothing on a page that is not yet mapped, and a fault maps its neighbours too.
  constexpr std::size_t kFaultBytes = 32 << 10;
  const volatile char* start_of_bytes = being_read.data();
  for (std::size_t at = 0; at < being_read.size(); at += kFaultBytes)
    static_cast<void>(start_of_bytes[at]);
  return being_read;
}

}  // namespace puyo
