// Three planes of 16-bit columns, with AVX2. The low half of a vector compares each puyo with the
// one above it, and the high half with the one on its right. Build it with --flag=-mavx2.
#include <immintrin.h>

#include <cstdint>

namespace {

constexpr char kLetters[] = ".RGBPY..";  // by a cell's three bits

struct Field {
  __m128i planes[3];
};

__m128i from_above(__m128i bits) { return _mm_srli_epi16(bits, 1); }
__m128i from_below(__m128i bits) { return _mm_slli_epi16(bits, 1); }
__m128i from_right(__m128i bits) { return _mm_srli_si128(bits, 2); }
__m128i from_left(__m128i bits) { return _mm_slli_si128(bits, 2); }

Field load(const char* cells) {
  alignas(16) std::uint16_t columns[3][8] = {};
  for (int cell = 0; cell < 72; ++cell) {
    int code = 0;
    while (kLetters[code] != cells[cell]) ++code;
    for (int plane = 0; plane < 3; ++plane)
      columns[plane][cell % 6] |= (code >> plane & 1) << (11 - cell / 6);
  }
  Field field;
  for (int plane = 0; plane < 3; ++plane)
    field.planes[plane] = _mm_load_si128(reinterpret_cast<const __m128i*>(columns[plane]));
  return field;
}

void store(const Field& field, char* cells) {
  const __m128i letters = _mm_loadl_epi64(reinterpret_cast<const __m128i*>(kLetters));
  for (int row = 0; row < 12; ++row) {
    __m128i codes = _mm_setzero_si128();
    for (int plane = 0; plane < 3; ++plane) {
      const __m128i bit = _mm_srli_epi16(field.planes[plane], 11 - row) & _mm_set1_epi16(1);
      codes |= _mm_slli_epi16(bit, plane);
    }
    const std::uint64_t text =
        _mm_cvtsi128_si64(_mm_shuffle_epi8(letters, _mm_packus_epi16(codes, codes)));
    for (int column = 0; column < 6; ++column) cells[6 * row + column] = text >> 8 * column;
  }
}

__m128i popping(const Field& field) {
  __m256i filled = _mm256_setzero_si256();
  __m256i different = _mm256_setzero_si256();
  for (const __m128i plane : field.planes) {
    const __m256i own = _mm256_broadcastsi128_si256(plane);
    filled |= own;
    different |= own ^ _mm256_set_m128i(from_right(plane), from_above(plane));
  }
  const __m256i joins = _mm256_andnot_si256(different, filled);
  const __m128i up = _mm256_castsi256_si128(joins), right = _mm256_extracti128_si256(joins, 1);
  const __m128i down = from_below(up), left = from_left(right);
  const auto joined_to = [&](__m128i marks) {
    return (up & from_above(marks)) | (down & from_below(marks)) | (right & from_right(marks)) |
           (left & from_left(marks));
  };
  const __m128i bent = (up | down) & (left | right), straight = (up & down) | (left & right);
  const __m128i two = bent | straight;
  const __m128i cores = (bent & straight) | (two & joined_to(two));
  return cores | joined_to(cores);
}

// Closes each column's lowest gap, until none is left.
void fall(Field& field, __m128i gaps) {
  while (!_mm_testz_si128(gaps, gaps)) {
    const __m128i under = _mm_andnot_si128(gaps, _mm_sub_epi16(gaps, _mm_set1_epi16(1)));
    for (__m128i& plane : field.planes)
      plane = (plane & under) | _mm_andnot_si128(under, from_above(plane));
    gaps = _mm_andnot_si128(under, from_above(gaps));
  }
}

int step(Field& field) {
  const __m128i gone = popping(field);
  fall(field, gone);
  return __builtin_popcountll(_mm_cvtsi128_si64(gone)) +
         __builtin_popcountll(_mm_extract_epi64(gone, 1));
}

}  // namespace

extern "C" int puyo_step(char* cells) {
  Field field = load(cells);
  const int count = step(field);
  store(field, cells);
  return count;
}

extern "C" int puyo_chains(const char* cells) {
  Field field = load(cells);
  int steps = 0;
  while (step(field) > 0) ++steps;
  return steps;
}
