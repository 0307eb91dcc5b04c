#pragma once

#include <vector>

#include "diagnosis/repair/syntax.h"
#include "diagnosis/watch/following.h"

namespace puyo {

// Null if the file cannot be parsed.
using SyntaxOf = std::function<const Syntax*(const std::string& file)>;

// Widens the lines at which a part was seen to whole loops and functions, since the mistake is more
// often in what controls a line than in the line. None of those holds the loop over the steps.
std::vector<MistakePlace> places_of(const WrongPart& part, const SyntaxOf& syntax_of);

}  // namespace puyo
