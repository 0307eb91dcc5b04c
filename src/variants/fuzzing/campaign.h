#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "variants/fuzzing/findings.h"
#include "variants/fuzzing/fuzzer_build.h"

namespace puyo {

struct FuzzBudget {
  std::optional<double> seconds;
  std::optional<std::uint64_t> boards;
  std::uint64_t seed = 1;
};

// Called on any thread. The share is negative if it is not known.
using FuzzProgress = std::function<void(const std::string& text, double share)>;

// What the workers of one search share. Safe on any thread.
class Campaign {
 public:
  Campaign(const FuzzBudget& budget, const Program& program, Words words, Findings& findings,
           FuzzProgress progress)
      : budget_(budget),
        program_(program),
        words_(std::move(words)),
        findings_(findings),
        progress_(std::move(progress)) {}

  const FuzzBudget& budget() const { return budget_; }
  const Program& program() const { return program_; }
  const ColourSet& colours() const { return program_.colours; }
  const Words& words() const { return words_; }  // of cell letters, from the source
  Findings& findings() { return findings_; }
  std::uint64_t boards_tried() const { return boards_; }
  std::uint64_t plain_boards() const { return plain_boards_; }  // of those, by a PlainSearch
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

  // Counts boards, and says whether to go on. After the first failure, a short while is left for
  // finding others.
  bool goes_on(std::uint64_t more_boards, const std::string& detail);
  bool goes_on_after_plain(std::uint64_t more_boards);

  // Runs one worker a job. Ctrl-C ends them, and leaves the caller to keep what they found.
  void run_workers(const std::function<void(std::size_t worker)>& work);

 private:
  using Clock = std::chrono::steady_clock;

  double share_done() const;
  bool goes_on() const;

  FuzzBudget budget_;
  const Program& program_;
  Words words_;
  Findings& findings_;
  FuzzProgress progress_;
  Clock::time_point start_ = Clock::now();
  std::atomic<std::uint64_t> boards_ = 0;
  std::atomic<std::uint64_t> plain_boards_ = 0;
  std::atomic<double> first_failure_at_ = 0;
  std::atomic<bool> is_abandoned_ = false;
};

struct SearchResult {
  std::vector<Board> corpus;  // that the search found of interest
  std::string reach;          // "reached 80 of 92 edges"
  std::string problem = {};   // why it gave up, if it did
  // Between them, they reach every edge that was reached.
  std::vector<Board> with_new_coverage = {};
};

// libFuzzer processes, one a job, that share a corpus.
SearchResult search_with_coverage(Campaign& campaign, const Fuzzer& fuzzer,
                                  const std::vector<Board>& seeds);

// Through the fastest runner, towards traits not yet seen.
SearchResult search_by_traits(Campaign& campaign, const Runners& runners,
                              const std::vector<Board>& seeds);

}  // namespace puyo
