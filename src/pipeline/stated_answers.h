#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/reading/answer_file.h"
#include "pipeline/batch_check.h"
#include "search/faults/diagnosis.h"

namespace puyo {

// Holds the answers in a board file, beside it and in --expect against the right ones, and keeps
// what explains them, in bounded memory. Bad answer files throw InputError.
class StatedAnswers {
 public:
  StatedAnswers(const CheckPlan& plan, CheckResult& result);

  void begin_file(const BoardFile& file);
  void add(const CheckedBatch& checked);
  void end_file();
  void finish();

 private:
  // Evenly spaced over all that it was offered.
  struct Sample {
    std::vector<AnsweredBoard> kept;
    std::uint64_t offered = 0;
    std::uint64_t spacing = 1;

    void offer(const BoardBatch& batch, std::size_t index, std::int64_t answer);
  };

  int ask_witnesses(const CheckedBatch& checked, std::size_t index, int chains);
  void add_wrong_answer(const CheckedBatch& checked, std::size_t index, int chains,
                        const GivenAnswer& given, const std::string& file);
  void note_shared_id(const BoardBatch& batch, std::size_t index);
  void add_to_profile(const BoardBatch& batch, std::size_t index, int chains,
                      const GivenAnswer& given);

  const CheckPlan& plan_;
  CheckResult& result_;
  std::optional<AnswerFile> expected_;
  std::vector<AnswerFile> beside_file_;
  Sample right_;
  Sample wrong_;
  std::set<std::string> wrong_ids_;
  bool has_noted_shared_id_ = false;
};

}  // namespace puyo
