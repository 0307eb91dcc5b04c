// What a run that did not finish leaves, and how `grade --resume` goes on from there.
#pragma once

#include <functional>
#include <string>

#include "cli/console.h"
#include "cli/output_files.h"
#include "report/formats/formats.h"

namespace puyo {

// Its reports go beside the whole ones, as NAME.partial.json, and no marks are written.
void write_partial_reports(const RunResult& result,
                           const std::function<std::string(const ReportFormat&)>& render,
                           const Arguments& arguments, Outputs& outputs, Console& console);

// Completes the result of a run that was given the `earlier` partial report's entries to keep.
void finish_resumed(RunResult& result, const RunResult& earlier, const RunResult& planned,
                    const Arguments& arguments, Console& console);

}  // namespace puyo
