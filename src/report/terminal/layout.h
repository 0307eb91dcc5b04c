#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace puyo {

// Breaks lines between words. The first line's indentation is taken as already printed.
std::string wrapped(std::string_view text, std::size_t indent, std::size_t width = 80);

struct TableCell {
  TableCell(const char* text) : TableCell(std::string(text)) {}
  TableCell(const std::string& text) : plain(text), shown(text) {}
  TableCell(std::string plain_text, std::string painted)
      : plain(std::move(plain_text)), shown(std::move(painted)) {}
  std::string plain;  // to measure
  std::string shown;
};

std::string table(const std::vector<std::vector<TableCell>>& rows);

}  // namespace puyo
