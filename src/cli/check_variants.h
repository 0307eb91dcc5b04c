#pragma once

#include <memory>
#include <vector>

#include "batch/cross_check.h"
#include "cli/arguments.h"
#include "judge/languages/builder.h"

namespace puyo {

// The files of --variant, built. They can be asked as long as this lasts.
struct BuiltVariants {
  std::unique_ptr<Builder> builder;
  std::vector<NamedCandidate> candidates;
};

BuiltVariants build_variants(const Arguments& arguments);

}  // namespace puyo
