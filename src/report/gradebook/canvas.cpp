//   Student,ID,SIS Login ID,Section,Puyo Puyo (4711),Current Score
//       Points Possible,,,,20.00,(read only)
//   "Kim, Minsu",101,mkim,A,,
#include <algorithm>

#include "base/text/ascii.h"
#include "report/gradebook/sites.h"

namespace puyo {
namespace {

struct Assignment {
  std::string title;
  std::string id;
};

std::optional<Assignment> assignment_in(const std::string& heading) {
  const std::size_t open = heading.rfind(" (");
  if (open == std::string::npos || !heading.ends_with(')')) return std::nullopt;
  const std::string id = heading.substr(open + 2, heading.size() - open - 3);
  if (id.empty() || !consists_of(id, "0123456789")) return std::nullopt;
  return Assignment{heading.substr(0, open), id};
}

std::size_t points_row(const Sheet& sheet) {
  for (std::size_t row = sheet.heading_row() + 1; row < sheet.rows(); ++row) {
    if (sheet.find_in_row(row, "Points Possible")) return row;
  }
  sheet.refuse(sheet.heading_row(), "no row 'Points Possible' gives the assignments' maximums");
}

void choose_assignment(const Sheet& sheet, const ScoreColumn& wanted, SheetLayout& layout) {
  const std::size_t points = points_row(sheet);
  const std::string name = lower_case(wanted.name.value_or(""));
  std::vector<std::size_t> all;
  std::vector<std::size_t> named;
  for (std::size_t column = 0; column < sheet.columns(sheet.heading_row()); ++column) {
    const std::string heading = lower_case(sheet.heading(column));
    const std::optional<Assignment> assignment = assignment_in(heading);
    if (!assignment || !number_in_cell(sheet.cell(points, column))) continue;
    all.push_back(column);
    if (!wanted.name || name == heading || name == assignment->title || name == assignment->id)
      named.push_back(column);
  }
  if (all.empty())
    sheet.refuse(sheet.heading_row(),
                 "no column is an assignment's, as in 'Title (123)', with its points below");
  if (named.empty())
    sheet.refuse(sheet.heading_row(), "there is no assignment '" + wanted.name.value_or("") +
                                          "'; there are " + headings_of(sheet, all));
  layout.score_column = only_column(sheet, named);
  layout.maximum = sheet.cell(points, layout.score_column);
  if (number_in_cell(layout.maximum) == 0)
    sheet.refuse(points, "'" + sheet.heading(layout.score_column) +
                             "' is out of 0 points, so every score would be 0");
}

}  // namespace

bool is_canvas_heading(const Sheet& sheet, std::size_t row) {
  return sheet.find_in_row(row, "ID") && sheet.find_in_row(row, "Section") &&
         (sheet.find_in_row(row, "Student") || sheet.find_in_row(row, "LastName"));
}

SheetLayout canvas_layout(const Sheet& sheet, const ScoreColumn& wanted) {
  SheetLayout layout;
  const std::size_t ids = sheet.column_named("ID").value_or(0);
  std::vector<std::size_t> name_columns;
  for (const char* heading : {"Student", "LastName", "FirstName"}) {
    if (const auto column = sheet.column_named(heading)) name_columns.push_back(*column);
  }
  for (std::size_t row = sheet.heading_row() + 1; row < sheet.rows(); ++row) {
    const std::string& id = sheet.cell(row, ids);
    if (id.empty() || id == sheet.heading(ids)) continue;
    if (!consists_of(id, "0123456789"))
      sheet.refuse(row, "the ID '" + id + "' is not a whole number");
    std::string name;
    for (const std::size_t column : name_columns)
      name += (name.empty() ? "" : ", ") + sheet.cell(row, column);
    layout.participants.push_back({name, id, id, row});
  }
  for (const char* heading : {"SIS User ID", "SIS Login ID"}) {
    if (const auto column = sheet.column_named(heading)) layout.other_id_columns.push_back(*column);
  }
  if (wanted.is_needed) choose_assignment(sheet, wanted, layout);
  return layout;
}

}  // namespace puyo
