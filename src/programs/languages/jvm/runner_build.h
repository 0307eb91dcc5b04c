#pragma once

#include "programs/languages/program.h"

namespace puyo {

inline constexpr const char* kJvmRunner = "PuyocheckRunner";

// Compiles the embedded Java files of a folder, with ASM and with the classes of `earlier`.
const Build& build_our_classes(Builder& builder, std::string_view folder, const Path& earlier = {});
const Build& build_jvm_runner(Builder& builder);

// The row's run command, changed to start the warm runner, which gets the build's folder and the
// main class. Nothing if the command has no place for it.
std::optional<Policy> under_jvm_runner(Builder& builder, const Words& run, const Program& program);

}  // namespace puyo
