#include "search/faults/shared_trait.h"

#include <algorithm>
#include <set>

#include "search/generate/edits.h"
#include "search/generate/mutate.h"
#include "search/generate/traits.h"
#include "search/shrink/failure.h"

namespace puyo {
namespace {

struct Claim {
  std::size_t trait;
  int least;

  bool holds_on(const Board& board) const { return measure_traits(board)[trait] >= least; }
};

std::optional<Claim> best_claim(const Evidence& evidence) {
  // Strict, since the best of many traits and thresholds is picked after the fact.
  constexpr double kByChance = 1e-9;
  Measures least;
  least.fill(kCells);
  for (const Counterexample& failure : evidence.failed) {
    const Measures measures = measure_traits(failure.board);
    for (int trait = 0; trait < kTraitCount; ++trait)
      least[trait] = std::min(least[trait], measures[trait]);
  }
  std::array<std::size_t, kTraitCount> passed_without{};
  for (const Board& board : evidence.passed) {
    const Measures measures = measure_traits(board);
    for (int trait = 0; trait < kTraitCount; ++trait) {
      const bool notable = least[trait] >= kTraits[trait].least_notable;
      passed_without[trait] += notable && measures[trait] < least[trait] ? 1 : 0;
    }
  }
  const std::size_t best =
      std::max_element(passed_without.begin(), passed_without.end()) - passed_without.begin();
  const std::size_t without = passed_without[best];
  // Fisher's exact test: failures drawn blindly from all the boards would all have the trait.
  double chance = 1;
  for (std::size_t drawn = 1; drawn <= evidence.failed.size(); ++drawn) {
    chance *= static_cast<double>(evidence.passed.size() - without + drawn) /
              static_cast<double>(evidence.passed.size() + drawn);
  }
  if (2 * without < evidence.passed.size() || chance > kByChance) return std::nullopt;
  return Claim{best, least[best]};
}

// Boards that are as like the failing ones as they can be without the trait.
std::vector<Board> boards_against(const Claim& claim, const std::vector<Counterexample>& failed,
                                  const ColourSet& colours) {
  // More boards refute more false claims, but the candidate has to run on each.
  constexpr std::size_t kWanted = 400;
  constexpr std::size_t kMostTurns = 5 * kWanted;  // some traits are hard to lose
  constexpr int kMostChanges = 8;  // after more, a board is no longer like the failing one
  Random random(claim.trait, claim.least);
  std::set<Board> seen;
  std::vector<Board> boards;
  for (std::size_t turn = 0; turn < kMostTurns && boards.size() < kWanted; ++turn) {
    // The last is the smallest, so the nearest to the edge of the failure.
    Board board = (turn % 3 == 0 ? failed.back() : failed[turn % failed.size()]).board;
    for (int changes = 0; changes < kMostChanges && claim.holds_on(board); ++changes) {
      Board cut = board;
      cut[random.below(kCells)] = Cell::empty;
      board = random.one_in(3) ? settled(cut) : mutate(board, random, colours);
    }
    if (!claim.holds_on(board) && seen.insert(board).second) boards.push_back(board);
  }
  return boards;
}

}  // namespace

std::optional<Diagnosis> shared_trait(Evidence evidence, std::span<const Counterexample> findings,
                                      const Candidate& candidate, const ColourSet& colours) {
  constexpr int kRounds = 4;                   // a refuted claim gives way to a weaker one
  constexpr std::size_t kFewestToRefute = 50;  // a claim that survives fewer is untested
  evidence.failed.insert(evidence.failed.end(), findings.rbegin(), findings.rend());
  for (int round = 0; round < kRounds; ++round) {
    const std::optional<Claim> claim = best_claim(evidence);
    if (!claim) break;
    std::optional<Counterexample> refutation;
    const std::vector<Board> boards = boards_against(*claim, evidence.failed, colours);
    if (boards.size() < kFewestToRefute) break;
    for (const Board& board : boards) {
      refutation = first_failure(candidate, {&board, 1});
      if (refutation) break;
    }
    if (!refutation) {
      return Diagnosis{.id = "only-when-" + std::string(kTraits[claim->trait].name),
                       .text = "",
                       .least = claim->least};
    }
    evidence.failed.push_back(*refutation);
  }
  return std::nullopt;
}

}  // namespace puyo
