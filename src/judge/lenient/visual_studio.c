// Included before a submission that was written for Visual Studio. It compiles as C and C++. It
// includes no header, since that would settle _GNU_SOURCE and the like before the source does.
#define __int64 long long
#define _tmain main
#define _TCHAR char
#define _getch puyocheck_getchar
#define getch puyocheck_getchar
#define Sleep(milliseconds) ((void)0)
#define fopen_s(file, name, mode) (!(*(file) = fopen(name, mode)))
#define freopen_s(file, name, mode, stream) (!(*(file) = freopen(name, mode, stream)))

int puyocheck_getchar(void) __asm__("getchar");
int puyocheck_scanf(const char* format, ...) __asm__("scanf");

// Microsoft's takes a size after each %c, %s and %[, which scanf would take for the next target.
static inline int scanf_s(const char* format, ...) {
  void* to[16] = {0};
  int count = 0;
  __builtin_va_list given;
  __builtin_va_start(given, format);
  for (const char* at = format; *at && at[1] && count < 16; ++at) {
    if (*at != '%') continue;
    ++at;
    if (*at == '%' || *at == '*') continue;
    while (*at >= '0' && *at <= '9' && at[1]) ++at;
    to[count++] = __builtin_va_arg(given, void*);
    if (*at == 'c' || *at == 's' || *at == '[') (void)__builtin_va_arg(given, unsigned);
  }
  __builtin_va_end(given);
  return puyocheck_scanf(format, to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8],
                         to[9], to[10], to[11], to[12], to[13], to[14], to[15]);
}

// The size may be left out in C++; a row always fits.
#define gets_s(...) puyocheck_gets(__VA_ARGS__, 0)
static inline char* puyocheck_gets(char* line, ...) {
  char* end = line;
  int letter = puyocheck_getchar();
  if (letter < 0) return 0;
  for (; letter >= 0 && letter != '\n'; letter = puyocheck_getchar()) *end++ = (char)letter;
  *end = 0;
  return line;
}
