#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "engine/core/board.h"

namespace puyo {

inline constexpr int kAllColours = kColours.size();

// Every colour once, in some order.
using Palette = std::array<Cell, kColours.size()>;

// The colours that a run's boards may have: one or more, and by default all. They are in the order
// of kColours.
class ColourSet {
 public:
  using value_type = Cell;

  static ColourSet first(int count);
  // Nothing unless they are one or more colours' letters, each once.
  static std::optional<ColourSet> from_letters(std::string_view letters);

  int size() const { return size_; }
  bool is_all() const { return size_ == kAllColours; }
  Cell operator[](std::size_t index) const { return palette_[index]; }
  const Cell* begin() const { return palette_.data(); }
  const Cell* end() const { return begin() + size_; }
  std::string letters() const;

  bool has(Cell colour) const;
  bool allows(const Board& board) const;
  // It must keep at least one.
  ColourSet without(Cell colour) const;

  // Its own colours, and then the others. This turns a board in the first colours into one in ours.
  const Palette& palette() const { return palette_; }

  bool operator==(const ColourSet&) const = default;

 private:
  Palette palette_ = kColours;
  int size_ = kAllColours;
};

}  // namespace puyo
