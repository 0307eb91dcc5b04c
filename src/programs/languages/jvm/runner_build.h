#pragma once

#include "programs/languages/program.h"

namespace puyo {

Build build_our_classes(Builder& builder);

enum class Stack { small, the_judges };

std::optional<Policy> run_under(Builder& builder, const Words& run, const Program& program,
                                const std::string& our_class, Stack stack);

}  // namespace puyo
