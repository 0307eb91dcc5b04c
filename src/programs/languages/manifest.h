// A build's record of what it holds, and of what its compilers read outside it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "base/os/files.h"

namespace puyo {

// A compiler or linker is asked to list what it reads in a file with this extension, in its folder.
inline constexpr std::string_view kReadListExtension = ".read";

// Changes when the file does, or anything under the folder.
std::string stamp_of(const Path& path);

// Returns the build's size. What has changed since `began` may have been read in either state.
std::uint64_t write_manifest(const Path& build, std::filesystem::file_time_type began);

// Whether all its files are as they were written, and all that was read for it is as it was then.
bool is_whole_and_current(const Path& build);

// 0 if it has no manifest.
std::uint64_t recorded_bytes(const Path& build);

// As make would read it; a list with one path a line reads the same.
std::vector<std::string> words_of_make_rule(std::string rule);

}  // namespace puyo
