// What was seen inside a program as it failed on a board.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/wrong_step.h"

namespace puyo {

struct SourcePlace {
  std::string file;  // as the project names it, and in a result as reports do
  int line = 0;
  auto operator<=>(const SourcePlace&) const = default;
};

// Lines to look at, and on what grounds.
struct MistakePlace {
  enum class Basis {
    tested,   // a change there mends failing boards
    part,     // these lines do the part of a step that was seen to go wrong
    stopped,  // it crashed or looped there
  };
  std::string file;
  int line = 0;
  int last_line = 0;
  std::optional<Basis> basis = std::nullopt;  // release 1.1 stored none
  std::string reason = {};                    // the kind of change, or the part
  std::string code = {};                      // the text of the first of its lines
  bool operator==(const MistakePlace&) const = default;
};
inline constexpr std::array<std::string_view, 3> kBasisNames{"tested", "part", "stopped"};

// Reports list a few places, each once. A line of 0 is none.
template <class Place>
void add_place(const Place& place, std::vector<Place>& places) {
  constexpr std::size_t kMostPlaces = 5;
  if (place.line > 0 && places.size() < kMostPlaces && std::ranges::count(places, place) == 0)
    places.push_back(place);
}

inline MistakePlace stopped_at(const SourcePlace& place) {
  return {place.file, place.line, place.line, MistakePlace::Basis::stopped};
}

// Why a program's board could not be watched.
enum class Unwatched { language, build, differs, no_end, no_board, no_steps, colours };
inline constexpr std::array<std::string_view, 7> kUnwatchedNames{
    "language", "build", "differs", "no-end", "no-board", "no-steps", "colours"};

// The program's own board, just after a line has changed it.
struct Moment {
  int step = 0;
  WrongStep::Phase phase = WrongStep::Phase::popping;
  Board board;
  int line = 0;  // 0 if it is not known
};

inline std::vector<int> cells_in(const std::bitset<kCells>& set) {
  std::vector<int> cells;
  for (int cell = 0; cell < kCells; ++cell) {
    if (set[cell]) cells.push_back(cell);
  }
  return cells;
}

// What it does in its first wrong step.
struct Observation {
  enum class Kind {
    erases_too_much,
    leaves_a_group,
    erases_part_of_a_group,
    stops_early,
    falls_too_early,
    loses_a_puyo,
    copies_a_puyo,
    overwrites_a_puyo,
    reorders_puyos,
    leaves_a_gap,
    leaves_marks,
    never_ends,
    miscounts,
    crashes,
  };
  Kind kind = Kind::miscounts;
  int line = 0;              // that does it; 0 if it leaves something undone
  int puyos = 0;             // that it concerns
  std::string finding = {};  // a sanitizer's, for a crash
  // Cells that hold neither a colour nor what the program uses for an empty cell.
  std::bitset<kCells> marks = {};
};

struct ObservationName {
  std::string_view id;  // reports store it
  std::string_view title;
};
inline constexpr std::array<ObservationName, 14> kObservationNames{{
    {"erases-too-much", "Erases too much"},
    {"leaves-a-group", "Leaves a group that should pop"},
    {"erases-part-of-a-group", "Erases only part of a group"},
    {"stops-early", "Stops while a group can pop"},
    {"falls-too-early", "Puyos fall too early"},
    {"loses-a-puyo", "Loses a puyo in the fall"},
    {"copies-a-puyo", "Has too many puyos after the fall"},
    {"overwrites-a-puyo", "Overwrites a puyo in the fall"},
    {"reorders-puyos", "Reorders puyos in the fall"},
    {"leaves-a-gap", "Leaves a gap"},
    {"leaves-marks", "Leaves marks on the board"},
    {"never-ends", "Does not end"},
    {"miscounts", "Only miscounts"},
    {"crashes", "Crashes"},
}};
constexpr const ObservationName& name_of(Observation::Kind kind) {
  return kObservationNames[static_cast<std::size_t>(kind)];
}

// The lines that a program was still repeating when it was stopped.
struct Loop {
  int first_line = 0;
  int last_line = 0;
  bool is_recursion = false;
};

}  // namespace puyo
