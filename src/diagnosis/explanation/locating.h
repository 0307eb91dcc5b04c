#pragma once

#include "judge/grading/intake.h"

namespace puyo {

// A project's findings come with lines of its whole source. This turns them into lines of the
// finding's own file, which it names, and gives that file's text to the result.
void locate_findings(Intake& intake, const Language& language,
                     std::vector<Counterexample>& findings);

}  // namespace puyo
