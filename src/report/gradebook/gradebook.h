// The sheet that Moodle or Canvas exports: the list of the class, and the way back for its scores.
#pragma once

#include <string>
#include <vector>

#include "report/gradebook/sites.h"

namespace puyo {

class Gradebook {
 public:
  // Throws InputError.
  Gradebook(const std::string& name, std::string bytes, const ScoreColumn& wanted);

  const Sheet& sheet() const { return sheet_; }
  const SheetLayout& layout() const { return layout_; }
  bool is_moodle() const { return !is_canvas_heading(sheet_, sheet_.heading_row()); }
  // Its people, and whatever could be the name of a group.
  std::vector<Student> roster() const;
  // Gives each mark its members, and adds a mark for each person who handed in nothing.
  void match(std::vector<Mark>& marks) const;

  struct Filled {
    std::string bytes;
    std::vector<std::string> notes;
  };
  Filled filled(const std::vector<Mark>& marks) const;
  // Whether the bytes are this sheet as we could have filled it for these students.
  bool is_filled_copy(std::string bytes, const std::vector<Mark>& marks) const;

 private:
  std::vector<Participant> people_with(std::size_t column, const std::string& name) const;
  std::optional<std::size_t> id_column_for(const std::vector<Mark>& marks) const;
  void match_groups(std::vector<Mark>& marks) const;
  void match_people(std::vector<Mark>& marks) const;
  std::string scaled(double score) const;

  Sheet sheet_;
  SheetLayout layout_;
};

}  // namespace puyo
