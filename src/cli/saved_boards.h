#pragma once

#include "base/os/files.h"
#include "cli/command.h"
#include "results/check_result.h"
#include "results/run_result.h"

namespace puyo {

Option out_option();

// Each board goes into NAME-HASH.in, which is exactly a program's input, and its answer into
// NAME-HASH.ans. A batch goes whole into NAME-HASH.txt, with its answers, and a repair into
// NAME-HASH.patch.
void save_findings(const Path& folder, const RunResult& result);
void save_findings(const Path& folder, const CheckResult& result);

// Files are named by their content, so the folders of several machines merge by copying.
void save_corpus(const Path& folder, const std::vector<Board>& boards);

// The end of the label, which says most, kept short and free of anything a shell would mind.
std::string file_name_part(std::string_view label);
std::string hashed_name(std::string_view label, std::string_view contents);

}  // namespace puyo
