#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "engine/solvers/solver.h"
#include "pipeline/pipeline.h"
#include "results/check_result.h"

namespace puyo {

// If a variant gives just these counts, the seconds that it took. It is quicker than a
// Candidate, which must be asked about any batch that this does not pass.
using Counter = std::function<std::optional<double>(std::span<const Board>,
                                                    std::span<const std::uint8_t> counts)>;

struct NamedCandidate {
  std::string name;
  Candidate ask;  // both are safe on any thread
  Counter counter = nullptr;
};

struct CheckPlan {
  std::vector<BoardFile> files;
  ReadOptions reading;
  std::vector<Solver> solvers;  // the others are compared with the first
  // Whether the first stands in for bfs, which is then asked only about boards that are disputed.
  bool trusts_first = false;
  std::vector<NamedCandidate> variants;
  bool variants_get_floating_boards = false;
  std::optional<std::string> expect_path;           // answers for all the files together
  std::function<void(const BoardBatch&)> on_batch;  // sees each, in order
  std::size_t max_findings = 10;                    // of each kind
};

// The disagreements come shrunk.
CheckResult cross_check(const CheckPlan& plan, const ReadProgress& progress = {});

}  // namespace puyo
