#include <utility>

#include "base/jobs/jobs.h"
#include "base/text/wording.h"
#include "search/generate/explorer.h"
#include "search/shrink/failure.h"
#include "variants/fuzzing/campaign.h"

namespace puyo {

namespace {

int batch_size(const Entrant& entrant, bool is_screened, Random& random) {
  constexpr int kScreenedAtOnce = 64;
  if (entrant.takes_batches) return random.between(1, random.one_in(2) ? 300 : 40);
  return is_screened ? kScreenedAtOnce : 1;
}

// Cuts the batch where the screen stopped. Gives the board that failed there, if one did.
std::span<const Board> first_suspect(const Entrant& entrant, std::vector<Board>& batch) {
  const std::vector<Outcome> outcomes = entrant.screen(batch, entrant.screen_timeout());
  std::size_t passed = 0;
  while (passed < outcomes.size() && !judge_outcome(batch[passed], outcomes[passed])) ++passed;
  batch.resize(std::min(passed + 1, outcomes.size()));
  return std::span(batch).subspan(passed);
}

}  // namespace

SearchResult search_by_traits(Campaign& campaign, const Entrant& entrant,
                              const std::vector<Board>& seeds) {
  Explorer everyones(campaign.words());
  for (const Board& board : seeds) everyones.observe(board);
  std::vector<Explorer> explorers(current_jobs(), everyones);

  campaign.run_workers([&](std::size_t worker) {
    Random random(campaign.budget().seed, worker);
    Explorer& explorer = explorers[worker];
    // Each time that a suspicion is not borne out, the next slower way takes over.
    bool is_screened = entrant.screen != nullptr;
    Candidate candidate = entrant.fastest();
    std::vector<Board> batch;
    while (campaign.goes_on(batch.size(),
                            counted(explorer.measures_seen(), "trait value") + ", no coverage")) {
      batch.resize(batch_size(entrant, is_screened, random));
      for (Board& board : batch)
        board = random.one_in(2) ? explorer.propose(random) : explorer.recall(random);
      const std::span<const Board> suspects =
          is_screened ? first_suspect(entrant, batch)
                      : std::span<const Board>(batch).first(
                            first_failure(candidate, batch) ? batch.size() : 0);
      if (!suspects.empty() && !campaign.findings().confirm_failure(suspects) &&
          !std::exchange(is_screened, false))
        candidate = entrant.fresh();
    }
  });
  for (const Explorer& explorer : explorers) {
    for (const Board& board : explorer.kept_boards()) everyones.observe(board);
  }
  return {everyones.kept_boards(),
          "saw " + counted(everyones.measures_seen(), "value") + " of the boards' traits", ""};
}

}  // namespace puyo
