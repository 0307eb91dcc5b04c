#include "report/terminal/repair_text.h"

#include <fmt/format.h>

#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"

namespace puyo {

std::string repair_title(const Repair& repair, const std::string& path) {
  const bool is_elsewhere = !repair.places.empty() && repair.places[0].file != path;
  const std::string boards = with_commas(repair.boards);
  if (!is_elsewhere) return say("repair", {{"count", boards}});
  return say("repair-in-file", {{"count", boards}, {"file", printable(repair.places[0].file)}});
}

std::string repair_text(const Repair& repair, const std::string& path, const Style& style) {
  std::string text = style.bold("  " + repair_title(repair, path) + ':') + '\n';
  int previous = 0;
  for (const auto& [sign, number, code] : patch_lines(repair)) {
    if (previous > 0 && number > previous + 1) text += style.faint("   ...") + '\n';
    previous = number;
    const std::string line =
        fmt::format("{:>6} {} {}", sign == '+' ? "" : std::to_string(number), sign, code);
    text += (sign == ' ' ? style.faint(without_trailing(line, " "))
                         : style.paint(sign == '+' ? "32" : "31", line)) +
            '\n';
  }
  return text;
}

}  // namespace puyo
