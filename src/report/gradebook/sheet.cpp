#include "report/gradebook/sheet.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <charconv>

#include "base/text/ascii.h"
#include "base/text/csv_cell.h"
#include "base/text/encoding.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"

namespace puyo {
namespace {

constexpr std::size_t kMostTitleRows = 20;  // above the headings; each costs a look at the sheet

// A cell that was typed or pasted may have no-break spaces too.
std::string without_spaces_around(const std::string& text) {
  return std::string(trimmed(boost::replace_all_copy(text, "\u00a0", " ")));
}

}  // namespace

std::string Sheet::bytes_of(const Path& file) {
  std::string bytes = read_file(file, kMostBytes + 1);
  if (bytes.size() > kMostBytes) {
    throw InputError(printable(file.native()) + ": is larger than the limit of " +
                     std::to_string(kMostBytes >> 20) + " MiB for a sheet");
  }
  return bytes;
}

Sheet::Sheet(std::string name, std::string bytes, const HeadingTest& is_heading,
             std::string_view is_not)
    : name_(std::move(name)), text_(std::move(bytes)) {
  // Excel's "Unicode text".
  if (const auto text =
          text_.starts_with("\xFF\xFE") ? decode_whole(text_, "UTF-16LE") : std::nullopt) {
    text_ = *text;
    is_utf16_ = true;
  }
  if (contains(text_, '\0'))
    throw InputError(printable(name_) +
                     ": is not a CSV file that can be read; save it as CSV UTF-8");
  is_unicode_ = is_utf8(text_);
  is_decoded_ = is_unicode_ || decode_whole(text_, "CP949");

  for (const char separator : kCsvSeparators) {
    separator_ = separator;
    split_into_cells();
    for (heading_row_ = 0; heading_row_ < std::min(rows(), kMostTitleRows); ++heading_row_) {
      if (!is_heading(*this, heading_row_)) continue;
      if (row_with_open_quote_) refuse(*row_with_open_quote_, "a quotation mark is never closed");
      return;
    }
  }
  throw InputError(printable(name_) + ": " + std::string(is_not));
}

void Sheet::split_into_cells() {
  rows_.clear();
  row_with_open_quote_.reset();
  std::size_t at = text_.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  while (at < text_.size()) {
    std::vector<Cell>& row = rows_.emplace_back();
    do {
      row.push_back(read_cell(at));
      at = row.back().end + 1;
    } while (text_[row.back().end] == separator_);
    if (text_.compare(at - 1, 2, "\r\n") == 0) ++at;
  }
}

Sheet::Cell Sheet::read_cell(std::size_t begin) {
  std::size_t end = csv_cell_end(text_, begin, separator_);
  if (end == std::string::npos) {
    row_with_open_quote_ = rows_.size() - 1;
    end = std::min(text_.find_first_of(std::string{separator_, '\r', '\n'}, begin), text_.size());
  }
  std::string value = csv_value(std::string_view(text_).substr(begin, end - begin));
  if (!is_unicode_ && !std::ranges::all_of(value, is_ascii))
    value = is_decoded_ ? decode_whole(value, "CP949").value_or("") : valid_utf8(value);
  return {begin, end, without_spaces_around(value)};
}

std::size_t Sheet::columns(std::size_t row) const {
  std::size_t count = rows_[row].size();
  while (count > 0 && cell(row, count - 1).empty()) --count;
  return count;
}

const std::string& Sheet::cell(std::size_t row, std::size_t column) const {
  static const std::string kEmpty;
  return row < rows() && column < rows_[row].size() ? rows_[row][column].value : kEmpty;
}

std::optional<std::size_t> Sheet::find_in_row(std::size_t row, std::string_view text) const {
  for (std::size_t column = 0; column < rows_[row].size(); ++column) {
    if (lower_case(cell(row, column)) == lower_case(text)) return column;
  }
  return std::nullopt;
}

std::string Sheet::changed(const Changes& changes) const {
  std::string text;
  std::size_t copied = 0;
  std::pair<std::size_t, std::size_t> last_place;
  for (const auto& [place, value] : changes) {
    const auto [row, column] = place;
    // A spreadsheet may leave out the empty cells at the end of a row.
    const std::size_t last_there = rows_[row].size() - 1;
    const Cell& old = rows_[row][std::min(column, last_there)];
    const bool is_there = column <= last_there;
    text.append(text_, copied, (is_there ? old.begin : old.end) - copied);
    if (!is_there)
      text.append(column - std::max(last_there, last_place.first == row ? last_place.second : 0),
                  separator_);
    const bool is_quoted =
        (is_there && text_[old.begin] == '"') ||
        value.find_first_of(std::string{separator_, '"', '\r', '\n'}) != value.npos;
    text += is_quoted ? csv_quoted(value) : value;
    copied = old.end;
    last_place = place;
  }
  text.append(text_, copied);
  if (!is_utf16_) return text;
  const std::u16string wide = boost::locale::conv::utf_to_utf<char16_t>(text);
  return {reinterpret_cast<const char*>(wide.data()), wide.size() * sizeof(char16_t)};
}

void Sheet::refuse(std::size_t row, std::string_view cause) const {
  const std::string_view before = std::string_view(text_).substr(0, rows_[row][0].begin);
  const char line_end = contains(text_, '\n') ? '\n' : '\r';
  throw InputError(at_line(name_, 1 + std::ranges::count(before, line_end), printable(cause)));
}

std::optional<double> number_in_cell(std::string_view cell) {
  const std::size_t mark = cell.find_last_of(".,");
  std::string digits;
  for (std::size_t at = 0; at < cell.size(); ++at) {
    const bool parts_thousands = contains("., ", cell[at]) && at + 4 == mark;
    if (!parts_thousands) digits += at == mark ? '.' : cell[at];
  }
  double number = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, number);
  const bool is_number =
      consists_of(digits, "0123456789.E+") && error == std::errc{} && stop == end;
  return is_number ? std::optional(number) : std::nullopt;
}

}  // namespace puyo
