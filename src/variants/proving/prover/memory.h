// What a path has in memory. An address is an object's number in the high half, and in the low half
// an offset from kMiddle, so that a pointer a little outside its object still names that object.
#pragma once

#include <array>
#include <memory>
#include <stdexcept>

#include "variants/proving/prover/arithmetic.h"

namespace puyo::prover {

// What the prover has no model of.
struct Unmodelled : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline constexpr std::size_t kAddressBits = 64;
inline constexpr std::size_t kOffsetBits = 32;
inline constexpr std::uint64_t kMiddle = std::uint64_t{1} << (kOffsetBits - 1);

inline Word address_of(std::uint32_t object) {
  return number((std::uint64_t{object} << kOffsetBits) + kMiddle, kAddressBits);
}

inline Word object_of(const Word& address) { return slice(address, kOffsetBits, kOffsetBits); }

struct Byte {
  static constexpr std::size_t kIsSet = 8;
  std::array<Bit, kIsSet + 1> bits{};  // its eight, and whether they were ever given a value
  // Real addresses are not ours, so no result may depend on one.
  bool is_address = false;

  bool operator==(const Byte&) const = default;
};
using Bytes = std::vector<Byte>;

Bytes bytes_of(const Word& word);

struct Object {
  enum class Kind { variable, constant, foreign };  // foreign: in a library
  Bytes bytes;
  unsigned alignment = 1;
  Kind kind = Kind::variable;
};

// One of the places that an address can mean. No two are meant at once.
struct Target {
  Bit when;
  std::uint32_t object;
  std::size_t offset;
};

// Copies share each object until one of them writes to it.
class Memory {
 public:
  void put(std::uint32_t number, Object object);
  void remove(std::uint32_t number);
  void remove_from(std::uint32_t first);
  const Object* find(std::uint32_t number) const;

  Bit is_living(Circuit& circuit, const Word& address) const;  // its object
  // Those that lie wholly in a living object.
  std::vector<Target> targets(Circuit& circuit, const Word& address, std::size_t size) const;
  // There must be a target.
  Bytes read(Circuit& circuit, const std::vector<Target>& targets, std::size_t size) const;
  void write(Circuit& circuit, const std::vector<Target>& targets, const Bytes& bytes);

  // Becomes the other where the condition holds. An object that is dead in either is dead.
  void merge(Circuit& circuit, Bit condition, const Memory& other);

  // The bits that are no constants, in an order that stays the same.
  std::vector<Bit> open_bits() const;
  void set_open_bits(std::span<const Bit> bits);
  // Makes each object in which the other may differ wholly unknown. Says whether there was one.
  bool widen(Circuit& circuit, const Memory& other);

 private:
  using Entry = std::pair<std::uint32_t, std::shared_ptr<Object>>;

  Bytes& own_bytes(std::uint32_t number);

  std::vector<Entry> objects_;  // by number
};

}  // namespace puyo::prover
