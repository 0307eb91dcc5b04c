#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "diagnosis/repair/edit.h"

namespace puyo {

// Makes in the user's `bytes` the replacements that were found for `source`, which is those bytes
// as they were built: line for line, but perhaps in another encoding or with workarounds. Nothing
// if one falls where the two differ.
std::optional<std::string> replaced_in_bytes(std::string_view bytes, std::string_view source,
                                             std::span<const Replacement> replacements);

// How `patch -p1` and `git apply` are told of a file, in the folder where the path was named. For a
// path that leads out of it, that is the file's own folder.
std::string patch_label(char side, std::string_view path);

// A unified diff, made by diff(1). Throws MachineError.
std::string make_patch(const BuildCache& cache, std::string_view path, std::string_view before,
                       std::string_view after);

}  // namespace puyo
