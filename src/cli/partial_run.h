// What a run that did not finish leaves, and how `grade --resume` goes on from there.
#pragma once

#include <vector>

#include "cli/marking.h"

namespace puyo {

// Its reports go beside the whole ones, as NAME.partial.json, and no marks are written.
std::vector<Writer> partial_writers(const RunResult& result, const std::vector<Mark>& marks,
                                    const Arguments& arguments, Console& console);

// Completes the result of a run that was given the `earlier` partial report's entries to keep.
void finish_resumed(RunResult& result, const RunResult& earlier, const RunResult& planned,
                    const Arguments& arguments, Console& console);

}  // namespace puyo
