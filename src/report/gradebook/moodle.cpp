// The headings are in the teacher's language, but their order is fixed:
//
//   Identifier, [Full name, other fields of the person], Status, [dates], [Group], [Marker],
//   Grade, Maximum grade, ..., Last modified (grade), [Feedback comments]
#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <set>

#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "report/gradebook/sites.h"

namespace puyo {
namespace {

// The 101 of "Participant 101" or "Teilnehmer/in101"; empty if the cell is not of that form.
std::string participant_number(const std::string& cell) {
  const std::string_view word = without_trailing(cell, "0123456789");
  const bool is_word = !word.empty() && std::ranges::none_of(word, is_digit);
  return is_word ? cell.substr(word.size()) : "";
}

std::size_t identifier_column(const Sheet& sheet, std::size_t heading_row) {
  return sheet.find_in_row(heading_row, "Identifier").value_or(0);
}

class Worksheet {
 public:
  explicit Worksheet(const Sheet& sheet)
      : sheet_(sheet), identifier_(identifier_column(sheet, sheet.heading_row())) {
    const std::size_t names = sheet.column_named("Full name").value_or(identifier_ + 1);
    for (std::size_t row = sheet.heading_row() + 1; row < sheet.rows(); ++row) {
      const std::string& identifier = sheet.cell(row, identifier_);
      if (const std::string id = participant_number(identifier); !id.empty())
        people_.push_back({sheet.cell(row, names), id, identifier, row});
    }
    // Under blind marking there are no names, and the status, which has few values, is second.
    std::set<std::string> distinct;
    for (const Participant& one : people_) distinct.insert(one.name);
    if (sheet.heading(names) == "Status" || 2 * distinct.size() < people_.size()) {
      for (Participant& one : people_) one.name = one.identifier;
    }
  }

  SheetLayout layout(const ScoreColumn& wanted) const {
    const std::size_t grade = grade_column(wanted);
    const std::size_t maximum = sheet_.column_named("Maximum grade").value_or(grade + 1);
    if (!is_maximum(maximum)) {
      sheet_.refuse(people_[0].row,
                    "no maximum grade, the same in every row, follows the column '" +
                        sheet_.heading(grade) + "'; the assignment must be graded in points");
    }
    SheetLayout layout{people_,         {}, {}, grade, sheet_.cell(people_[0].row, maximum),
                       comment_column()};
    for (std::size_t column = identifier_ + 2; column < grade; ++column)
      layout.other_id_columns.push_back(column);
    // One of the two before the grade, and never the second.
    for (std::size_t column = grade; column > identifier_ + 2 && column + 2 > grade; --column)
      layout.group_columns.push_back(column - 1);
    if (const auto named = sheet_.column_named("Group")) layout.group_columns = {*named};
    return layout;
  }

 private:
  template <class Test>
  bool holds_throughout(std::size_t column, const Test& test) const {
    return std::ranges::all_of(
        people_, [&](const Participant& one) { return test(sheet_.cell(one.row, column)); });
  }

  bool is_maximum(std::size_t column) const {
    const std::optional<double> first = number_in_cell(sheet_.cell(people_[0].row, column));
    return first > 0 && holds_throughout(column, [&](const std::string& cell) {
             return number_in_cell(cell) == first;
           });
  }

  bool could_be_grade(std::size_t column) const {
    return is_maximum(column + 1) && holds_throughout(column, [](const std::string& cell) {
             return cell.empty() || number_in_cell(cell);
           });
  }

  std::size_t grade_column(const ScoreColumn& wanted) const {
    if (const auto named = sheet_.column_named(wanted.name.value_or("Grade"))) return *named;
    if (wanted.name)
      sheet_.refuse(sheet_.heading_row(), "there is no column '" + *wanted.name + "'");
    std::vector<std::size_t> candidates;
    for (std::size_t column = identifier_ + 1; column < sheet_.columns(sheet_.heading_row());
         ++column) {
      // If all have the same grade so far, that column looks like a maximum too.
      if (could_be_grade(column) && !could_be_grade(column + 1)) candidates.push_back(column);
    }
    if (candidates.empty()) {
      sheet_.refuse(sheet_.heading_row(),
                    "no column of grades is followed by a maximum; this must be the grading "
                    "worksheet of an assignment that is graded in points");
    }
    return only_column(sheet_, candidates);
  }

  // The last column, if it follows the dates and has an empty cell, which dates and outcomes lack.
  std::optional<std::size_t> comment_column() const {
    if (const auto named = sheet_.column_named("Feedback comments")) return named;
    const std::size_t last = sheet_.columns(sheet_.heading_row()) - 1;
    const bool follows_dates = holds_throughout(last - 1, [](const std::string& cell) {
      return cell == "-" || std::ranges::any_of(cell, is_digit);
    });
    const bool is_full =
        holds_throughout(last, [](const std::string& cell) { return !cell.empty(); });
    return follows_dates && !is_full && !is_maximum(last - 1) ? std::optional(last) : std::nullopt;
  }

  const Sheet& sheet_;
  std::size_t identifier_;
  std::vector<Participant> people_;
};

}  // namespace

bool is_moodle_heading(const Sheet& sheet, std::size_t row) {
  constexpr std::size_t kFewestColumns = 4;  // identifier, grade, maximum and date
  const std::size_t column = identifier_column(sheet, row);
  if (sheet.columns(row) < kFewestColumns || !participant_number(sheet.cell(row, column)).empty())
    return false;
  for (std::size_t next = row + 1; next < sheet.rows(); ++next) {
    // A title above the headings is narrower than the table.
    if (!participant_number(sheet.cell(next, column)).empty())
      return sheet.columns(next) <= sheet.columns(row);
  }
  return false;
}

SheetLayout moodle_layout(const Sheet& sheet, const ScoreColumn& wanted) {
  return Worksheet(sheet).layout(wanted);
}

bool is_in_moodle_folder(const Mark& mark) {
  return mark.best != nullptr &&
         contains(mark.best->path, (mark.id.empty() ? "" : '_' + mark.id) + kMoodleFolderEnd);
}

std::string moodle_spelling(std::string name) {
  // A group's & is made into &amp; before the & is taken out.
  boost::replace_all(name, "amp;", "");
  std::ranges::replace(name, '_', ' ');
  std::erase_if(name, [](char c) { return contains("&<>\"`|':\\/", c); });
  return composed(trimmed(name));
}

}  // namespace puyo
