// The teacher's own scores and comments: a sheet with the columns id, score and comment.
#pragma once

#include <string>
#include <vector>

#include "report/gradebook/sheet.h"
#include "results/class_marks.h"

namespace puyo {

class Overrides {
 public:
  // Both throw InputError with the line.
  Overrides(const std::string& name, std::string bytes);
  // A member of a group who has an override gets a mark apart from the group's.
  void apply(std::vector<Mark>& marks) const;

 private:
  struct Entry {
    std::string who;
    Override word;
    std::size_t row = 0;
  };

  Sheet sheet_;
  std::vector<Entry> entries_;
};

}  // namespace puyo
