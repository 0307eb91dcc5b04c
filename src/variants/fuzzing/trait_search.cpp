#include <algorithm>

#include "base/jobs/jobs.h"
#include "base/text/wording.h"
#include "search/generate/explorer.h"
#include "variants/fuzzing/campaign.h"
#include "variants/fuzzing/harness/fuzz_status.h"
#include "variants/fuzzing/plain_search.h"

namespace puyo {
namespace {

std::size_t batch_size(const Runners& runners, const Runner& runner, Random& random) {
  if (runners.interface == Interface::variant)
    return random.between(1,
                          random.one_in(2) ? FuzzStatus::kLargestBatch : FuzzStatus::kSmallBatch);
  return runner.batch_size(SIZE_MAX, SIZE_MAX);
}

Board next_board(Explorer& explorer, Random& random) {
  if (random.one_in(3)) return explorer.spread(random);
  return random.one_in(2) ? explorer.propose(random) : explorer.recall(random);
}

// A variant may fail a board only in its batch.
std::span<const Board> suspects_in(const BoardRun& run, const Runners& runners) {
  if (run.failures.empty()) return {};
  if (runners.interface == Interface::variant) return run.first_failing_batch;
  return {&run.first_failure()->board, 1};
}

}  // namespace

SearchResult search_by_traits(Campaign& campaign, const Runners& runners,
                              const std::vector<Board>& seeds) {
  Explorer everyones(campaign.words(), campaign.colours());
  for (const Board& board : seeds) everyones.observe(board);
  std::vector<Explorer> explorers(current_jobs(), everyones);

  campaign.run_workers([&](std::size_t worker) {
    Random random(campaign.budget().seed, worker);
    Explorer& explorer = explorers[worker];
    PlainSearch plain(campaign, worker);
    // Each time that a suspicion is not borne out, the next slower runner takes over.
    std::size_t level = 0;
    for (std::size_t tried = 0; campaign.goes_on(
             tried, counted(explorer.measures_seen(), "trait value") + ", no coverage");) {
      if (plain.is_due()) plain.take_turn();
      Runner runner = runners.all[level];
      std::vector<Board> batch(batch_size(runners, runner, random));
      for (Board& board : batch) board = next_board(explorer, random);
      runner.batch_size = Runner::all_boards;
      const BoardRun run = run_boards(runner, runners.budget.limit, batch, {.failures = 1});
      tried = run.tried();
      const std::span<const Board> suspects = suspects_in(run, runners);
      if (!suspects.empty() && !campaign.findings().confirm_failure(suspects))
        level = std::min(level + 1, runners.all.size() - 1);
    }
  });
  for (const Explorer& explorer : explorers) {
    for (const Board& board : explorer.kept_boards()) everyones.observe(board);
  }
  return {everyones.kept_boards(),
          "saw " + counted(everyones.measures_seen(), "value") + " of the boards' traits"};
}

}  // namespace puyo
