#pragma once

#include <bitset>
#include <string>
#include <vector>

#include "engine/core/board.h"
#include "engine/core/frames.h"
#include "report/terminal/style.h"

namespace puyo {

struct Panel {
  std::string title;
  Board board;
  std::bitset<kCells> marked = {};   // drawn with a * beside them
  std::bitset<kCells> foreign = {};  // drawn as ?*
};

// Side by side, as many as fit the width, with row numbers and without the empty rows on top.
std::string draw_panels(const std::vector<Panel>& panels, const Style& style);

std::string draw_wrong_step(const WrongStep& wrong_step, const std::string& expected_name,
                            const std::string& actual_name, const Style& style,
                            const std::bitset<kCells>& foreign = {});

}  // namespace puyo
