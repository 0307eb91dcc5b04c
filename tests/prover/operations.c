// Each function is run by the processor and by the prover. It has 96 bytes of input.
#include <string.h>
#include <x86intrin.h>

typedef unsigned char Byte;
typedef unsigned u32;
typedef long long i64;
typedef unsigned long long u64;
typedef unsigned __int128 u128;
typedef short Words __attribute__((vector_size(16)));

#define AT(offset, Type)                       \
  ({                                           \
    Type read;                                 \
    memcpy(&read, in + (offset), sizeof read); \
    read;                                      \
  })
#define A(Type) AT(0, Type)
#define B(Type) AT(32, Type)
#define C(Type) AT(64, Type)
#define WITH_AVX512 __attribute__((target("avx512bw")))

#define OPERATION(name, expression)                  \
  void operation_##name(const Byte* in, Byte* out) { \
    const __auto_type result = expression;           \
    memcpy(out, &result, sizeof result);             \
  }
#define OF_A_VECTOR(name, ...)                           \
  OPERATION(name, _mm_##name(A(__m128i), ##__VA_ARGS__)) \
  OPERATION(name##_256, _mm256_##name(A(__m256i), ##__VA_ARGS__))
#define OF_TWO_VECTORS(name)                          \
  OPERATION(name, _mm_##name(A(__m128i), B(__m128i))) \
  OPERATION(name##_256, _mm256_##name(A(__m256i), B(__m256i)))
#define UNDEFINED(name, condition, expression)                    \
  int when_undefined_##name(const Byte* in) { return condition; } \
  int undefined_##name(const Byte* in) { return expression; }
#define COMPARISONS(a, b)                                                                    \
  (((a) < (b)) + 2 * ((a) <= (b)) + 4 * ((a) > (b)) + 8 * ((a) >= (b)) + 16 * ((a) == (b)) + \
   32 * ((a) != (b)))

struct Pile {
  Byte cells[24];
  int size;
};

static struct Pile with_cell(struct Pile pile, Byte cell) {
  pile.cells[pile.size++] = cell;
  return pile;
}

// Loops, jumps and writes that depend on the input.
static u32 statements(const Byte* in) {
  struct Pile pile = {{0}, 0};
  u32 sums[4] = {0};
  for (const Byte* at = in; at < in + 6; ++at) {
    const int kind = *at % 8;
    if (kind == 7) break;
    if (kind == 6) continue;
    switch (kind) {
      case 0:
      case 3: pile = with_cell(pile, *at); break;
      case 5: return (u32)(at - in) + sums[1];
      default: sums[kind % 4] |= 1U << (at - in);
    }
  }
  for (u32 bits = in[6] & 15; bits != 0; bits &= bits - 1) sums[__builtin_ctz(bits)] += 100;
  return sums[0] ^ sums[1] << 8 ^ sums[2] << 16 ^ sums[3] << 20 ^ pile.cells[in[7] % 4];
}

static int set_if(int sets) {
  int values[2];
  values[sets] = 1;
  return values[1];
}

static const Byte* address_of(const Byte* byte) { return byte; }

static const Byte* kept_if(int keeps, const Byte* kept) {
  const Byte own = 0;
  return keeps ? kept : address_of(&own);
}

static int sum_of_rounds(int looks_back) {
  const int* last = NULL;
  int sum = 0;
  for (int round = 0; round < 2; ++round) {
    const int own = round;
    if (round > 0 && looks_back) sum += *last;
    last = &own;
  }
  return sum;
}

static int copied_by(int distance) {
  Byte bytes[12] = {1, 2, 3, 4};
  memcpy(bytes + distance, bytes, 4);
  return bytes[4];
}

static int counted_in(int column) {
  int rows[2][3] = {{0}};
  rows[0][column]++;
  return rows[1][0];
}

static int copied_from(int column) {
  const struct Pile piles[2][1] = {0};
  const struct Pile pile = piles[0][column];
  return pile.size;
}

static int length_of(const Byte* start, const Byte* end) { return (int)(end - start); }

// The address just past an array may be taken.
static int lengths_to(int column) {
  const Byte rows[2][3] = {{0}}, whole[3] = {0};
  const Byte* end = &whole[column];
  return length_of(rows[0], &rows[0][column]) + (int)(&rows[1][column] - rows[1]) + (end > whole);
}

// clang-format off
// Scalars.
OPERATION(add, A(u64) + B(u64))
OPERATION(subtract, A(u32) - B(u32))
OPERATION(multiply, A(u64) * B(u64))
OPERATION(multiply_signed, (i64)A(int) * B(int))
OPERATION(divide, A(u32) / (B(u32) | 1))
OPERATION(remainder, A(u64) % (B(u64) | 1))
OPERATION(divide_signed, A(short) / (B(signed char) | 1))
OPERATION(remainder_signed, A(short) % (B(signed char) | 1))
OPERATION(divide_by_six, A(int) / 6 + A(int) % 6)
OPERATION(shift_left, A(u64) << (B(int) & 63))
OPERATION(shift_right, A(u32) >> (B(int) & 31))
OPERATION(shift_signed, A(int) >> (B(int) & 31))
OPERATION(logic, (A(u64) & B(u64)) ^ (~A(u64) | C(u64)))
OPERATION(compare, COMPARISONS(A(u32), B(u32)))
OPERATION(compare_signed, COMPARISONS(A(int), B(int)))
OPERATION(choice, A(int) < 0 ? B(int) : C(int) > 0 && (B(int) < 0 || A(int) > 99))
OPERATION(wide_sum, A(u128) + B(u128) - ((u128)0x1234567890abcdef << 64 | 5))
OPERATION(wide_product, (u128)A(u64) * B(u64))
OPERATION(wide_shift, A(u128) << (B(int) & 127) ^ A(u128) >> (C(int) & 127))
OPERATION(count_ones, __builtin_popcountll(A(u64)))
OPERATION(leading_zeros, _lzcnt_u32(A(u32)))
OPERATION(trailing_zeros, _tzcnt_u64(A(u64)))
OPERATION(swap_bytes, __builtin_bswap64(A(u64)))
OPERATION(rotate_left, __rolq(A(u64), B(int) & 127))
OPERATION(rotate_right, __rord(A(u32), B(int) & 127))
OPERATION(absolute, __builtin_abs(A(short)))
OPERATION(add_overflows, __builtin_add_overflow(A(int), B(int), &(int){0}))
OPERATION(subtract_overflows, __builtin_sub_overflow(A(u32), B(u32), &(u32){0}))
OPERATION(multiply_overflows, __builtin_mul_overflow(A(int), B(int), &(int){0}))
OPERATION(mixed_sum_overflows, __builtin_add_overflow(A(u32), B(u32), &(int){0}))
OPERATION(mixed_product_overflows, __builtin_mul_overflow(A(i64), B(i64), &(u64){0}))
OPERATION(table, in[A(u32) % 90])
OPERATION(lane, A(Words)[B(int) & 7])
OPERATION(pext, _pext_u64(A(u64), B(u64)))
OPERATION(pdep, _pdep_u64(A(u64), B(u64)))
OPERATION(pext32, _pext_u32(A(u32), B(u32)))
OPERATION(pdep32, _pdep_u32(A(u32), B(u32)))
OPERATION(bzhi, _bzhi_u64(A(u64), B(u32)))
OPERATION(bextr, __bextr_u32(A(u32), B(u32) & 0x3F3F))
OPERATION(bounds, lengths_to(A(int) & 3))
OPERATION(statements, statements(in))

// Vectors, of 128 and of 256 bits.
OF_TWO_VECTORS(add_epi8)
OF_TWO_VECTORS(sub_epi16)
OF_TWO_VECTORS(adds_epi8)
OF_TWO_VECTORS(adds_epu16)
OF_TWO_VECTORS(subs_epi16)
OF_TWO_VECTORS(subs_epu8)
OF_TWO_VECTORS(mullo_epi16)
OF_TWO_VECTORS(mulhi_epi16)
OF_TWO_VECTORS(mulhi_epu16)
OF_TWO_VECTORS(mul_epu32)
OF_TWO_VECTORS(madd_epi16)
OF_TWO_VECTORS(maddubs_epi16)
OF_TWO_VECTORS(sad_epu8)
OF_TWO_VECTORS(avg_epu8)
OF_TWO_VECTORS(min_epi8)
OF_TWO_VECTORS(max_epi16)
OF_TWO_VECTORS(min_epu16)
OF_TWO_VECTORS(max_epu32)
OF_TWO_VECTORS(cmpeq_epi8)
OF_TWO_VECTORS(cmpgt_epi16)
OF_TWO_VECTORS(sign_epi8)
OF_TWO_VECTORS(hadd_epi16)
OF_TWO_VECTORS(hadd_epi32)
OF_TWO_VECTORS(packs_epi16)
OF_TWO_VECTORS(packus_epi16)
OF_TWO_VECTORS(packs_epi32)
OF_TWO_VECTORS(packus_epi32)
OF_TWO_VECTORS(unpacklo_epi8)
OF_TWO_VECTORS(unpackhi_epi16)
OF_TWO_VECTORS(shuffle_epi8)
OF_TWO_VECTORS(sllv_epi32)
OF_TWO_VECTORS(srlv_epi64)
OF_TWO_VECTORS(srav_epi32)
OF_A_VECTOR(abs_epi8)
OF_A_VECTOR(movemask_epi8)
OF_A_VECTOR(slli_epi16, B(u32) & 31)
OF_A_VECTOR(srli_epi32, B(u32) & 63)
OF_A_VECTOR(srai_epi16, B(u32) & 31)
OF_A_VECTOR(sll_epi64, B(__m128i))
OF_A_VECTOR(srl_epi16, B(__m128i))
OF_A_VECTOR(sra_epi32, B(__m128i))
OF_A_VECTOR(shuffle_epi32, 0x1B)
OPERATION(blendv, _mm_blendv_epi8(A(__m128i), B(__m128i), C(__m128i)))
OPERATION(blendv_256, _mm256_blendv_epi8(A(__m256i), B(__m256i), C(__m256i)))
OPERATION(blendv_ps, _mm_blendv_ps(A(__m128), B(__m128), C(__m128)))
OPERATION(blendv_pd, _mm256_blendv_pd(A(__m256d), B(__m256d), C(__m256d)))
OPERATION(movemask_ps, _mm256_movemask_ps(A(__m256)))
OPERATION(movemask_pd, _mm_movemask_pd(A(__m128d)))
OPERATION(testz, _mm_testz_si128(A(__m128i), B(__m128i)))
OPERATION(testc, _mm256_testc_si256(A(__m256i), B(__m256i)))
OPERATION(testnzc, _mm_testnzc_si128(A(__m128i), B(__m128i)))
OPERATION(minpos, _mm_minpos_epu16(A(__m128i)))
OPERATION(permute, _mm256_permutevar8x32_epi32(A(__m256i), B(__m256i)))
OPERATION(permute_halves, _mm256_permute2x128_si256(A(__m256i), B(__m256i), 0x21))
OPERATION(align, _mm256_alignr_epi8(A(__m256i), B(__m256i), 5))
OPERATION(shift_bytes, _mm_slli_si128(A(__m128i), 2) | _mm_srli_si128(B(__m128i), 3))
OPERATION(widen, _mm256_cvtepi8_epi16(A(__m128i)))
OPERATION(insert, _mm_insert_epi16(A(__m128i), B(short), 3))
OPERATION(join, _mm256_inserti128_si256(_mm256_castsi128_si256(A(__m128i)), B(__m128i), 1))

// Their names say that they need AVX-512.
WITH_AVX512 OPERATION(avx512_srli, _mm512_srli_epi32(A(__m512i), C(u32) & 63))
WITH_AVX512 OPERATION(avx512_sll, _mm512_sll_epi16(A(__m512i), C(__m128i)))
WITH_AVX512 OPERATION(avx512_srav, _mm512_srav_epi64(A(__m512i), B(__m512i)))

// Undefined behaviour, and exactly when it happens.
UNDEFINED(add, __builtin_add_overflow(A(int), B(int), &(int){0}), A(int) + B(int))
UNDEFINED(multiply, __builtin_mul_overflow(A(int), B(int), &(int){0}), A(int) * B(int))
UNDEFINED(negate, A(u32) << 31 != 0, -(int)(A(u32) << 31))
UNDEFINED(shift, B(u32) > 31, A(u32) >> B(u32))
UNDEFINED(divide, B(u32) == 0, A(u32) / B(u32))
UNDEFINED(quotient, A(u32) << 31 != 0 && B(int) < 0, (int)(A(u32) << 31) / (B(int) < 0 ? -1 : 1))
UNDEFINED(zeros, A(u32) == 0, __builtin_ctz(A(u32)))
UNDEFINED(index, A(signed char) < 0 || A(signed char) >= 96, in[A(signed char)])
UNDEFINED(next_row, (A(int) & 3) == 3, counted_in(A(int) & 3))
UNDEFINED(struct_of_next_row, (A(int) & 1) == 1, copied_from(A(int) & 1))
UNDEFINED(alignment, (A(int) & 3) != 0, *(const int*)(in + (A(int) & 15)))
UNDEFINED(unset, A(int) < 0, set_if(A(int) >= 0))
UNDEFINED(ended, A(int) < 0, *kept_if(A(int) >= 0, in))
UNDEFINED(ended_round, A(int) < 0, sum_of_rounds(A(int) < 0))
UNDEFINED(promise, (A(int) & 3) != 0, *(const Byte*)__builtin_assume_aligned(in + (A(int) & 15), 4))
UNDEFINED(overlap, (A(int) & 7) > 0 && (A(int) & 7) < 4, copied_by(A(int) & 7))
