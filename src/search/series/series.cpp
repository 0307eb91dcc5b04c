#include "search/series/series.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/text/errors.h"
#include "base/text/hash.h"
#include "search/generate/edits.h"

namespace puyo {
namespace {

constexpr std::uint64_t kRemembered = 1'000'000;  // hashes, which bounds the memory

}  // namespace

std::string_view default_profile(const Recipe& recipe) {
  return recipe.chains || recipe.leftovers != Leftovers::either ? "chains" : "random";
}

void require_possible(const GenerationPlan& plan, std::string_view prefix) {
  const Recipe& recipe = plan.recipe;
  const std::string profile = "the profile '" + std::string(plan.profile.name) + "'";
  for (const auto& [option, is_given] :
       {std::pair("height", recipe.height.has_value()),
        std::pair("chains", recipe.chains.has_value()),
        std::pair("leftovers", recipe.leftovers != Leftovers::either)}) {
    if (is_given && std::ranges::count(plan.profile.takes, option) == 0)
      throw InputError(std::string(prefix) + option + " does not go with " + profile);
  }
  const int colours = recipe.colours.value_or(ColourSet{}).size();
  if (colours < plan.profile.fewest_colours) {
    throw InputError(profile + " needs at least " + std::to_string(plan.profile.fewest_colours) +
                     " colours");
  }
  if (recipe.chains == kMaxChains && recipe.leftovers == Leftovers::some)
    throw InputError("18 steps use all 72 cells, so no puyo can be left over");
  if (recipe.chains > most_chains(colours)) {
    throw InputError("in so few colours, " + std::string(prefix) + "chains can be at most " +
                     std::to_string(most_chains(colours)) +
                     (colours == 1 ? "" : "; longer chains exist, but take too long to find"));
  }
  if (recipe.chains == 0 && recipe.leftovers == Leftovers::none && plan.count > 1) {
    throw InputError("only the empty board has 0 steps and no puyo left over, so " +
                     std::string(prefix) + "count must be 1");
  }
}

Series::Series(GenerationPlan plan) : plan_(std::move(plan)) {}

Series::Round Series::next_round() {
  constexpr std::uint64_t kMostRepeats = 10'000;  // in a row; then we take it that none is left
  const std::uint64_t first = next_;
  // That shows only between rounds, so a round with repeats must not be as long as any count.
  const std::uint64_t longest = plan_.recipe.chains ? kRemembered : plan_.count;
  if (repeats_ < kMostRepeats) next_ += std::min(plan_.count - size_, longest);
  return {first, next_};
}

Series::Made Series::make(std::uint64_t index) const {
  const Board board = generate(plan_.profile, plan_.recipe, plan_.seed, index);
  return {board, plan_.recipe.chains ? stable_hash(canonical(board).letters()) : 0};
}

bool Series::offer(std::uint64_t hash) {
  if (plan_.recipe.chains) {
    repeats_ = seen_.contains(hash) ? repeats_ + 1 : 0;
    if (seen_.size() < kRemembered) seen_.insert(hash);
  }
  if (repeats_ > 0) return false;
  ++size_;
  return true;
}

}  // namespace puyo
