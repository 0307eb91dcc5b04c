// Where each site's sheet keeps its people and their scores.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/gradebook/sheet.h"
#include "results/class_marks.h"

namespace puyo {

struct SheetLayout {
  std::vector<Participant> participants;
  std::vector<std::size_t> other_id_columns;  // such as the school's own numbers
  std::vector<std::size_t> group_columns;     // that may name a group, the likeliest first
  std::size_t score_column = 0;
  std::string maximum;  // as the sheet writes it
  std::optional<std::size_t> comment_column;
};

// What the user says of the score's column.
struct ScoreColumn {
  bool is_needed = false;
  std::optional<std::string> name;
};

// Moodle's offline grading worksheet, in any language.
bool is_moodle_heading(const Sheet& sheet, std::size_t row);
SheetLayout moodle_layout(const Sheet& sheet, const ScoreColumn& wanted);
// A person's or a group's name, as Moodle spells it in the name of a folder.
std::string moodle_spelling(std::string name);
// Whether Moodle named the folder of the mark's work, and put its ID there.
bool is_in_moodle_folder(const Mark& mark);
inline constexpr const char* kMoodleFolderEnd = "_assignsubmission_";

// The export of Canvas's gradebook.
bool is_canvas_heading(const Sheet& sheet, std::size_t row);
SheetLayout canvas_layout(const Sheet& sheet, const ScoreColumn& wanted);

std::string headings_of(const Sheet& sheet, const std::vector<std::size_t>& columns);
// The one of the candidates, or else InputError with their headings.
std::size_t only_column(const Sheet& sheet, const std::vector<std::size_t>& candidates);

}  // namespace puyo
