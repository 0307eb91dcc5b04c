// The file of grade's --baseline.
#pragma once

#include "cli/arguments.h"
#include "cli/console.h"
#include "results/baseline.h"

namespace puyo {

bool json_replaces_baseline(const Arguments& arguments);

// For before the work. Throws InputError.
void require_sound_baseline_options(const Arguments& arguments);

// After the comparison. If this run will not write the update, a note says so.
BaselineUpdate planned_update(const RunResult& baseline, const Pairing& pairing,
                              const Arguments& arguments, RunResult& result);

// For --update-baseline, after a run that finished.
void update_baseline_file(const BaselineUpdate& update, const RunResult& result,
                          const Arguments& arguments, Console& console);

}  // namespace puyo
