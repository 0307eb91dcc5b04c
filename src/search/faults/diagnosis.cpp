#include "search/faults/diagnosis.h"

#include <algorithm>

#include "base/text/wording.h"
#include "engine/solvers/bfs.h"
#include "search/faults/fault.h"
#include "search/generate/traits.h"

namespace puyo {
namespace {

bool behaves_like(const Fault& fault, const Evidence& evidence) {
  const auto fails_alike = [&](const Counterexample& failure) {
    const Outcome theirs = play_fault(fault, failure.board);
    const Outcome& ours = failure.outcome;
    if (theirs.kind != ours.kind) return false;
    const bool ends_alike =
        !ours.trace || !theirs.trace || theirs.trace->final_board() == ours.trace->final_board();
    return theirs.kind != Outcome::Kind::answer || (theirs.answer == ours.answer && ends_alike);
  };
  const auto passes = [&](const Board& board) {
    const Outcome theirs = play_fault(fault, board);
    return theirs.kind == Outcome::Kind::answer && theirs.answer == bfs::chains(board);
  };
  return std::all_of(evidence.failed.begin(), evidence.failed.end(), fails_alike) &&
         std::all_of(evidence.passed.begin(), evidence.passed.end(), passes);
}

std::optional<Diagnosis> known_fault(const Evidence& evidence) {
  constexpr std::size_t kFewestBoards = 20;
  constexpr std::size_t kMostAlike = 3;
  const std::size_t boards = evidence.passed.size() + evidence.failed.size();
  if (boards < kFewestBoards) return std::nullopt;
  std::vector<Fault> alike;
  for (const Fault& fault : all_faults()) {
    if (behaves_like(fault, evidence)) alike.push_back(fault);
  }
  if (alike.empty() || alike.size() > kMostAlike) return std::nullopt;
  std::string text =
      "On all " + counted(boards, "board") + " compared, it behaves like the known fault ";
  for (const Fault& fault : alike) {
    if (&fault != alike.data()) text += " It equally behaves like ";
    text.append(fault.name).append(": ").append(fault.advice);
  }
  return Diagnosis{std::string(alike[0].name), text};
}

std::optional<Diagnosis> shared_trait(const Evidence& evidence) {
  // Strict, since the best of many traits and thresholds is picked after the fact.
  constexpr double kByChance = 1e-9;
  Measures least;
  least.fill(kCells);
  for (const Counterexample& failure : evidence.failed) {
    const Measures measures = measure_traits(bfs::trace(failure.board));
    for (int trait = 0; trait < kTraitCount; ++trait)
      least[trait] = std::min(least[trait], measures[trait]);
  }
  std::array<std::size_t, kTraitCount> passed_without{};
  for (const Board& board : evidence.passed) {
    const Measures measures = measure_traits(bfs::trace(board));
    for (int trait = 0; trait < kTraitCount; ++trait) {
      const bool notable = least[trait] >= kTraits[trait].least_notable;
      passed_without[trait] += notable && measures[trait] < least[trait] ? 1 : 0;
    }
  }
  const auto best =
      std::max_element(passed_without.begin(), passed_without.end()) - passed_without.begin();
  const std::size_t without = passed_without[best];
  // Fisher's exact test: failures drawn blindly from all the boards would all have the trait.
  double chance = 1;
  for (std::size_t drawn = 1; drawn <= evidence.failed.size(); ++drawn) {
    chance *= static_cast<double>(evidence.passed.size() - without + drawn) /
              static_cast<double>(evidence.passed.size() + drawn);
  }
  if (2 * without < evidence.passed.size() || chance > kByChance) return std::nullopt;
  return Diagnosis{"only-when-" + std::string(kTraits[best].name),
                   "It fails only when " + trait_phrase(kTraits[best], least[best]) +
                       ": that is so on all " + counted(evidence.failed.size(), "failing board") +
                       ", and it passed all " + counted(without, "board") + " on which it is not."};
}

}  // namespace

std::optional<Diagnosis> diagnose(const Evidence& evidence) {
  if (evidence.failed.empty()) return std::nullopt;
  const std::optional<Diagnosis> fault = known_fault(evidence);
  return fault ? fault : shared_trait(evidence);
}

void play_diagnosed_fault(SubmissionResult& result) {
  for (const Fault& fault : all_faults()) {
    if (result.counterexample && result.diagnosis && result.diagnosis->id == fault.name)
      result.diagnosis->fault_outcome = play_fault(fault, result.counterexample->board);
  }
}

}  // namespace puyo
