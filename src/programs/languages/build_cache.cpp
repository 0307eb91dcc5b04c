#include "programs/languages/build_cache.h"

#include <csignal>

#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "programs/languages/digest.h"
#include "programs/languages/manifest.h"
#include "programs/sandbox/shortages.h"

namespace puyo {
namespace {

namespace fs = std::filesystem;

constexpr const char* kOutputFile = "compiler-output.txt";
constexpr std::size_t kLongestMessages = 16 << 10;

bool was_starved(const Run& run) {
  return run.end == Run::End::signalled ||
         (!run.succeeded() && (contains(run.errors, "Killed signal") ||
                               contains(run.errors, "temporarily unavailable")));
}

// A compiler removes what it has half written, so the disk may not look full afterwards.
bool tells_of_a_full_disk(std::string_view text) {
  return contains(text, "No space left on device") || contains(text, "Disk quota exceeded");
}

}  // namespace

Run BuildCache::run_tool(const Toolchain& toolchain, const Words& command, const Path& folder,
                         const Words& readable) const {
  const ScratchFolder home(folder);
  Policy policy{command, toolchain.environment, folder, toolchain.readable, Policy::Role::compiler};
  policy.confined = confined_;
  policy.readable.insert(policy.readable.end(), readable.begin(), readable.end());
  const std::string list = std::string("headers").append(kReadListExtension);
  policy.environment.insert(
      policy.environment.end(),
      {"HOME=" + home.path().native(), "TMPDIR=" + home.path().native(),
       // How gcc, and then clang, are asked what they include.
       "SUNPRO_DEPENDENCIES=" + list, "CC_PRINT_HEADERS=1", "CC_PRINT_HEADERS_FILE=" + list});
  constexpr long kFileMegabytes = 400;  // a precompiled header alone takes about 100
  return Child(policy).run("", {.seconds = toolchain.language.build_seconds,
                                .megabytes = kToolLimits.megabytes,
                                .file_megabytes = kFileMegabytes});
}

std::string BuildCache::key_of(const Toolchain& toolchain, const BuildJob& job) const {
  Words parts{confined_ ? "confined" : "free", digest_all(toolchain.identity),
              digest_all(toolchain.language.environment)};
  for (const Words& command : job.commands) parts.push_back(digest_all(command));
  for (const auto& [name, bytes] : job.files) parts.insert(parts.end(), {name, digest(bytes)});
  return digest_all(parts);
}

bool BuildCache::is_first_mention(const Toolchain& toolchain, const BuildJob& job) const {
  const std::string key = key_of(toolchain, job);
  std::error_code ignored;
  return !fs::exists(folder_.path() / key, ignored) &&
         fs::create_directory(folder_.path() / (key + "-wanted"), ignored);
}

Build BuildCache::build(const Toolchain& toolchain, const BuildJob& job) const {
  const Path kept = folder_.path() / key_of(toolchain, job);
  std::error_code missing;
  fs::last_write_time(kept, fs::file_time_type::clock::now(), missing);
  if (is_whole_and_current(kept))
    return {true, kept, read_file(kept / kOutputFile, 2 * kLongestMessages)};

  const std::optional<BuildJob> shortcut = job.faster ? job.faster(job) : std::nullopt;
  {
    const auto lock = machine_lock_.shared();
    std::optional<Build> built = shortcut ? build_into(kept, toolchain, *shortcut) : std::nullopt;
    if (!built || !built->succeeded) built = build_into(kept, toolchain, job);
    if (built) return *built;
  }
  // Another submission may have filled the disk, which lasts only while it runs.
  const auto lock = machine_lock_.exclusive();
  folder_.make_room();
  if (const std::optional<Build> built = build_into(kept, toolchain, job)) return *built;
  throw Shortage("there is not enough space to build it in " + printable(folder_.path().native()));
}

std::optional<Build> BuildCache::build_into(const Path& kept, const Toolchain& toolchain,
                                            const BuildJob& job) const {
  const fs::file_time_type began = fs::file_time_type::clock::now();
  std::error_code ignored;
  fs::create_directories(folder_.path(), ignored);  // it may have been deleted under us
  try {
    const ScratchFolder draft(folder_.path());
    Build built = run_job(draft.path(), toolchain, job);
    if (!built.succeeded)
      return tells_of_a_full_disk(built.output) ? std::nullopt : std::optional(built);
    fs::remove_all(draft.path() / kOutputFile);
    write_file(draft.path() / kOutputFile, built.output);
    const std::uint64_t bytes = write_manifest(draft.path(), began);
    // Another run may have made it meanwhile, and be using it.
    if (fs::exists(kept) && !is_whole_and_current(kept)) folder_.remove(kept);
    fs::rename(draft.path(), kept, ignored);
    if (!fs::exists(kept))
      throw MachineError("cannot keep a build in " + printable(folder_.path().native()));
    folder_.count_new_build(bytes);
    return Build{true, kept, built.output};
  } catch (const std::runtime_error& error) {
    if (tells_of_a_full_disk(error.what())) return std::nullopt;
    throw;
  }
}

Build BuildCache::run_job(const Path& draft, const Toolchain& toolchain,
                          const BuildJob& job) const {
  for (const auto& [name, bytes] : job.files) {
    fs::create_directories((draft / name).parent_path());
    write_file(draft / name, bytes);
  }
  std::string output;
  for (const Words& command : job.commands) {
    Run run = run_tool(toolchain, command, draft, job.readable);
    if (was_starved(run)) run = run_tool(toolchain, command, draft, job.readable);
    output = shortened(output + run.output + run.errors, kLongestMessages);
    if (run.succeeded()) continue;
    if (const auto limit = limit_to_blame(cause_of(run), run.output + run.errors, 0))
      throw Shortage("it cannot be built, since " + *limit);
    if (cause_of(run) == Cause{Cause::Kind::signal, SIGKILL} ||
        contains(run.errors, "fatal error: Killed signal"))
      throw Shortage("its compiler was killed twice, as happens when the machine is out of memory");
    if (run.end != Run::End::exited)
      output.insert(0, "The compiler was stopped: " + cause_text(cause_of(run)) + ".\n");
    return {false, {}, output};
  }
  return {true, draft, output};
}

}  // namespace puyo
