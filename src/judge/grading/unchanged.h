// When a stored verdict still holds.
#pragma once

#include <string>

#include "judge/submissions/submission.h"
#include "programs/languages/builder.h"

namespace puyo {

// A digest of all that a verdict depends on: the source, the toolchain, the boards (`suite`), the
// settings and puyocheck itself.
std::string fingerprint(Builder& builder, const Submission& with_its_bytes,
                        const std::string& suite);

}  // namespace puyo
