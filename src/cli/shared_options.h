// Options that mean the same in several commands: each one's row, and how it is read.
#pragma once

#include <string>
#include <vector>

#include "cli/arguments.h"
#include "cli/console.h"
#include "engine/core/colour_set.h"
#include "engine/solvers/solver.h"
#include "pipeline/pipeline.h"
#include "report/page/hints.h"
#include "results/board_set.h"
#include "results/run_result.h"

namespace puyo {

Option jobs_option();
int chosen_jobs(const Arguments& arguments);

Option simd_option();
SimdTarget chosen_target(const Arguments& arguments);

Option seed_option();
std::uint64_t chosen_seed(const Arguments& arguments);

Option colours_option();
ColourSet chosen_colours(const Arguments& arguments);  // all five, if it is not given

Option pad_option();
ReadOptions chosen_reading(const Arguments& arguments, Console& console);

// The operands as board files. Says what to do if we are about to wait for typing.
std::vector<BoardFile> chosen_board_files(const Arguments& arguments, const ReadOptions& reading,
                                          Console& console);
ReadProgress board_progress(Console& console);

// --boards, --floating and --pad; the built-in suite if none are named. Either keeps to --colours.
std::vector<Option> boards_options();
BoardSet chosen_boards(const Arguments& arguments, Console& console, std::vector<Note>& notes);

// How much a student is told, and in which language.
Option hints_option();
Hints chosen_hints(const Arguments& arguments);
Option locale_option(const std::string& by_default = "that of LC_ALL, LC_MESSAGES or LANG");
Locale chosen_locale(const Arguments& arguments);

// A built-in solver, or fault:NAME.
Solver named_solver(const std::string& name, SimdTarget target);

}  // namespace puyo
