#pragma once

#include "diagnosis/watch/watchers.h"

namespace puyo {

// The ways to build it for a look inside, the quickest first. Parsing all of <bits/stdc++.h> takes
// seconds, so the usual headers are tried in its place.
std::vector<Attempt> quick_attempts(const Attempt& attempt);

// The line of the user's source at each address of a binary, or 0.
std::vector<int> lines_at(Builder& builder, const Attempt& attempt, const Path& binary,
                          const std::vector<Site>& addresses);

}  // namespace puyo
