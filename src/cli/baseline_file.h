// The file of grade's --baseline.
#pragma once

#include "cli/arguments.h"
#include "cli/console.h"
#include "results/baseline.h"

namespace puyo {

// For before the work. Throws InputError.
void require_sound_baseline_options(const Arguments& arguments);

// Unless this run writes the baseline, says what it lacks.
void note_if_out_of_date(const BaselineUpdate& update, const Arguments& arguments,
                         RunResult& result);

// For --update-baseline, after a run that finished.
void update_baseline_file(const BaselineUpdate& update, const RunResult& result,
                          const Arguments& arguments, Console& console);

}  // namespace puyo
