#pragma once

#include <string>
#include <string_view>

#include "programs/languages/build_cache.h"

namespace puyo {

// How `patch -p1` and `git apply` are told of a file, in the folder where the path was named. For a
// path that leads out of it, that is the file's own folder.
std::string patch_label(char side, std::string_view path);

// A unified diff, made by diff(1). Throws MachineError.
std::string make_patch(const BuildCache& cache, std::string_view path, std::string_view before,
                       std::string_view after);

}  // namespace puyo
