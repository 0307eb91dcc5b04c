#pragma once

#include <cstdint>
#include <map>

namespace puyo {

// How long a solver takes a board, from many batches, in bounded memory.
class Timing {
 public:
  void add_batch(double seconds, std::uint64_t boards);
  void add(const Timing& other);

  // This share of the boards were in batches that took at most so many nanoseconds a board.
  double nanoseconds(double share) const;

 private:
  std::map<long, std::uint64_t> boards_by_bucket_;
  std::uint64_t boards_ = 0;
};

}  // namespace puyo
