"""Right solutions of several files. Each lets puyos fall outside its entry."""

C = {
    "main.c": """#include <stdio.h>
#include "board.h"
int main(void) {
  char cells[73];
  for (int row = 0; row < 12; row++) scanf("%6s", cells + 6 * row);
  int steps = 0;
  while (pop(cells)) {
    fall(cells);
    steps++;
  }
  printf("%d\\n", steps);
  return 0;
}
""",
    "board.h": """#pragma once
int pop(char* cells);
static void fall(char* cells) {
  for (int column = 0; column < 6; column++) {
    int to = 11;
    for (int row = 11; row >= 0; row--)
      if (cells[6 * row + column] != '.') cells[6 * to-- + column] = cells[6 * row + column];
    for (; to >= 0; to--) cells[6 * to + column] = '.';
  }
}
""",
    "popping.c": """#include "board.h"
int pop(char* cells) {
  int popped = 0;
  char seen[72] = {0};
  for (int start = 0; start < 72; start++) {
    if (seen[start] || cells[start] == '.') continue;
    int group[72], size = 0;
    seen[group[size++] = start] = 1;
    for (int head = 0; head < size; head++) {
      int at = group[head];
      int near[4] = {at - 6, at + 6, at % 6 > 0 ? at - 1 : -1, at % 6 < 5 ? at + 1 : -1};
      for (int k = 0; k < 4; k++)
        if (near[k] >= 0 && near[k] < 72 && !seen[near[k]] && cells[near[k]] == cells[start])
          seen[group[size++] = near[k]] = 1;
    }
    for (int k = 0; size >= 4 && k < size; k++) cells[group[k]] = '.', popped++;
  }
  return popped;
}
""",
}

PYTHON = {
    "main.py": """from game.rules import fall, pop
from reading import grid

steps = 0
while pop(grid):
    fall(grid)
    steps += 1
print(steps)
""",
    "reading.py": "grid = [list(input()) for _ in range(12)]\n",
    "game/rules.py": """def pop(grid):
    seen, gone = set(), []
    for start in [(r, c) for r in range(12) for c in range(6) if grid[r][c] != "."]:
        group = [] if start in seen else [start]
        seen.add(start)
        for r, c in group:
            for y, x in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
                if 0 <= y < 12 and 0 <= x < 6 and (y, x) not in seen and grid[y][x] == grid[r][c]:
                    seen.add((y, x))
                    group.append((y, x))
        gone += group if len(group) >= 4 else []
    for r, c in gone:
        grid[r][c] = "."
    return gone


def fall(grid):
    for c in range(6):
        to = 11
        for r in range(11, -1, -1):
            if grid[r][c] != ".":
                grid[r][c], grid[to][c] = ".", grid[r][c]
                to -= 1
""",
}

JAVA = {
    "Main.java": """public class Main {
  public static void main(String[] args) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    Grid grid = new Grid();
    for (int r = 0; r < 12; r++) grid.cells[r] = in.next().toCharArray();
    int steps = 0;
    for (; grid.pop(); steps++) grid.fall();
    System.out.println(steps);
  }
}
""",
    "Grid.java": """public class Grid {
  char[][] cells = new char[12][];

  int fill(int r, int c, char from, char to) {
    if (r < 0 || r > 11 || c < 0 || c > 5 || cells[r][c] != from) return 0;
    cells[r][c] = to;
    return 1 + fill(r - 1, c, from, to) + fill(r + 1, c, from, to) + fill(r, c - 1, from, to)
        + fill(r, c + 1, from, to);
  }

  boolean pop() {
    boolean popped = false;
    for (int r = 0; r < 12; r++)
      for (int c = 0; c < 6; c++) {
        char colour = cells[r][c];
        if (colour == '.') continue;
        boolean pops = fill(r, c, colour, '#') >= 4;
        fill(r, c, '#', pops ? '.' : colour);
        popped |= pops;
      }
    return popped;
  }

  void fall() {
    for (int c = 0; c < 6; c++) {
      int to = 11;
      for (int r = 11; r >= 0; r--) if (cells[r][c] != '.') cells[to--][c] = cells[r][c];
      for (; to >= 0; to--) cells[to][c] = '.';
    }
  }
}
""",
}

# The top row never falls: the file, its right text, the wrong one, and the lines of that loop.
SLIPS = [
    (C, "board.h", "row >= 0", "row > 0", range(3, 10)),
    (PYTHON, "game/rules.py", "range(11, -1, -1)", "range(11, 0, -1)", range(17, 24)),
    (JAVA, "Grid.java", "r >= 0; r--", "r > 0; r--", range(24, 31)),
]


def in_folder(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}
