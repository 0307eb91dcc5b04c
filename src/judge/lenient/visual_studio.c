// Put before a submission that was written for Visual Studio. It compiles as C and C++.
#include <stdarg.h>
#include <stdio.h>

#define __int64 long long
#define _tmain main
#define _TCHAR char
#define _getch getchar
#define getch getchar
#define Sleep(milliseconds) ((void)0)
#define fopen_s(file, name, mode) (!(*(file) = fopen(name, mode)))
#define freopen_s(file, name, mode, stream) (!(*(file) = freopen(name, mode, stream)))

// Microsoft's takes a size after each %c, %s and %[, which scanf would take for the next target.
static inline int scanf_s(const char* format, ...) {
  void* to[16] = {0};
  int count = 0;
  va_list given;
  va_start(given, format);
  for (const char* at = format; *at && at[1] && count < 16; ++at) {
    if (*at != '%') continue;
    ++at;
    if (*at == '%' || *at == '*') continue;
    while (*at >= '0' && *at <= '9' && at[1]) ++at;
    to[count++] = va_arg(given, void*);
    if (*at == 'c' || *at == 's' || *at == '[') (void)va_arg(given, unsigned);
  }
  va_end(given);
  return scanf(format, to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8], to[9], to[10],
               to[11], to[12], to[13], to[14], to[15]);
}

// The size may be left out in C++; a row always fits.
#define gets_s(...) puyocheck_gets(__VA_ARGS__, 0)
static inline char* puyocheck_gets(char* line, ...) {
  char* end = line;
  int letter = getchar();
  if (letter == EOF) return NULL;
  for (; letter != EOF && letter != '\n'; letter = getchar()) *end++ = (char)letter;
  *end = 0;
  return line;
}
