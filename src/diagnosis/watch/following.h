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
  std::function<std::vector<int>(const std::vector<Site>&)> lines_of;
  std::string file;
  std::vector<std::string> code;  // its lines, without comments
  std::uint64_t ample_visits = 1'000'000;
};

// Holds a program's own board against the rules.
class Follower {
 public:
  explicit Follower(Watched watched) : watched_(std::move(watched)) {}

  // Adds what it sees to a failure. It adds nothing if the watched program does something else.
  void explain(Counterexample& found);

 private:
  void learn();
  void follow(const WatchLog& log, Counterexample& found, std::vector<int>& lines);
  WatchLog run_following(const Board& board, std::uint64_t budget) const;
  WatchLog run_until_it_repeats(const Board& board, std::uint64_t budget) const;
  std::vector<StepStates> steps_of(const WatchLog& log, const StepStructure& structure) const;
  bool erases_stale_cells(const Board& before, const StepStructure& structure);
  void look_up_lines(std::span<const WatchLog> logs);
  std::vector<int> lines_of(const std::vector<Site>& sites) const;
  bool says(int line, std::initializer_list<std::string_view> words) const;
  std::vector<int> statements_at(const std::vector<Site>& sites) const;
  std::optional<Loop> loop_of(const WatchLog& log) const;
  std::vector<int> searching_lines() const;
  std::vector<int> counting_lines(const WatchLog& failing) const;

  Watched watched_;
  bool has_learnt_ = false;
  std::vector<WatchLog> finding_runs_, practice_runs_;
  std::optional<StepStructure> structure_;
  std::map<Site, int> lines_;
  std::uint64_t visits_a_step_ = 5000;  // the most that a run which ended has made
};

// Adds these lines to its places, up to five in all.
void add_places(const std::string& file, const std::vector<int>& lines, Counterexample& found);

}  // namespace puyo
