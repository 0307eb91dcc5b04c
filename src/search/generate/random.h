#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace puyo {

// SplitMix64. The standard library's distributions differ between implementations, and a seed
// must give the same boards everywhere. For the same reason, never draw twice among the arguments
// of one call or the operands of one operator: compilers order those as they like.
class Random {
 public:
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(mix(mix(seed) + stream)) {}

  std::uint64_t next() { return mix(state_ += 0x9E37'79B9'7F4A'7C15); }
  int below(int bound) {
    return static_cast<int>((next() >> 32) * static_cast<std::uint64_t>(bound) >> 32);
  }
  int between(int least, int most) { return least + below(most - least + 1); }
  bool one_in(int times) { return below(times) == 0; }

  template <class Items>
  typename Items::value_type pick(const Items& items) {
    return items[static_cast<std::size_t>(below(static_cast<int>(items.size())))];
  }

  template <class Items>
  void shuffle(Items& items) {
    for (int size = static_cast<int>(items.size()); size > 1; --size) {
      std::swap(items[size - 1], items[below(size)]);
    }
  }

 private:
  static std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58'476D'1CE4'E5B9;
    bits = (bits ^ bits >> 27) * 0x94D0'49BB'1331'11EB;
    return bits ^ bits >> 31;
  }

  std::uint64_t state_;
};

}  // namespace puyo
