#pragma once

#include <string>
#include <vector>

namespace puyo {

struct FencedBlock {
  std::string tag;  // its language, in lower case; empty if it names none
  std::string text;
  std::size_t lines_before;
};

std::vector<FencedBlock> fenced_blocks(std::string markdown);

}  // namespace puyo
