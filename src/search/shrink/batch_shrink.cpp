#include <algorithm>
#include <bit>

#include "search/shrink/failure.h"
#include "search/shrink/shrink.h"

namespace puyo {
namespace {

// Each board that is tried costs a run of the whole batch, and each hang the whole time limit.
constexpr std::size_t kMostTriedInBatch = 3000;
constexpr int kMostLimitsExceeded = 8;

class BatchShrinker {
 public:
  BatchShrinker(const Candidate& variant, std::vector<Board> batch, std::size_t index)
      : variant_(variant),
        batch_(std::move(batch)),
        index_(index),
        found_(failure(batch_, index_)) {}

  std::optional<Counterexample> run(const ColourSet& colours) {
    if (!found_) return std::nullopt;
    if (!keep_if_failing({batch_[index_]}, 0)) shrink_batch();
    const Candidate in_place = one_at_a_time([&](const Board& board) {
      std::vector<Board> batch = batch_;
      batch[index_] = board;
      return ask(batch, index_);
    });
    Counterexample shrunk = shrink(
        in_place, found_.value_or(Counterexample{}),
        {.boards = kMostTriedInBatch, .batch = 1, .is_spent = [&] { return is_spent(); }}, colours);
    if (batch_.size() > 1) {
      shrunk.batch = batch_;
      shrunk.batch[index_] = shrunk.board;
      shrunk.place_in_batch = index_;
    }
    return shrunk;
  }

 private:
  bool is_spent() const { return limits_exceeded_ > kMostLimitsExceeded; }

  Outcome ask(const std::vector<Board>& batch, std::size_t index) {
    Outcome outcome = variant_(batch)[index];
    limits_exceeded_ += outcome.exceeds_a_limit() ? 1 : 0;
    return outcome;
  }

  std::optional<Counterexample> failure(const std::vector<Board>& batch, std::size_t index) {
    return judge_outcome(batch[index], ask(batch, index));
  }

  bool keep_if_failing(const std::vector<Board>& batch, std::size_t index) {
    const auto again = is_spent() ? std::nullopt : failure(batch, index);
    if (!again || !found_ || !again->fails_like(*found_)) return false;
    batch_ = batch;
    index_ = index;
    found_ = again;
    return true;
  }

  // Drops ever shorter runs of other boards, then empties those that must stay.
  void shrink_batch() {
    for (std::size_t length = std::bit_floor(batch_.size()); length > 0; length /= 2) {
      for (std::size_t end = batch_.size(); end >= length;
           end = std::min(end - length, batch_.size())) {
        if (index_ < end && index_ >= end - length) continue;
        std::vector<Board> fewer = batch_;
        fewer.erase(fewer.begin() + (end - length), fewer.begin() + end);
        keep_if_failing(fewer, index_ < end ? index_ : index_ - length);
      }
    }
    for (std::size_t other = 0; other < batch_.size(); ++other) {
      std::vector<Board> emptier = batch_;
      emptier[other] = Board{};
      if (other != index_) keep_if_failing(emptier, index_);
    }
  }

  const Candidate& variant_;
  std::vector<Board> batch_;
  std::size_t index_;
  int limits_exceeded_ = 0;
  std::optional<Counterexample> found_;
};

}  // namespace

std::optional<Counterexample> shrink_in_batch(const Candidate& variant, std::vector<Board> batch,
                                              std::size_t index, const ColourSet& colours) {
  return BatchShrinker(variant, std::move(batch), index).run(colours);
}

}  // namespace puyo
