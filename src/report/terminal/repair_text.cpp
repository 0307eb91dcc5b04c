#include "report/terminal/repair_text.h"

#include <fmt/format.h>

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
    if (line.starts_with("@@")) {
      old_line = number_after('-');
      new_line = number_after('+');
    } else if (line.starts_with(' ')) {
      ++old_line;
      ++new_line;
    } else if (old_line > 0 && (line.starts_with('-') || line.starts_with('+'))) {
      changed.push_back({line[0] == '+' ? new_line++ : old_line++, line[0] == '+',
                         printable_lines(shortened(without_trailing(line, "\r").substr(1), 200))});
    }
  }
  return changed;
}

std::string repair_title(const Repair& repair, const std::string& path) {
  const bool is_elsewhere = !repair.places.empty() && repair.places[0].file != path;
  return fmt::format("With this change{} it passes {}",
                     is_elsewhere ? " to " + printable(repair.places[0].file) : "",
                     counted(repair.boards, "board"));
}

std::string repair_text(const Repair& repair, const std::string& path, const Style& style) {
  std::string text = style.bold("  " + repair_title(repair, path) + ':') + '\n';
  for (const ChangedLine& line : changed_lines(repair)) {
    text +=
        style.paint(line.is_added ? "32" : "31",
                    fmt::format("{:>6} {} {}", line.number, line.is_added ? '+' : '-', line.text)) +
        '\n';
  }
  return text;
}

}  // namespace puyo
