#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace puyo {

// What `prove` can say of a variant, in whole sentences.
struct Proof {
  enum class Result { proved, refuted, undecided };
  Result result = Result::undecided;
  std::vector<std::string> claims = {};       // that were proved
  std::vector<std::string> assumptions = {};  // on which those rest
  std::vector<std::string> gaps = {};         // what was not proved, and why
  std::vector<std::string> tests = {};        // that it passed in the place of a proof
};
inline constexpr std::array<std::string_view, 3> kProofResultNames{"proved", "refuted",
                                                                   "undecided"};

}  // namespace puyo
