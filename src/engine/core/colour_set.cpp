#include "engine/core/colour_set.h"

#include <algorithm>

namespace puyo {

ColourSet ColourSet::first(int count) {
  ColourSet set;
  set.size_ = count;
  return set;
}

std::optional<ColourSet> ColourSet::from_letters(std::string_view letters) {
  ColourSet set;
  const auto is_named = [&](Cell colour) {
    return letters.find(static_cast<char>(colour)) != std::string_view::npos;
  };
  set.size_ = static_cast<int>(std::ranges::count_if(kColours, is_named));
  if (letters.empty() || letters.size() != static_cast<std::size_t>(set.size_)) return std::nullopt;
  std::ranges::partition_copy(kColours, set.palette_.begin(), set.palette_.begin() + set.size_,
                              is_named);
  return set;
}

std::string ColourSet::letters() const {
  std::string letters;
  for (const Cell colour : *this) letters += static_cast<char>(colour);
  return letters;
}

bool ColourSet::has(Cell colour) const { return std::find(begin(), end(), colour) != end(); }

bool ColourSet::allows(const Board& board) const {
  return std::none_of(end(), begin() + kAllColours, [&](Cell other) {
    return board.letters().find(static_cast<char>(other)) != std::string_view::npos;
  });
}

ColourSet ColourSet::without(Cell colour) const {
  std::string rest = letters();
  std::erase(rest, static_cast<char>(colour));
  return from_letters(rest).value_or(*this);
}

}  // namespace puyo
