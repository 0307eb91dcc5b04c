#pragma once

#include "programs/languages/program.h"

namespace puyo {

// As a shared library, with these words for rustc besides.
Build build_rust_variant(Builder& builder, const Attempt& attempt, const Words& flags);

inline constexpr const char* kRustVariant = "libvariant.so";

// For what links it. Some rustc give the library a bare name, by which it must then be found.
std::string rust_variant_path_flag(const Build& library);

}  // namespace puyo
