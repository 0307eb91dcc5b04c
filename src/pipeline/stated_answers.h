#pragma once

#include <vector>

#include "engine/reading/answer_file.h"
#include "pipeline/batch_check.h"
#include "search/faults/diagnosis.h"

namespace puyo {

// Holds stated answers against the right ones, and keeps what explains them, in bounded memory.
class StatedAnswers {
 public:
  StatedAnswers(CheckResult& result, std::size_t max_findings)
      : result_(result), max_findings_(max_findings) {}

  void compare(const CheckedBatch& checked, std::size_t index, int chains, const GivenAnswer& given,
               const std::string& file);
  // The answers that are added here are taken to come from one solver.
  void add_to_profile(const BoardBatch& batch, std::size_t index, int chains,
                      const GivenAnswer& given);
  void finish();

 private:
  // Evenly spaced over all that it was offered.
  struct Sample {
    std::vector<AnsweredBoard> kept;
    std::uint64_t offered = 0;
    std::uint64_t spacing = 1;

    void offer(const BoardBatch& batch, std::size_t index, std::int64_t answer);
  };

  CheckResult& result_;
  std::size_t max_findings_;
  Sample right_;
  Sample wrong_;
};

}  // namespace puyo
