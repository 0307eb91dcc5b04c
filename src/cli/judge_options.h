// What the commands that run other people's code share.
#pragma once

#include <vector>

#include "cli/arguments.h"
#include "cli/console.h"
#include "judge/grading/intake.h"

namespace puyo {

Option config_option();
Option no_sandbox_option();
Option flag_option();
Option lenient_option();
std::vector<Option> limit_options();
// Most of those, --language, and how a failure is explained.
std::vector<Option> judge_options();

JudgeSettings chosen_settings(const Arguments& arguments);

// Refuses to go on if there is no sandbox and one is wanted. From here on, Ctrl-C is deferred.
void get_ready_to_run(const JudgeSettings& settings);

Selection chosen_selection(const Arguments& arguments, const JudgeSettings& settings);

// A folder is taken whole. Throws if the one path holds several solutions.
Submission only_solution(Builder& builder, Selection selection, std::vector<Note>& notes);

// Throws if it cannot be built, or is no variant.
Intake built_variant(Builder& builder, const Submission& file);

}  // namespace puyo
