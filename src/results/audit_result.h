// What `audit` found.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "results/note.h"

namespace puyo {

struct AuditResult {
  struct FileLine {
    std::string file;
    std::uint64_t line = 0;
  };
  struct Duplicate {
    FileLine place;
    FileLine first;
  };
  struct Described {
    std::string name;
    std::string text;
  };
  static constexpr std::size_t kMostPlaces = 1000;  // in each list; the counts are whole

  std::uint64_t boards = 0;
  std::uint64_t duplicates = 0;  // of an earlier board, up to mirroring and recolouring
  std::vector<Duplicate> duplicate_places;
  std::uint64_t floating = 0;
  std::vector<FileLine> floating_places;
  std::vector<Described> uncovered_traits;
  std::size_t known_faults = 0;
  std::vector<Described> missed_faults;
  std::vector<Note> notes;
};

}  // namespace puyo
