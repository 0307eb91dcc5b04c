// What is done to the list of submissions once it is whole.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "judge/submissions/projects.h"

namespace puyo {

void mark_namesakes(std::vector<Submission>& all);

// What a solution needs is part of that, and no submission. Gives the paths of such files.
std::set<std::string> drop_helpers(std::vector<Submission>& all, ProjectFinder& projects);

// A student with no file to grade keeps one row, so that nobody is missing from the class.
void drop_needless_rows(std::vector<Submission>& all);

}  // namespace puyo
