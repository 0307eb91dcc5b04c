#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "programs/running/variant.h"
#include "search/generate/explorer.h"
#include "variants/fuzzing/campaign.h"

namespace puyo {

// Gives a variant's own build, with no coverage and no sanitizers, as many boards as it can take.
// Each worker of another search has one, and takes turns with it.
class PlainSearch {
 public:
  PlainSearch(Campaign& campaign, std::size_t worker);

  // Once the other search has had its share of the time. Never for a whole program.
  bool is_due();
  void take_turn();

 private:
  std::vector<Board> next_batch();

  Campaign& campaign_;
  Random random_;
  Explorer explorer_;
  std::unique_ptr<KeptVariant> variant_;  // until it raises a suspicion
  std::optional<double> due_at_;
};

}  // namespace puyo
