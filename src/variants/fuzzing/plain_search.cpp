#include "variants/fuzzing/plain_search.h"

#include <algorithm>

#include "search/generate/profiles.h"
#include "variants/fuzzing/harness/fuzz_status.h"
#include "variants/fuzzing/suspects.h"

namespace puyo {
namespace {

// Three quarters of the time. Shorter turns would spend more of it on pausing the fuzzer.
constexpr double kSecondsOfATurn = 0.6;
constexpr double kSecondsBetweenTurns = 0.2;
constexpr std::uint64_t kBoardsBeforeTurns = 20'000;  // or a short --runs would be spent here
// The sizes of batches differ by up to this, which leaves each remainder in a vector of 64 lanes.
constexpr int kMostLanes = 64;

}  // namespace

PlainSearch::PlainSearch(Campaign& campaign, std::size_t worker)
    : campaign_(campaign),
      random_(campaign.budget().seed, ~worker),
      explorer_({}, campaign.colours()) {
  if (campaign.program().interface == Interface::variant)
    variant_ =
        std::make_unique<KeptVariant>(campaign.program(), KeptVariant::Calls::some_first_steps);
}

bool PlainSearch::is_due() {
  if (campaign_.boards_tried() < kBoardsBeforeTurns) return false;
  if (!due_at_) due_at_ = campaign_.seconds() + kSecondsBetweenTurns;
  return variant_ && campaign_.seconds() >= *due_at_;
}

// Most are random, and so wholly new. The others have the long chains that those lack.
std::vector<Board> PlainSearch::next_batch() {
  const Profile& profile =
      *std::ranges::find(all_profiles(), random_.one_in(4) ? "full" : "random", &Profile::name);
  const Recipe recipe{
      campaign_.colours().is_all() ? std::nullopt : std::optional(campaign_.colours()), {}, {}};
  // A larger batch would be cut up when a failure in it is confirmed or replayed.
  std::vector<Board> boards(FuzzStatus::kLargestBatch - random_.below(kMostLanes));
  for (Board& board : boards)
    board = !random_.one_in(3) ? generate(profile, recipe, 0, random_.next())
                               : explorer_.spread(random_);
  if (random_.one_in(4)) boards[0] = explorer_.propose(random_);
  return boards;
}

void PlainSearch::take_turn() {
  const double end = campaign_.seconds() + kSecondsOfATurn;
  while (variant_ && campaign_.seconds() < end) {
    const std::vector<Board> boards = next_batch();
    if (!passes_batch(*variant_, boards, campaign_.findings())) {
      variant_.reset();  // either the search is about to end, or a kept process misleads us
    } else if (!campaign_.goes_on_after_plain(boards.size())) {
      break;
    }
  }
  due_at_.reset();
}

}  // namespace puyo
