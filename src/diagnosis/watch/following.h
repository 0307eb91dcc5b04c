#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "diagnosis/watch/step_reading.h"
#include "results/counterexample.h"

namespace puyo {

// A program under its watcher.
struct Watched {
  // Follows these addresses or, with none, lists them all. It is stopped after `budget` visits.
  std::function<WatchLog(const Board&, const std::vector<Address>&, std::uint64_t budget)> run;
  WatchedSource source;
  std::uint64_t ample_visits = 0;
  ColourSet colours = {};  // of the boards that it may be given
};

// A part of the program's work that was seen to go wrong.
struct WrongPart {
  std::string_view name;  // after "part-", the id of its message
  Lines lines;            // at which it was seen at work; none for the loop over the steps
  SourcePlace step_marker;
};

// Holds a program's own board against the rules.
class Follower {
 public:
  explicit Follower(Watched watched) : watched_(std::move(watched)) {}

  // Adds what it sees to a failure. Or it says why it sees nothing.
  void explain(Counterexample& found);

  // On all the boards so far, each once.
  const std::vector<WrongPart>& wrong_parts() const { return wrong_parts_; }

 private:
  struct Followed {
    SourcePlace writer;
    std::vector<StepStates> steps;
  };

  void learn();
  void explain_crash(Counterexample& found);
  void add_loop(const WatchLog& log, Counterexample& found) const;
  void blame(std::string_view part, const Lines& lines);
  void blame_parts(const StepReading& wrong, const StepStates& states);
  Followed follow(const WatchLog& log, Counterexample& found);
  WatchLog run_following(const Board& board, std::uint64_t budget) const;
  WatchLog run_until_it_repeats(const Board& board, std::uint64_t budget) const;
  std::vector<StepStates> steps_of(const WatchLog& log, const StepStructure& structure) const;
  bool erases_stale_cells(const Board& before, const StepStructure& structure);
  Lines searching_lines() const;
  Lines counting_lines(const WatchLog& failing) const;

  Watched watched_;
  bool has_learnt_ = false;
  Unwatched obstacle_ = Unwatched::no_end;  // that learning met, if there is no structure
  bool has_seen_a_fall_ = false;
  std::vector<WrongPart> wrong_parts_;
  std::vector<WatchLog> finding_runs_, practice_runs_;
  std::optional<StepStructure> structure_;
  // The most that it has made on a board where nothing pops, or a guess if that is less.
  std::uint64_t visits_a_step_ = 5000;
};

}  // namespace puyo
