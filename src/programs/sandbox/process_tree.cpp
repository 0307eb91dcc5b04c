#include "programs/sandbox/process_tree.h"

#include <fcntl.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <string>

#include "base/os/descriptor.h"
#include "base/text/ascii.h"
#include "base/text/wording.h"

namespace puyo {
namespace {

namespace fs = std::filesystem;

// Empty if the process has gone.
std::string read_small(const fs::path& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 4096> bytes;
  const ssize_t got = file ? ::read(file.get(), bytes.data(), bytes.size()) : 0;
  return {bytes.data(), got < 0 ? 0 : static_cast<std::size_t>(got)};
}

std::vector<fs::path> numbered_entries(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (is_digit(entry->path().filename().native()[0])) entries.push_back(entry->path());
  }
  return entries;
}

// The fields of a `stat` file, numbered as in proc(5). The name in field 2 may hold anything.
class Stat {
 public:
  explicit Stat(const fs::path& folder) {
    const std::string text = read_small(folder / "stat");
    if (const std::size_t end = text.rfind(") "); end != text.npos)
      fields_ = split(text.substr(end + 2), ' ');
  }
  enum Field { kState = 3, kParent = 4, kFirstTime = 14, kThreads = 20, kResidentPages = 24 };
  char state() const { return fields_.empty() ? 'X' : fields_[0][0]; }
  // In user and in kernel mode, its own and its children's.
  long ticks() const {
    return number(kFirstTime) + number(kFirstTime + 1) + number(kFirstTime + 2) +
           number(kFirstTime + 3);
  }
  long number(std::size_t field) const {
    const std::size_t at = field - kState;
    return at < fields_.size() ? std::strtol(fields_[at].c_str(), nullptr, 10) : 0;
  }

 private:
  std::vector<std::string> fields_;
};

fs::path folder_of(pid_t process) { return "/proc/" + std::to_string(process); }

}  // namespace

std::vector<pid_t> children_of(pid_t process) {
  static const bool kKernelListsChildren = fs::exists("/proc/thread-self/children");
  std::vector<pid_t> children;
  if (!kKernelListsChildren) {
    for (const fs::path& other : numbered_entries("/proc")) {
      if (Stat(other).number(Stat::kParent) == process)
        children.push_back(std::stoi(other.filename()));
    }
    return children;
  }
  for (const fs::path& thread : numbered_entries(folder_of(process) / "task")) {
    std::vector<std::string> words = split(read_small(thread / "children"), ' ');
    words.pop_back();  // empty, or cut short
    for (const std::string& word : words) children.push_back(std::stoi(word));
  }
  return children;
}

bool is_stopped(pid_t process) { return Stat(folder_of(process)).state() == 'T'; }

TreeUsage measure_descendants(pid_t process) {
  constexpr int kEnoughThreads = 2048;  // past the watchdog's limit; a fork bomb has no end
  TreeUsage usage;
  std::vector<pid_t> waiting = children_of(process);
  while (!waiting.empty() && usage.threads < kEnoughThreads) {
    const pid_t next = waiting.back();
    waiting.pop_back();
    const Stat stat(folder_of(next));
    const long ticks = stat.ticks();
    usage.seconds += static_cast<double>(ticks) / static_cast<double>(::sysconf(_SC_CLK_TCK));
    usage.threads += static_cast<int>(stat.number(Stat::kThreads));
    long pages = stat.number(Stat::kResidentPages);
    for (const fs::path& thread : numbered_entries(folder_of(next) / "task")) {
      if (usage.is_busy && pages > 0) break;
      const Stat of_thread(thread);
      usage.is_busy = usage.is_busy || of_thread.state() == 'R' || of_thread.state() == 'D';
      usage.has_sleeper = usage.has_sleeper || of_thread.state() == 'S' || of_thread.state() == 'T';
      // A first thread that has ended shows none.
      pages = std::max(pages, of_thread.number(Stat::kResidentPages));
    }
    usage.resident_kibibytes += pages * (::sysconf(_SC_PAGESIZE) / 1024);
    for (const pid_t child : children_of(next)) waiting.push_back(child);
  }
  return usage;
}

}  // namespace puyo
