#include "results/changed_lines.h"

#include <algorithm>
#include <charconv>

#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"

namespace puyo {

std::vector<ChangedLine> changed_lines(const Repair& repair) {
  std::vector<ChangedLine> changed;
  int old_line = 0;
  int new_line = 0;
  for (const std::string& line : split(repair.patch, '\n')) {
    const auto number_after = [&](char sign) {
      int number = 0;
      std::from_chars(line.data() + std::min(line.find(sign), line.size() - 1) + 1,
                      line.data() + line.size(), number);
      return std::clamp(number, 0, 1 << 30);
    };
    const auto text = [&] {
      return printable_lines(shortened(without_trailing(line, "\r").substr(1), 200));
    };
    if (line.starts_with("@@")) {
      old_line = number_after('-');
      new_line = number_after('+');
    } else if (line.starts_with(' ')) {
      ++old_line;
      ++new_line;
    } else if (old_line > 0 && line.starts_with('+')) {
      changed.push_back({new_line++, std::max(old_line - 1, 1), true, text()});
    } else if (old_line > 0 && line.starts_with('-')) {
      changed.push_back({old_line, old_line, false, text()});
      ++old_line;
    }
  }
  return changed;
}

}  // namespace puyo
