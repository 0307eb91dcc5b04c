// Boards out of a fuzzer's bytes and a program's source.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/colour_set.h"
#include "search/generate/random.h"

namespace puyo {

// Any bytes as a board, the same bytes always as the same board. Line ends are skipped, dots and
// these colours' letters stay, and other bytes become cells by their value.
Board board_from_bytes(std::span<const std::uint8_t> bytes, const ColourSet& colours);

// The runs of cell letters in a program's text, such as rows that it compares with.
std::vector<std::string> find_words(std::string_view text, const ColourSet& colours);

// Writes a few of the words over the board, mostly at the start of a row.
Board with_words(Board board, const std::vector<std::string>& words, const ColourSet& colours,
                 Random& random);

// Settles a board without moving a puyo, by filling the holes.
Board propped_up(Board board, const ColourSet& colours, Random& random);

}  // namespace puyo
