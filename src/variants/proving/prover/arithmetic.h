// Integers as gates. Operands have one width, which is also the result's, unless it says otherwise.
#pragma once

#include <optional>

#include "variants/proving/prover/circuit.h"

namespace puyo::prover {

using Word = std::vector<Bit>;  // the lowest bit first

enum class Sign { none, twos_complement };
inline constexpr Sign kSigned = Sign::twos_complement;

Word number(std::uint64_t value, std::size_t width);
std::optional<std::uint64_t> known_value(const Word& word);  // of its lowest 64 bits
Word resized(Word word, std::size_t width, Sign sign = Sign::none);
Word slice(const Word& word, std::size_t first, std::size_t width);
std::vector<Word> lanes(const Word& word, std::size_t width);
Word joined(const std::vector<Word>& parts);
Word inverted(Word word);
Word reversed(Word word);

Word bitwise(Circuit& circuit, Bit (Circuit::*gate)(Bit, Bit), Word a, const Word& b);
Word choose(Circuit& circuit, Bit condition, Word then, const Word& otherwise);
// The index may have any width. Past the table's end, the result is one of its entries.
Word entry_at(Circuit& circuit, std::vector<Word> table, const Word& index);

Bit is_equal(Circuit& circuit, const Word& a, const Word& b);
Bit is_number(Circuit& circuit, const Word& word, std::uint64_t value);
Bit is_less(Circuit& circuit, const Word& a, const Word& b, Sign sign = Sign::none);
// Whether the value stays the same in fewer bits.
Bit fits(Circuit& circuit, const Word& word, std::size_t width, Sign sign);

Word sum(Circuit& circuit, Word a, const Word& b, Bit carry = kFalse);
Word difference(Circuit& circuit, const Word& a, const Word& b);
Word negated_if(Circuit& circuit, Bit condition, const Word& word);
Word product(Circuit& circuit, const Word& a, const Word& b);
struct Division {
  Word quotient, remainder;
};
Division divide(Circuit& circuit, const Word& a, const Word& b, Sign sign);
// The nearest value that fits in fewer bits. The word is read as signed.
Word saturated(Circuit& circuit, const Word& word, std::size_t width, Sign sign);

// The count may have any width. One that is too large shifts every bit out.
Word shifted_right(Circuit& circuit, Word word, const Word& count, Sign sign = Sign::none);
Word shifted_left(Circuit& circuit, const Word& word, const Word& count);

Word count_ones(Circuit& circuit, const Word& word);
Word count_trailing_zeros(Circuit& circuit, const Word& word);

}  // namespace puyo::prover
