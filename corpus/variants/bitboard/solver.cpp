// A variant of three files, for x86. Build it with --flag=-mavx2.
#include <cstdint>

#include "bits.h"

extern "C" int puyo_chains(const char* cells) {
  alignas(16) std::uint16_t columns[5][8] = {};
  for (int cell = 0; cell < 72; ++cell) {
    const int colour = colour_of(cells[cell]);
    if (colour >= 0) columns[colour][cell % 6] |= 1 << (11 - cell / 6);
  }
  Field field;
  for (int colour = 0; colour < 5; ++colour)
    field.colours[colour] = _mm_load_si128(reinterpret_cast<const Bits*>(columns[colour]));
  int steps = 0;
  while (step(field)) ++steps;
  return steps;
}
