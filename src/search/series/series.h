// Which boards `gen` gives, and in what order. The Python module shares this, so it needs no
// library.
#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_set>

#include "search/generate/profiles.h"

namespace puyo {

struct GenerationPlan {
  Profile profile;
  Recipe recipe;
  std::uint64_t seed = 1;
  std::uint64_t count = 1;
};

inline constexpr std::uint64_t kMostGenerated = 1'000'000'000'000;

std::string_view default_profile(const Recipe& recipe);

// Throws InputError if there are no such boards, or the profile would ignore part of the recipe.
// The message puts `prefix` before the name of an option.
void require_possible(const GenerationPlan& plan, std::string_view prefix);

// The boards of a plan's seed in order. For an exact number of steps, it leaves out the mirror
// images and recolourings of the first million.
class Series {
 public:
  explicit Series(GenerationPlan plan);

  // The indices of the boards to make and offer next. Each round makes up for the repeats of the
  // one before. It is empty once there are enough boards, or no different one seems to be left.
  struct Round {
    std::uint64_t first, end;
  };
  Round next_round();

  struct Made {
    Board board;
    std::uint64_t hash;
  };
  Made make(std::uint64_t index) const;  // on any thread

  // Says whether the board of this hash belongs to the series. Offer them in order.
  bool offer(std::uint64_t hash);
  std::uint64_t size() const { return size_; }

 private:
  GenerationPlan plan_;
  std::unordered_set<std::uint64_t> seen_;
  std::uint64_t size_ = 0;
  std::uint64_t next_ = 0;
  std::uint64_t repeats_ = 0;  // in a row
};

}  // namespace puyo
