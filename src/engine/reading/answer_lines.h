#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace puyo {

// One answer a line. Each is below 100.
std::string answer_lines(std::span<const std::uint8_t> answers);

}  // namespace puyo
