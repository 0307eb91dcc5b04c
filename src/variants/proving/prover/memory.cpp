#include "variants/proving/prover/memory.h"

#include <algorithm>

namespace puyo::prover {
namespace {

auto place_in(auto& objects, std::uint32_t number) {
  return std::partition_point(objects.begin(), objects.end(),
                              [&](const auto& entry) { return entry.first < number; });
}

void take_if(Circuit& circuit, Bit condition, const Byte& from, Byte& to) {
  if (from == to) return;
  for (std::size_t bit = 0; bit < to.bits.size(); ++bit)
    to.bits[bit] = circuit.choose(condition, from.bits[bit], to.bits[bit]);
  to.is_address = to.is_address || from.is_address;
}

bool is_open(const Byte& byte) {
  return !std::ranges::all_of(byte.bits, [](Bit bit) { return bit.is_constant(); });
}

// Each open bit of `wide` is taken to be an unknown of its own.
bool covers(const Byte& wide, const Byte& other) {
  return (wide.is_address || !other.is_address) &&
         std::ranges::equal(wide.bits, other.bits,
                            [](Bit one, Bit same) { return !one.is_constant() || one == same; });
}

}  // namespace

Bytes bytes_of(const Word& word) {
  Bytes bytes((word.size() + 7) / 8);
  for (std::size_t bit = 0; bit < word.size(); ++bit) bytes[bit / 8].bits[bit % 8] = word[bit];
  for (Byte& byte : bytes) byte.bits[Byte::kIsSet] = kTrue;
  return bytes;
}

void Memory::put(std::uint32_t number, Object object) {
  remove(number);
  objects_.insert(place_in(objects_, number),
                  {number, std::make_shared<Object>(std::move(object))});
}

void Memory::remove(std::uint32_t number) {
  if (find(number) != nullptr) objects_.erase(place_in(objects_, number));
}

void Memory::remove_from(std::uint32_t first) {
  objects_.erase(place_in(objects_, first), objects_.end());
}

const Object* Memory::find(std::uint32_t number) const {
  const auto place = place_in(objects_, number);
  return place != objects_.end() && place->first == number ? place->second.get() : nullptr;
}

Bytes& Memory::own_bytes(std::uint32_t number) {
  std::shared_ptr<Object>& object = place_in(objects_, number)->second;
  if (object.use_count() > 1) object = std::make_shared<Object>(*object);
  return object->bytes;
}

Bit Memory::is_living(Circuit& circuit, const Word& address) const {
  const Word high = object_of(address);
  if (const auto known = known_value(high)) return kFalse.negated_if(find(*known) != nullptr);
  Bit lives = kFalse;
  for (const auto& [one, object] : objects_)
    lives = circuit.either(lives, is_number(circuit, high, one));
  return lives;
}

std::vector<Target> Memory::targets(Circuit& circuit, const Word& address, std::size_t size) const {
  const Word low = slice(address, 0, kOffsetBits);
  const Word high = object_of(address);
  std::vector<Target> found;
  const auto look_in = [&](std::uint32_t number, Bit is_meant) {
    const Object* object = is_meant == kFalse ? nullptr : find(number);
    if (object == nullptr) return;
    if (object->kind == Object::Kind::foreign) throw Unmodelled("a variable of a library");
    const std::optional<std::uint64_t> known = known_value(low);
    if (known && *known >= kMiddle && *known - kMiddle + size <= object->bytes.size())
      found.push_back({is_meant, number, *known - kMiddle});
    for (std::size_t offset = 0; !known && offset + size <= object->bytes.size(); ++offset) {
      const Bit when = circuit.both(is_meant, is_number(circuit, low, kMiddle + offset));
      if (when != kFalse) found.push_back({when, number, offset});
    }
  };
  if (const auto number = known_value(high)) {
    look_in(*number, kTrue);
  } else {
    for (const auto& [one, object] : objects_) look_in(one, is_number(circuit, high, one));
  }
  return found;
}

Bytes Memory::read(Circuit& circuit, const std::vector<Target>& targets, std::size_t size) const {
  const auto first = find(targets[0].object)->bytes.begin() + targets[0].offset;
  Bytes bytes(first, first + size);
  for (const auto& [when, object, offset] : std::span(targets).subspan(1)) {
    const Bytes& there = find(object)->bytes;
    for (std::size_t index = 0; index < size; ++index)
      take_if(circuit, when, there[offset + index], bytes[index]);
  }
  return bytes;
}

void Memory::write(Circuit& circuit, const std::vector<Target>& targets, const Bytes& bytes) {
  if (targets.size() == 1) {
    std::ranges::copy(bytes, own_bytes(targets[0].object).begin() + targets[0].offset);
    return;
  }
  // In `masks[colour] |= bit`, all bits but one are written as they were read, and need no gates.
  const Bytes old = read(circuit, targets, bytes.size());
  for (const auto& [when, object, offset] : targets) {
    Bytes& there = own_bytes(object);
    for (std::size_t index = 0; index < bytes.size(); ++index) {
      Byte written = bytes[index];
      for (std::size_t bit = 0; bit < written.bits.size(); ++bit) {
        if (written.bits[bit] == old[index].bits[bit])
          written.bits[bit] = there[offset + index].bits[bit];
      }
      take_if(circuit, when, written, there[offset + index]);
    }
  }
}

void Memory::merge(Circuit& circuit, Bit condition, const Memory& other) {
  std::erase_if(objects_, [&](const Entry& entry) { return other.find(entry.first) == nullptr; });
  for (const auto& [number, object] : objects_) {
    const Object* theirs = other.find(number);
    if (theirs == object.get()) continue;
    Bytes& bytes = own_bytes(number);
    for (std::size_t index = 0; index < bytes.size(); ++index)
      take_if(circuit, condition, theirs->bytes[index], bytes[index]);
  }
}

std::vector<Bit> Memory::open_bits() const {
  std::vector<Bit> bits;
  for (const auto& [number, object] : objects_) {
    for (const Byte& byte : object->bytes) {
      std::ranges::copy_if(byte.bits, std::back_inserter(bits),
                           [](Bit bit) { return !bit.is_constant(); });
    }
  }
  return bits;
}

void Memory::set_open_bits(std::span<const Bit> bits) {
  auto next = bits.begin();
  for (const auto& [number, object] : objects_) {
    if (std::ranges::none_of(object->bytes, is_open)) continue;
    for (Byte& byte : own_bytes(number)) {
      for (Bit& bit : byte.bits) bit = bit.is_constant() ? bit : *next++;
    }
  }
}

bool Memory::widen(Circuit& circuit, const Memory& other) {
  bool has_widened = false;
  for (const auto& [number, object] : objects_) {
    const Bytes& theirs = other.find(number)->bytes;
    if (std::ranges::equal(object->bytes, theirs, covers)) continue;
    has_widened = true;
    Bytes& bytes = own_bytes(number);
    for (std::size_t index = 0; index < bytes.size(); ++index) {
      auto& [bits, is_address] = bytes[index];
      const bool is_set = bits.back() == kTrue && theirs[index].bits.back() == kTrue;
      for (Bit& bit : bits) bit = circuit.new_unknown();
      if (is_set) bits.back() = kTrue;
      is_address = is_address || theirs[index].is_address;
    }
  }
  return has_widened;
}

}  // namespace puyo::prover
