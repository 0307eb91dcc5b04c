#include "search/faults/diagnosis.h"

#include "base/text/ascii.h"
#include "base/text/hash.h"
#include "engine/solvers/bfs.h"
#include "search/generate/traits.h"
#include "search/shrink/failure.h"
#include "support/runners.h"

namespace puyo {
namespace {

Diagnosis diagnosis_of(const Behaviour& behaviour,
                       const std::function<void(Counterexample&)>& watch = {}) {
  Evidence evidence;
  for (const Board& start : generated("mixed", 300)) {
    if (const auto failure = judge_outcome(start, behaviour(start))) {
      evidence.failed.push_back(*failure);
    } else {
      evidence.passed.push_back(start);
    }
  }
  Counterexample found = evidence.failed.at(0);
  if (watch) watch(found);
  return diagnose(evidence, {&found, 1}, one_at_a_time(behaviour))
      .value_or(Diagnosis{"nothing", ""});
}

template <class Predicate>
std::string diagnosis_if_wrong_when(const Predicate& is_wrong) {
  return diagnosis_of(
             [&](const Board& start) { return is_wrong(start) ? saying(99) : right(start); })
      .id;
}

// As if it had been watched taking this fault's steps.
auto watched_as(std::string_view fault) {
  return [=](Counterexample& found) {
    const Trace trace = faulty_solver(fault).trace(found.board);
    found.watched = true;
    found.wrong_step = find_wrong_step(found.rules, trace);
    for (int step = 1; step <= trace.chains(); ++step)
      found.moments.push_back({step, WrongStep::Phase::falling, trace.before(step)});
  };
}

TEST(Diagnosis, TheWatchedStepsTellFaultsWithTheSameAnswersApart) {
  for (const char* fault : {"never-falls", "stops-after-one-step"})
    EXPECT_EQ(diagnosis_of(with_fault(fault), watched_as(fault)).id, fault);
}

TEST(Diagnosis, AFaultThatDiffersOnOneBoardIsNotNamed) {
  const Board odd = generated("mixed", 300).back();
  const Behaviour nearly = [&](const Board& start) {
    return start == odd ? saying(99) : with_fault("closes-one-gap")(start);
  };
  EXPECT_NE(diagnosis_of(nearly, watched_as("closes-one-gap")).id, "closes-one-gap");
}

TEST(Diagnosis, ATraitThatOnlyTheSuiteBearsOutIsDropped) {
  const std::vector<Board> suite = generated("mixed", 300);
  const auto is_wrong = [&](const Board& start) {
    return measure_traits(start)[kGroupsInAStep] >= 2 ||
           std::count(suite.begin(), suite.end(), start) == 0;
  };
  EXPECT_EQ(diagnosis_if_wrong_when(is_wrong), "nothing");
}

TEST(Diagnosis, NamesTheTraitThatTheFailuresShare) {
  const auto has_two_groups = [](const Board& start) {
    return measure_traits(start)[kGroupsInAStep] >= 2;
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
