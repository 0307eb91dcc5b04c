#include "variants/proving/prover/arithmetic.h"

#include <algorithm>

namespace puyo::prover {

Word number(std::uint64_t value, std::size_t width) {
  Word word(width);
  for (std::size_t bit = 0; bit < width && bit < 64; ++bit)
    word[bit] = kFalse.negated_if((value >> bit & 1) != 0);
  return word;
}

std::optional<std::uint64_t> known_value(const Word& word) {
  std::uint64_t value = 0;
  for (std::size_t bit = 0; bit < word.size(); ++bit) {
    if (!word[bit].is_constant()) return std::nullopt;
    if (bit < 64 && word[bit] == kTrue) value |= std::uint64_t{1} << bit;
  }
  return value;
}

Word resized(Word word, std::size_t width, Sign sign) {
  const Bit fill = sign == Sign::none ? kFalse : word.back();
  word.resize(width, fill);
  return word;
}

Word slice(const Word& word, std::size_t first, std::size_t width) {
  return {word.begin() + first, word.begin() + first + width};
}

std::vector<Word> lanes(const Word& word, std::size_t width) {
  std::vector<Word> parts;
  for (std::size_t first = 0; first < word.size(); first += width)
    parts.push_back(slice(word, first, width));
  return parts;
}

Word joined(const std::vector<Word>& parts) {
  Word word;
  for (const Word& part : parts) word.insert(word.end(), part.begin(), part.end());
  return word;
}

Word inverted(Word word) {
  for (Bit& bit : word) bit = ~bit;
  return word;
}

Word reversed(Word word) {
  std::ranges::reverse(word);
  return word;
}

Word bitwise(Circuit& circuit, Bit (Circuit::*gate)(Bit, Bit), Word a, const Word& b) {
  for (std::size_t bit = 0; bit < a.size(); ++bit) a[bit] = (circuit.*gate)(a[bit], b[bit]);
  return a;
}

Word choose(Circuit& circuit, Bit condition, Word then, const Word& otherwise) {
  for (std::size_t bit = 0; bit < then.size(); ++bit)
    then[bit] = circuit.choose(condition, then[bit], otherwise[bit]);
  return then;
}

Word entry_at(Circuit& circuit, std::vector<Word> table, const Word& index) {
  if (const auto known = known_value(index)) return table[*known % table.size()];
  Word entry = table[0];
  for (std::size_t place = 1; place < table.size(); ++place)
    entry = choose(circuit, is_number(circuit, index, place), std::move(table[place]), entry);
  return entry;
}

// From the highest bit, so that comparisons with neighbouring numbers share their gates.
Bit is_equal(Circuit& circuit, const Word& a, const Word& b) {
  Bit equal = kTrue;
  for (std::size_t bit = a.size(); bit-- > 0 && equal != kFalse;)
    equal = circuit.both(equal, ~circuit.differ(a[bit], b[bit]));
  return equal;
}

Bit is_number(Circuit& circuit, const Word& word, std::uint64_t value) {
  if (word.size() < 64 && value >> word.size() != 0) return kFalse;
  return is_equal(circuit, word, number(value, word.size()));
}

Bit is_less(Circuit& circuit, const Word& a, const Word& b, Sign sign) {
  Bit less = kFalse;
  for (std::size_t bit = 0; bit < a.size(); ++bit) {
    const bool is_sign = sign != Sign::none && bit + 1 == a.size();
    less = circuit.choose(circuit.differ(a[bit], b[bit]), is_sign ? a[bit] : b[bit], less);
  }
  return less;
}

Bit fits(Circuit& circuit, const Word& word, std::size_t width, Sign sign) {
  return is_equal(circuit, word, resized(resized(word, width), word.size(), sign));
}

Word sum(Circuit& circuit, Word a, const Word& b, Bit carry) {
  for (std::size_t bit = 0; bit < a.size(); ++bit) {
    const Bit odd = circuit.differ(a[bit], b[bit]);
    const Bit carried = circuit.both(odd, carry);
    const Bit next = circuit.either(circuit.both(a[bit], b[bit]), carried);
    a[bit] = circuit.differ(odd, carry);
    carry = next;
  }
  return a;
}

Word difference(Circuit& circuit, const Word& a, const Word& b) {
  return sum(circuit, a, inverted(b), kTrue);
}

Word negated_if(Circuit& circuit, Bit condition, const Word& word) {
  if (condition == kFalse) return word;
  return choose(circuit, condition, difference(circuit, Word(word.size()), word), word);
}

Word product(Circuit& circuit, const Word& a, const Word& b) {
  // A row is added for each bit of `b` that may be set.
  if (std::ranges::count(a, kFalse) > std::ranges::count(b, kFalse)) return product(circuit, b, a);
  Word total(a.size());
  for (std::size_t shift = 0; shift < b.size(); ++shift) {
    if (b[shift] == kFalse) continue;
    Word row(a.size());
    for (std::size_t bit = shift; bit < a.size(); ++bit)
      row[bit] = circuit.both(a[bit - shift], b[shift]);
    total = sum(circuit, std::move(total), row);
  }
  return total;
}

Division divide(Circuit& circuit, const Word& a, const Word& b, Sign sign) {
  if (sign != Sign::none) {
    const Division sizes = divide(circuit, negated_if(circuit, a.back(), a),
                                  negated_if(circuit, b.back(), b), Sign::none);
    return {negated_if(circuit, circuit.differ(a.back(), b.back()), sizes.quotient),
            negated_if(circuit, a.back(), sizes.remainder)};
  }
  // The remainder is less than the divisor, so it needs no more bits.
  Word divisor = b;
  while (!divisor.empty() && divisor.back() == kFalse) divisor.pop_back();
  divisor.push_back(kFalse);
  Word quotient(a.size());
  Word rest(divisor.size() - 1);
  for (std::size_t bit = a.size(); bit-- > 0;) {
    rest.insert(rest.begin(), a[bit]);
    quotient[bit] = ~is_less(circuit, rest, divisor);
    rest = choose(circuit, quotient[bit], difference(circuit, rest, divisor), rest);
    rest.pop_back();
  }
  return {quotient, resized(rest, a.size())};
}

Word saturated(Circuit& circuit, const Word& word, std::size_t width, Sign sign) {
  Word limit(width, ~word.back());
  if (sign != Sign::none) limit.back() = word.back();
  return choose(circuit, fits(circuit, word, width, sign), resized(word, width), limit);
}

Word shifted_right(Circuit& circuit, Word word, const Word& count, Sign sign) {
  const Bit fill = sign == Sign::none ? kFalse : word.back();
  std::size_t distance = 1;
  for (const Bit shifts : count) {
    for (std::size_t bit = 0; bit < word.size() && shifts != kFalse; ++bit) {
      const Bit moved = bit + distance < word.size() ? word[bit + distance] : fill;
      word[bit] = circuit.choose(shifts, moved, word[bit]);
    }
    distance = std::min(2 * distance, word.size());
  }
  return word;
}

Word shifted_left(Circuit& circuit, const Word& word, const Word& count) {
  return reversed(shifted_right(circuit, reversed(word), count));
}

Word count_ones(Circuit& circuit, const Word& word) {
  if (word.size() == 1) return word;
  const std::size_t half = word.size() / 2;
  const Word low = count_ones(circuit, slice(word, 0, half));
  const Word high = count_ones(circuit, slice(word, half, word.size() - half));
  return sum(circuit, resized(low, word.size()), resized(high, word.size()));
}

Word count_trailing_zeros(Circuit& circuit, const Word& word) {
  Word count = number(word.size(), word.size());
  for (std::size_t bit = word.size(); bit-- > 0;)
    count = choose(circuit, word[bit], number(bit, word.size()), count);
  return count;
}

}  // namespace puyo::prover
