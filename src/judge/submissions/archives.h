#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/os/files.h"

namespace puyo {

// What one archive, with all those inside it, has unpacked so far.
struct Unpacked {
  std::uint64_t members = 0;
  std::uint64_t bytes = 0;
};

struct LeftOut {
  Path name;
  std::string why;
  bool is_link = false;
};

bool is_archive(const Path& file);
bool can_unpack(const Path& file);

// Where a member goes: a path in UTF-8 that cannot lead out of a folder, and may be empty.
Path member_path(std::string_view stored);

// Writes a zip's or a tar's folders and regular files under a folder, and nothing else anywhere. A
// member that is no archive, post or notebook is cut just past the largest source. Throws
// InputError with the cause alone, and before anything is written if the archive admits to being
// past a limit.
std::vector<LeftOut> unpack(const Path& archive, const Path& folder, Unpacked& so_far);

}  // namespace puyo
