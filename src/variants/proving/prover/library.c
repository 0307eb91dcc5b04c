// The functions of the C library that a variant is likely to call, so that the prover can follow
// them. A variant's own take their place.
#include <stddef.h>

#define MODEL __attribute__((weak))

MODEL int abs(int value) { return value < 0 ? -value : value; }

// Only the sign of a comparison is promised. The prover takes a byte that was never set to be any.
static int order(unsigned char one, unsigned char other) {
  union {
    int whole;
    char lowest;
  } any;
  any.lowest = 0;
  const int size = (any.whole >> 8 & 0x7FFFFF) + 1;
  return one < other ? -size : size;
}

MODEL int memcmp(const void* one, const void* other, size_t size) {
  int result = 0;
  for (size_t at = size; at-- > 0;) {
    const unsigned char a = ((const unsigned char*)one)[at];
    const unsigned char b = ((const unsigned char*)other)[at];
    if (a != b) result = order(a, b);
  }
  return result;
}

MODEL size_t strlen(const char* text) {
  size_t length = 0;
  while (text[length] != 0) ++length;
  return length;
}

MODEL char* strcpy(char* to, const char* from) {
  return __builtin_memcpy(to, from, strlen(from) + 1);
}

MODEL void* memchr(const void* bytes, int wanted, size_t size) {
  for (const char* at = bytes; at != (const char*)bytes + size; ++at) {
    if (*at == (char)wanted) return (void*)at;
  }
  return NULL;
}

MODEL char* strchr(const char* text, int wanted) { return memchr(text, wanted, strlen(text) + 1); }
