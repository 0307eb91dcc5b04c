// How the commands that find things end.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "cli/arguments.h"
#include "cli/console.h"
#include "cli/marking.h"
#include "results/check_result.h"
#include "results/run_result.h"

namespace puyo {

// One for each report format, and --out.
std::vector<Option> report_options(bool for_check = false);
// For a command that has no other format.
Option json_option();

Option allow_skipped_option();

Option baseline_option();
std::optional<RunResult> chosen_baseline(const Arguments& arguments);

// `selection` is the same for all the shards of one run.
std::optional<Shard> chosen_shard(const Arguments& arguments, const std::string& selection);

// For before the work: refuses outputs that cannot be written, or would replace something else.
void require_writable_reports(const Arguments& arguments, std::vector<OutputFile> more = {});

// These print the result, write the files that were asked for, and give the exit code.
ExitCode deliver(const RunResult& result, const Arguments& arguments, Console& console,
                 const Marking& marking, const std::function<void(Outputs&)>& write_more = {});
ExitCode deliver(const CheckResult& result, const Arguments& arguments, Console& console);

}  // namespace puyo
