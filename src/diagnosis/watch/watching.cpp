#include "diagnosis/watch/watching.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "base/text/wording.h"
#include "diagnosis/watch/sanitizers.h"
#include "programs/languages/source_text.h"
#include "programs/running/warm_runner.h"

namespace puyo {
namespace {

class WatchedRunner {
 public:
  WatchedRunner(Program program, const Watcher& watcher)
      : program_(std::move(program)),
        seconds_(watcher.seconds),
        child_(in_folder(watcher.policy, folder_.path())) {}

  WatchLog run(const Board& board, const std::vector<Address>& addresses, std::uint64_t budget) {
    constexpr std::size_t kLongestLog = 16 << 20;
    constexpr int kWatcherMegabytes = 512;     // beside the program's, which may never be freed
    constexpr int kMostMegabytesWritten = 64;  // debug output must not end the run
    const auto lock = program_.machine_lock->shared();
    const Limits limits{.seconds = seconds_,
                        .megabytes = program_.limits.megabytes + kWatcherMegabytes,
                        .output_bytes = kMostMegabytesWritten << 20,
                        .seconds_asleep = program_.starts_slowly ? seconds_ : seconds_ / 3,
                        .file_megabytes = kMostMegabytesWritten};
    write_file(folder_.path() / "puyocheck-plan",
               fmt::format("{} {}", budget, fmt::join(addresses, " ")));
    const Run run = child_.run(warm_request({&board, 1}, seconds_), limits);
    const Path file = folder_.path() / "puyocheck-log";
    std::error_code missing;
    WatchLog log = parse_watch_log(
        is_regular_file(symlink_status(file, missing)) ? read_file(file, kLongestLog) : "");
    folder_.clear();
    log.board = board;
    log.outcome = warm_outcomes(run, 1, limits, program_.reading)[0];
    // A hang that the watcher cannot stop is likely on the next board too.
    if (log.outcome.kind == Outcome::Kind::time_limit && log.loop.empty()) seconds_ /= 2;
    return log;
  }

 private:
  Program program_;
  double seconds_;
  ScratchFolder folder_;
  Child child_;
};

}  // namespace

std::optional<Watched> under_watcher(Builder& builder, const Prepared& prepared) {
  const Language& language = builder.toolchain(prepared.attempt.language).language;
  WatcherBuild* const build = watcher_build_for(language);
  const std::optional<Watcher> watcher = build == nullptr ? std::nullopt : build(builder, prepared);
  if (!watcher) return std::nullopt;
  std::map<std::string, Words> code;
  for (const auto& [name, text] : own_files(prepared.attempt, ""))
    code[name] = split(scan_source(text, language).code, '\n');
  const auto runner = std::make_shared<WatchedRunner>(prepared.built(), *watcher);
  return Watched{std::bind_front(&WatchedRunner::run, runner),
                 {watcher->lines_of, code},
                 watcher->ample_visits,
                 prepared.built().colours};
}

void Watching::watch(std::vector<Counterexample>& findings) {
  const bool has_sanitizers =
      builder_.toolchain(prepared_.attempt.language).language.family->compiler == Compiler::gcc;
  for (Counterexample& found : findings) {
    const Outcome& outcome = found.outcome;
    if (outcome.kind == Outcome::Kind::memory_error) {
      add_place(stopped_at({outcome.cause.file, outcome.cause.line}), found.places);
    } else if (has_sanitizers && outcome.cause.kind == Cause::Kind::signal) {
      const Cause cause = cause_of_crash(builder_, prepared_.attempt, found);
      if (cause.line == 0) continue;
      found.observation = {Observation::Kind::crashes, cause.line, 0, cause.words};
      found.file = cause.file;
      add_place(stopped_at({cause.file, cause.line}), found.places);
    } else if (prepared_.built().interface != Interface::variant) {
      follow(found);
    }
  }
}

void Watching::follow(Counterexample& found) {
  if (!std::exchange(has_tried_, true)) {
    if (auto watched = under_watcher(builder_, prepared_)) follower_.emplace(std::move(*watched));
  }
  if (follower_) return follower_->explain(found);
  const Language& language = builder_.toolchain(prepared_.attempt.language).language;
  found.unwatched = watcher_build_for(language) == nullptr ? Unwatched::language : Unwatched::build;
}

std::vector<WrongPart> Watching::wrong_parts(std::span<const Counterexample> failures) {
  constexpr std::size_t kMoreBoards = 16;  // each is a run, and may show another part
  if (!follower_) return {};
  const std::size_t count = std::min(kMoreBoards, failures.size());
  for (std::size_t index = 0; index < count; ++index) {
    Counterexample found = failures[index * failures.size() / count];
    if (found.outcome.kind == Outcome::Kind::answer) follower_->explain(found);
  }
  return follower_->wrong_parts();
}

}  // namespace puyo
