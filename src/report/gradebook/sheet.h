// A table of text, as a site exports it or a spreadsheet saves it. Some cells can be changed while
// every other byte stays.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/os/files.h"

namespace puyo {

class Sheet {
 public:
  static constexpr std::size_t kMostBytes = 16 << 20;  // 10,000 students with 200 columns fit

  // Whether the headings are in this row.
  using HeadingTest = std::function<bool(const Sheet&, std::size_t row)>;
  using Changes = std::map<std::pair<std::size_t, std::size_t>, std::string>;  // by row and column

  // Cells are parted by whichever of comma, semicolon and tab lets the headings be found. If none
  // does, InputError says that it `is_not` such a sheet.
  Sheet(std::string name, std::string bytes, const HeadingTest& is_heading,
        std::string_view is_not);
  static std::string bytes_of(const Path& file);

  std::size_t rows() const { return rows_.size(); }
  char separator() const { return separator_; }
  std::size_t heading_row() const { return heading_row_; }
  // Up to its last cell that is not empty.
  std::size_t columns(std::size_t row) const;
  // In UTF-8, without spaces around it; empty beyond the end of the row.
  const std::string& cell(std::size_t row, std::size_t column) const;
  const std::string& heading(std::size_t column) const { return cell(heading_row_, column); }
  // In either case of letters.
  std::optional<std::size_t> find_in_row(std::size_t row, std::string_view text) const;
  std::optional<std::size_t> column_named(std::string_view name) const {
    return find_in_row(heading_row_, name);
  }

  bool is_unicode() const { return is_unicode_; }
  bool is_decoded() const { return is_decoded_; }  // as Unicode or CP949
  std::string changed(const Changes& changes) const;
  [[noreturn]] void refuse(std::size_t row, std::string_view cause) const;

 private:
  struct Cell {
    std::size_t begin = 0;  // in text_, with its quotes
    std::size_t end = 0;
    std::string value;
  };

  void split_into_cells();
  Cell read_cell(std::size_t begin);

  std::string name_;
  std::string text_;  // the file's bytes; of a file in UTF-16, the same in UTF-8
  bool is_utf16_ = false;
  bool is_unicode_ = true;
  bool is_decoded_ = true;
  char separator_ = ',';
  std::vector<std::vector<Cell>> rows_;
  std::optional<std::size_t> row_with_open_quote_;
  std::size_t heading_row_ = 0;
};

// "7", "7.50", "7,50" or "1,000.00": the last point or comma is the decimal mark.
std::optional<double> number_in_cell(std::string_view cell);

}  // namespace puyo
