// What got better or worse since a baseline, and what of that may be written back into it.
#pragma once

#include <string>
#include <vector>

#include "results/matching.h"

namespace puyo {

struct Pairing {
  Matches matches;
  std::vector<std::string> gone;     // the baseline's paths that are no more
  std::vector<std::string> deleted;  // those of them that cannot just be out of sight
  std::vector<Note> notes;
};

// From the two reports alone.
Pairing pair_reports(const RunResult& baseline, const RunResult& result);

// Fills in what changed. `pairing` is of the whole run, of which `result` may be a shard.
void compare_with_baseline(RunResult& result, const RunResult& baseline, const Pairing& pairing);

struct BaselineUpdate {
  std::vector<SubmissionResult> entries;  // each replaces the one with its path, if there is one
  std::vector<std::string> removed;
  std::string summary;  // "1 fixed, 2 renamed". Empty if files were only edited
};

// After the comparison. Whatever fails the run is left out, so it fails the next one too.
BaselineUpdate improvements_in(const RunResult& result, const Pairing& pairing,
                               bool allows_skipped);

RunResult updated_baseline(RunResult baseline, const BaselineUpdate& update,
                           const RunResult& result);

// Adds entries of a baseline as they are, with a note.
void add_carried(RunResult& result, const std::vector<SubmissionResult>& carried);

}  // namespace puyo
