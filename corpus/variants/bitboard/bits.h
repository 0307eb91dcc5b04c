// One colour's puyos in a 128-bit vector: a 16-bit lane to a column, the floor in its lowest bit.
#pragma once

#include <immintrin.h>

#include <array>

using Bits = __m128i;

struct Field {
  Bits colours[5];
};

inline Bits with_neighbours(Bits bits) {
  return bits | _mm_slli_epi16(bits, 1) | _mm_srli_epi16(bits, 1) | _mm_slli_si128(bits, 2) |
         _mm_srli_si128(bits, 2);
}

inline bool is_empty(Bits bits) { return _mm_testz_si128(bits, bits) != 0; }

inline int colour_of(char letter) {
  static constexpr std::array<char, 5> kLetters{'R', 'G', 'B', 'P', 'Y'};
  for (int colour = 0; colour < 5; ++colour) {
    if (kLetters[colour] == letter) return colour;
  }
  return -1;
}

// Erases every group of four or more, and lets the rest fall. Says whether anything popped.
bool step(Field& field);
