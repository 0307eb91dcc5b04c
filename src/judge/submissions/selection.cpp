#include "judge/submissions/selection.h"

#include <fnmatch.h>

#include <algorithm>

#include "base/text/ascii.h"

namespace puyo {
namespace {

// A pattern may match any run of the path's parts; one without a slash, only below the folder.
bool matches_any(const Words& patterns, const Path& file, const Path& named) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    const std::string bare = Path(without_trailing(pattern, "/")).lexically_normal();
    const std::string path =
        (contains(bare, '/') || file == named ? file : file.lexically_relative(named))
            .lexically_normal();
    return ::fnmatch(bare.c_str(), path.c_str(), FNM_LEADING_DIR) == 0 ||
           ::fnmatch(("*/" + bare).c_str(), path.c_str(), FNM_LEADING_DIR) == 0;
  });
}

}  // namespace

bool Selection::excludes(const Path& file, const Path& named) const {
  return matches_any(exclude, file, named);
}

bool Selection::takes(const Path& file, const Path& named) const {
  return (include.empty() || matches_any(include, file, named)) && !excludes(file, named);
}

}  // namespace puyo
