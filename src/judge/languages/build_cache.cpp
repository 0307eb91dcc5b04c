#include "judge/languages/build_cache.h"

#include <unistd.h>

#include <chrono>

#include "base/os/environment.h"
#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "judge/languages/digest.h"

namespace puyo {
namespace {

namespace fs = std::filesystem;

constexpr const char* kMessages = "compiler-output.txt";
constexpr std::size_t kLongestMessages = 16 << 10;

bool was_starved(const Run& run) {
  return run.end == Run::End::signalled ||
         (!run.succeeded() && (contains(run.errors, "Killed signal") ||
                               contains(run.errors, "temporarily unavailable")));
}

// The sandbox ignores chmod, so the linker could not do this.
void make_runnable(const Path& folder) {
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.is_symlink() || !entry.is_regular_file()) continue;
    fs::permissions(entry.path(), fs::perms::owner_all, fs::perm_options::add);
  }
}

}  // namespace

BuildCache::BuildCache(bool confined) : confined_(confined) {
  std::error_code error;
  if (const std::optional<Path> ours = user_folder("XDG_CACHE_HOME", ".cache")) {
    folder_ = *ours / "builds";
    fs::create_directories(folder_, error);
  }
  if (folder_.empty() || error || ::access(folder_.c_str(), W_OK) != 0) {
    stand_in_ = std::make_unique<ScratchFolder>();
    folder_ = stand_in_->path();
  }
  remove_unused();
}

void BuildCache::remove_unused() const {
  const auto too_old = fs::file_time_type::clock::now() - std::chrono::days(14);
  std::error_code error;
  for (fs::directory_iterator entry(folder_, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code gone;
    if (entry->last_write_time(gone) >= too_old || gone) continue;
    const ScratchFolder bin(folder_);  // so that nobody finds a build half removed
    fs::rename(entry->path(), bin.path() / "old", gone);
  }
}

Run BuildCache::run_tool(const Toolchain& toolchain, const Words& command, const Path& folder,
                         const Words& readable) const {
  const ScratchFolder home(folder);
  Policy policy{command, toolchain.environment, folder, toolchain.readable, Policy::Role::compiler};
  policy.confined = confined_;
  policy.readable.insert(policy.readable.end(), readable.begin(), readable.end());
  policy.environment.insert(policy.environment.end(),
                            {"HOME=" + home.path().native(), "TMPDIR=" + home.path().native()});
  return Child(policy).run("", {.seconds = toolchain.language.build_seconds, .megabytes = 2048});
}

std::string BuildCache::key_of(const Toolchain& toolchain, const BuildJob& job) const {
  Words parts{confined_ ? "confined" : "free", digest_all(toolchain.identity),
              digest_all(toolchain.language.environment)};
  for (const Words& command : job.commands) parts.push_back(digest_all(command));
  for (const auto& [name, bytes] : job.files) parts.insert(parts.end(), {name, digest(bytes)});
  return digest_all(parts);
}

bool BuildCache::is_first_mention(const Toolchain& toolchain, const BuildJob& job) const {
  std::error_code ignored;
  return fs::create_directory(folder_ / (key_of(toolchain, job) + "-wanted"), ignored);
}

Build BuildCache::build(const Toolchain& toolchain, const BuildJob& job) const {
  const Path kept = folder_ / key_of(toolchain, job);
  std::error_code missing;
  fs::last_write_time(kept, fs::file_time_type::clock::now(), missing);
  if (!missing) return {true, kept, read_file(kept / kMessages, 2 * kLongestMessages)};
  if (const auto shortcut = job.faster ? job.faster(job) : std::nullopt) {
    if (Build built = build_into(kept, toolchain, *shortcut); built.succeeded) return built;
  }
  return build_into(kept, toolchain, job);
}

Build BuildCache::build_into(const Path& kept, const Toolchain& toolchain,
                             const BuildJob& job) const {
  const ScratchFolder draft(folder_);
  for (const auto& [name, bytes] : job.files) {
    fs::create_directories((draft.path() / name).parent_path());
    write_file(draft.path() / name, bytes);
  }
  std::string output;
  for (const Words& command : job.commands) {
    Run run = run_tool(toolchain, command, draft.path(), job.readable);
    if (was_starved(run)) run = run_tool(toolchain, command, draft.path(), job.readable);
    output = shortened(output + run.output + run.errors, kLongestMessages);
    if (run.succeeded()) continue;
    if (fs::space(folder_).available < (16U << 20)) {
      throw MachineError("cannot build: no space is left in " + printable(folder_.native()));
    }
    if (run.end != Run::End::exited)
      output.insert(0, "The compiler was stopped: " + cause_text(cause_of(run)) + ".\n");
    return {false, {}, output};
  }
  fs::remove_all(draft.path() / kMessages);
  write_file(draft.path() / kMessages, output);
  make_runnable(draft.path());
  std::error_code lost_the_race;
  fs::rename(draft.path(), kept, lost_the_race);
  if (!fs::exists(kept))
    throw MachineError("cannot keep a build in " + printable(folder_.native()));
  return {true, kept, output};
}

}  // namespace puyo
