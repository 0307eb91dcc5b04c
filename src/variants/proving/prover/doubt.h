#pragma once

#include <array>
#include <string_view>

namespace puyo::prover {

// Why a claim is not proved. The prover prints the name, and the program reads it.
enum class DoubtKind { wrong, undefined, unmodelled, unfinished, out_of_time };
inline constexpr std::array<std::string_view, 5> kDoubtNames{"wrong", "undefined", "unmodelled",
                                                             "unfinished", "out-of-time"};

}  // namespace puyo::prover
