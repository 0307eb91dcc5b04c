#include "results/patch_lines.h"

#include <algorithm>
#include <charconv>
#include <climits>

#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"

namespace puyo {

std::vector<PatchLine> patch_lines(const Repair& repair) {
  constexpr std::string_view kHunk = "@@ -";
  std::vector<PatchLine> lines;
  int next = 0;
  for (const std::string& line : split(repair.patch, '\n')) {
    if (line.starts_with(kHunk)) {
      std::from_chars(line.data() + kHunk.size(), line.data() + line.size(), next);
      next = std::clamp(next, 1, INT_MAX / 2);  // so that counting on cannot overflow
    } else if (next > 0 && !line.empty() && contains(" +-", line[0])) {
      lines.push_back(
          {line[0], line[0] == '+' ? std::max(next - 1, 1) : next++,
           printable_lines(shortened(without_trailing(line, "\r").substr(1), kLongestCodeLine))});
    }
  }
  return lines;
}

}  // namespace puyo
