#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "diagnosis/watch/step_structure.h"
#include "results/counterexample.h"

namespace puyo {

// A program under its watcher.
struct Watched {
  // Follows these addresses or, with none, lists them all. It is stopped after `budget` visits.
  std::function<WatchLog(const Board&, const std::vector<Address>&, std::uint64_t budget)> run;
  SiteLines lines_of;
  std::map<std::string, std::vector<std::string>> code;  // each file's lines, without comments
  std::uint64_t ample_visits = 1'000'000;
};

// Holds a program's own board against the rules.
class Follower {
 public:
  explicit Follower(Watched watched) : watched_(std::move(watched)) {}

  // Adds what it sees to a failure. It adds nothing if the watched program does something else.
  void explain(Counterexample& found);

 private:
  struct Followed {
    Lines lines;  // the likeliest first
    SourcePlace writer;
    std::vector<StepStates> steps;
  };

  void learn();
  void explain_crash(Counterexample& found);
  Followed follow(const WatchLog& log, Counterexample& found);
  WatchLog run_following(const Board& board, std::uint64_t budget) const;
  WatchLog run_until_it_repeats(const Board& board, std::uint64_t budget) const;
  std::vector<StepStates> steps_of(const WatchLog& log, const StepStructure& structure) const;
  bool erases_stale_cells(const Board& before, const StepStructure& structure);
  void look_up_lines(std::span<const WatchLog> logs);
  Lines lines_of(const std::vector<Site>& sites) const;
  std::string_view text_of(const SourcePlace& line) const;
  bool says(const SourcePlace& line, std::initializer_list<std::string_view> words) const;
  Lines statements_at(const std::vector<Site>& sites) const;
  Lines loop_of(const WatchLog& log) const;
  Lines searching_lines() const;
  Lines counting_lines(const WatchLog& failing) const;

  Watched watched_;
  bool has_learnt_ = false;
  std::vector<WatchLog> finding_runs_, practice_runs_;
  std::optional<StepStructure> structure_;
  std::map<Site, SourcePlace> lines_;
  std::uint64_t visits_a_step_ = 5000;  // the most that a run which ended has made
};

}  // namespace puyo
