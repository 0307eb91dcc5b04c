#pragma once

#include <optional>

#include "programs/languages/program.h"

namespace puyo {

// As a shared library, with these words for rustc besides.
Build build_rust_variant(Builder& builder, const Attempt& attempt, const Words& flags);

inline constexpr const char* kRustVariant = "libvariant.so";

}  // namespace puyo
