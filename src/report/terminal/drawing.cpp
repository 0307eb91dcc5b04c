#include "report/terminal/drawing.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "results/message.h"

namespace puyo {
namespace {

constexpr std::size_t kMargin = 6;
constexpr std::size_t kBoardWidth = std::size_t{2} * kColumns;
constexpr std::size_t kGap = 3;

std::size_t panel_width(const Panel& panel) {
  return std::max(kBoardWidth, display_width(panel.title)) + kGap;
}

std::string draw_cell(Cell cell, bool marked, const Style& style) {
  constexpr std::array<std::string_view, 6> kCodes{"2", "1;31", "1;32", "1;94", "1;35", "1;33"};
  const auto letter = static_cast<char>(cell);
  const std::string code(kCodes[std::min(kCellLetters.find(letter), kCodes.size() - 1)]);
  return marked ? style.paint(code + ";7", std::string{letter, '*'})
                : style.paint(code, std::string(1, letter)) + " ";
}

std::string draw_band(std::span<const Panel> panels, const Style& style) {
  int first_row = kRows - 1;
  std::string titles(kMargin, ' ');
  for (const Panel& panel : panels) {
    first_row = std::min(first_row, top_row(panel.board));
    for (int cell = 0; cell < kCells; ++cell) {
      if (panel.foreign[cell]) first_row = std::min(first_row, cell / kColumns);
    }
    titles += panel.title + std::string(panel_width(panel) - display_width(panel.title), ' ');
  }
  std::string text(without_trailing(titles, " "));
  if (!text.empty()) text += '\n';
  for (int row = first_row; row < kRows; ++row) {
    std::string line = style.faint(fmt::format("{:>{}}  ", row + 1, kMargin - 2));
    for (const Panel& panel : panels) {
      for (int index = row * kColumns; index < (row + 1) * kColumns; ++index) {
        line += panel.foreign[index] ? style.paint("7", "?*")
                                     : draw_cell(panel.board[index], panel.marked[index], style);
      }
      line.append(panel_width(panel) - kBoardWidth, ' ');
    }
    text.append(without_trailing(line, " ")).push_back('\n');
  }
  return text;
}

}  // namespace

std::string draw_panels(const std::vector<Panel>& panels, const Style& style) {
  std::string text;
  for (std::span<const Panel> rest = panels; !rest.empty();) {
    std::size_t count = 1;
    for (std::size_t used = kMargin + panel_width(rest[0]); count < rest.size(); ++count) {
      used += panel_width(rest[count]);
      if (used - kGap > static_cast<std::size_t>(style.width)) break;
    }
    if (!text.empty()) text += '\n';
    text += draw_band(rest.first(count), style);
    rest = rest.subspan(count);
  }
  return text;
}

std::string draw_wrong_step(const WrongStep& wrong_step, const std::string& expected_name,
                            const std::string& actual_name, const Style& style,
                            const std::bitset<kCells>& foreign) {
  const auto different = differences(wrong_step.expected, wrong_step.actual);
  return draw_panels({{say("title-before"), wrong_step.before},
                      {expected_name, wrong_step.expected, different},
                      {actual_name, wrong_step.actual, different, foreign}},
                     style);
}

}  // namespace puyo
