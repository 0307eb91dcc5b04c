#pragma once

#include "diagnosis/watch/watcher.h"

namespace puyo {

// The ways to build it for a look inside, the quickest first. Parsing all of <bits/stdc++.h> takes
// seconds, so the usual headers are tried in its place.
std::vector<Attempt> quick_attempts(const Attempt& attempt);

// The user's line at each address of a binary, or line 0.
Lines lines_at(Builder& builder, const Attempt& attempt, const Path& binary,
               const std::vector<Site>& addresses);

}  // namespace puyo
