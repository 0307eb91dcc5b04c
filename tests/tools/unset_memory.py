"""Programs that are right but for an array of marks that they do not clear before its first use."""

import itertools

PROGRAM = """#include <{header}>
#include <stdlib.h>
#include <string.h>
char g[12][8];
int qr[72], qc[72];
__attribute__((noinline)) int pop({parameter}) {{
  {in_pop}
  int popped = 0;
  for (int r = 0; r < 12; r++)
    for (int c = 0; c < 6; c++) {{
      if (g[r][c] == '.' || seen[r][c]{test}) continue;
      int head = 0, tail = 1;
      qr[0] = r; qc[0] = c; seen[r][c] = 1;
      for (; head < tail; head++)
        for (int d = 0; d < 4; d++) {{
          int y = qr[head] + (d == 0) - (d == 1), x = qc[head] + (d == 2) - (d == 3);
          if (y < 0 || y > 11 || x < 0 || x > 5 || seen[y][x]{test} || g[y][x] != g[r][c]) continue;
          seen[y][x] = 1; qr[tail] = y; qc[tail++] = x;
        }}
      for (int i = 0; tail >= 4 && i < tail; i++) g[qr[i]][qc[i]] = '.';
      popped |= tail >= 4;
    }}
  for (int r = 0; r < 12; r++) memset(seen[r], 0, 6 * sizeof seen[r][0]);
  __asm__ volatile("" : : "r"(seen) : "memory");
  return popped;
}}
int main(void) {{
  {in_main}
  for (int r = 0; r < 12; r++) {read};
  int steps = 0;
  for (; pop({argument}); steps++)
    for (int c = 0; c < 6; c++) {{
      int to = 11;
      for (int r = 11; r >= 0; r--) if (g[r][c] != '.') g[to--][c] = g[r][c];
      while (to >= 0) g[to--][c] = '.';
    }}
  {write};
}}
"""
LANGUAGES = {
    "c": {"header": "stdio.h", "read": 'scanf("%s", g[r])', "write": 'printf("%d", steps)'},
    "cpp": {"header": "iostream", "read": "std::cin >> g[r]", "write": "std::cout << steps"},
}
SIZES = [(12, 6), (12, 7), (13, 8), (20, 20), (100, 100), (500, 500)]
KINDS = {"int-is-1": ("int", " == 1"), "int-is-set": ("int", ""), "char-is-set": ("char", "")}


def program(language: str, size: tuple[int, int], kind: str, home: str) -> str:
    """`home` is where the array lies: in main, in the function that pops, or on the heap."""
    cell, test = KINDS[kind]
    array = f"{cell} seen[{size[0]}][{size[1]}]"
    rows = f"{cell} (*seen)[{size[1]}]"
    allocated = f"{rows} = ({cell} (*)[{size[1]}])malloc({size[0]} * sizeof *seen);"
    return PROGRAM.format(
        **LANGUAGES[language],
        test=test,
        parameter="void" if home == "function" else rows,
        argument="" if home == "function" else "seen",
        in_pop=array + ";" if home == "function" else "",
        in_main={"main": array + ";", "function": "", "heap": allocated}[home],
    )


def family() -> dict[str, str]:
    """By file name."""
    return {
        f"{home}-{kind}-{size[0]}x{size[1]}.{language}": program(language, size, kind, home)
        for language, size, kind, home in itertools.product(
            LANGUAGES, SIZES, KINDS, ("main", "function", "heap")
        )
        if language == "c" or (home != "heap" and kind != "int-is-set")
    }
