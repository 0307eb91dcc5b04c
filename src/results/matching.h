// Which entry of a baseline belongs to which submission. Each step pairs off some that are left.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "results/run_result.h"

namespace puyo {

using Entries = std::span<const SubmissionResult>;

// By a submission's path today.
using Matches = std::map<std::string, const SubmissionResult*>;

Matches match_paths(const RunResult& baseline, Entries now);

// For a baseline that was made from another folder or checkout, so that no path matches: one
// leading part of its paths is taken for one of ours, with a note.
Matches match_moved(const RunResult& baseline, Entries now, std::vector<Note>& notes);

// Of the entries whose files are `missing`, each is matched with a new file that has its bytes, or
// that says it was renamed from there.
void match_renamed(std::vector<const SubmissionResult*> missing, Entries now, Matches& matches);

std::vector<const SubmissionResult*> unmatched_entries(const RunResult& baseline,
                                                       const Matches& matches);

}  // namespace puyo
