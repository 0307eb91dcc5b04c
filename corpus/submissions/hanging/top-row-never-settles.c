#include <stdio.h>
#include <string.h>

char g[12][8], seen[12][6];
int steps;

int count(int r, int c, char colour) {
  if (r < 0 || r > 11 || c < 0 || c > 5 || seen[r][c] || g[r][c] != colour) return 0;
  seen[r][c] = 1;
  return 1 + count(r - 1, c, colour) + count(r + 1, c, colour) + count(r, c - 1, colour) + count(r, c + 1, colour);
}

void erase(int r, int c, char colour) {
  if (r < 0 || r > 11 || c < 0 || c > 5 || g[r][c] != colour) return;
  g[r][c] = '.';
  erase(r - 1, c, colour), erase(r + 1, c, colour), erase(r, c - 1, colour), erase(r, c + 1, colour);
}

void fall(int c) {
  for (volatile int moved = 1; moved;) {
    moved = 0;
    for (int r = 11; r > 0; r--)
      if (g[r][c] == '.' && g[r - 1][c] != '.') {
        moved = 1;
        if (r > 1) g[r][c] = g[r - 1][c], g[r - 1][c] = '.';
      }
  }
}

int main(void) {
  for (int r = 0; r < 12; r++)
    if (scanf("%s", g[r]) != 1) return 1;
  for (int popped = 1; popped; steps += popped) {
    popped = 0;
    memset(seen, 0, sizeof seen);
    for (int r = 0; r < 12; r++)
      for (int c = 0; c < 6; c++)
        if (g[r][c] != '.' && count(r, c, g[r][c]) >= 4) erase(r, c, g[r][c]), popped = 1;
    for (int c = 0; c < 6; c++) fall(c);
  }
  printf("%d", steps);
  return 0;
}
