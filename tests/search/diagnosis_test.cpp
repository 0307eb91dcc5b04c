#include "search/faults/diagnosis.h"

#include "base/text/hash.h"
#include "engine/solvers/bfs.h"
#include "search/generate/traits.h"
#include "search/shrink/failure.h"
#include "support/boards.h"

namespace puyo {
namespace {

template <class Predicate>
std::string diagnosis_if_wrong_when(const Predicate& is_wrong) {
  Evidence evidence;
  for (const Board& start : generated("mixed", 300)) {
    Outcome outcome;
    outcome.answer = is_wrong(start) ? 99 : bfs::chains(start);
    if (const auto failure = judge_outcome(start, outcome)) {
      evidence.failed.push_back(*failure);
    } else {
      evidence.passed.push_back(start);
    }
  }
  return diagnose(evidence).value_or(Diagnosis{"nothing", ""}).id;
}

TEST(Diagnosis, NamesTheTraitThatTheFailuresShare) {
  const auto has_two_groups = [](const Board& start) {
    return measure_traits(bfs::trace(start))[kGroupsInAStep] >= 2;
  };
  EXPECT_EQ(diagnosis_if_wrong_when(has_two_groups), "only-when-groups-in-a-step");
}

TEST(Diagnosis, SaysNothingOfFailuresThatShareNothing) {
  for (const std::uint64_t rarity : {3, 10, 50}) {
    const auto by_chance = [&](const Board& start) {
      return (stable_hash(start.letters()) >> 20) % rarity == 0;
    };
    EXPECT_EQ(diagnosis_if_wrong_when(by_chance), "nothing") << rarity;
  }
}

}  // namespace
}  // namespace puyo
