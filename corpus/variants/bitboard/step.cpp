#include <cstdint>
#include <cstring>

#include "bits.h"

static Bits popping(Bits bits) {
  const Bits up = _mm_slli_epi16(bits, 1) & bits, down = _mm_srli_epi16(bits, 1) & bits;
  const Bits left = _mm_slli_si128(bits, 2) & bits, right = _mm_srli_si128(bits, 2) & bits;
  const Bits three = (up & down & (left | right)) | (left & right & (up | down));
  const Bits two = (up & down) | (left & right) | ((up | down) & (left | right));
  // A group of four has a puyo with three neighbours, or two adjacent ones with two each.
  const Bits seeds = three | (two & (_mm_slli_epi16(two, 1) | _mm_srli_epi16(two, 1) |
                                     _mm_slli_si128(two, 2) | _mm_srli_si128(two, 2)));
  return with_neighbours(seeds) & bits;
}

bool step(Field& field) {
  Bits gone = _mm_setzero_si128();
  for (const Bits& colour : field.colours) gone |= popping(colour);
  if (is_empty(gone)) return false;
  for (int row = 11; row >= 0; --row) {
    const Bits bit = _mm_set1_epi16(static_cast<short>(1 << row));
    const Bits above = _mm_cmpeq_epi16(gone & bit, bit) & _mm_set1_epi16(static_cast<short>(-(1 << row)));
    for (Bits& colour : field.colours)
      colour = _mm_andnot_si128(above, colour) | (_mm_srli_epi16(colour, 1) & above);
  }
  return true;
}
