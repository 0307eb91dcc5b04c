#include "report/terminal/repair_text.h"

#include <fmt/format.h>

#include "base/text/utf8.h"
#include "base/text/wording.h"

namespace puyo {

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
