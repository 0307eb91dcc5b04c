/* Small arrays and loops of fixed length, which is what `prove` can follow. */
#include <string.h>

enum { ROWS = 12, COLUMNS = 6 };

static const int kDown[4] = {-1, 1, 0, 0};
static const int kRight[4] = {0, 0, -1, 1};

/* Whether the neighbour on that side is a puyo of the same colour. */
static int is_joined(const char* cells, int row, int column, int side) {
  const int r = row + kDown[side];
  const int c = column + kRight[side];
  if (r < 0 || r >= ROWS || c < 0 || c >= COLUMNS) return 0;
  return cells[row * COLUMNS + column] != '.' &&
         cells[row * COLUMNS + column] == cells[r * COLUMNS + c];
}

/* A group of four has a core: a puyo with three joins, or two joined puyos with two each. */
static int pop(char* cells) {
  int joins[ROWS][COLUMNS] = {0};
  int is_core[ROWS][COLUMNS];
  int pops[ROWS][COLUMNS];
  for (int r = 0; r < ROWS; r++)
    for (int c = 0; c < COLUMNS; c++)
      for (int side = 0; side < 4; side++) joins[r][c] += is_joined(cells, r, c, side);

  for (int r = 0; r < ROWS; r++)
    for (int c = 0; c < COLUMNS; c++) {
      is_core[r][c] = joins[r][c] >= 3;
      for (int side = 0; side < 4; side++)
        if (is_joined(cells, r, c, side) && joins[r][c] >= 2 &&
            joins[r + kDown[side]][c + kRight[side]] >= 2)
          is_core[r][c] = 1;
    }

  for (int r = 0; r < ROWS; r++)
    for (int c = 0; c < COLUMNS; c++) {
      pops[r][c] = is_core[r][c];
      for (int side = 0; side < 4; side++)
        if (is_joined(cells, r, c, side) && is_core[r + kDown[side]][c + kRight[side]])
          pops[r][c] = 1;
    }

  int count = 0;
  for (int r = 0; r < ROWS; r++)
    for (int c = 0; c < COLUMNS; c++)
      if (pops[r][c]) {
        cells[r * COLUMNS + c] = '.';
        count++;
      }
  return count;
}

static void fall(char* cells) {
  for (int c = 0; c < COLUMNS; c++) {
    int to = ROWS - 1;
    for (int r = ROWS - 1; r >= 0; r--) {
      const char cell = cells[r * COLUMNS + c];
      cells[r * COLUMNS + c] = '.';
      if (cell != '.') cells[to-- * COLUMNS + c] = cell;
    }
  }
}

int puyo_step(char* cells) {
  const int count = pop(cells);
  fall(cells);
  return count;
}

int puyo_chains(const char* start) {
  char cells[ROWS * COLUMNS];
  memcpy(cells, start, sizeof cells);
  int steps = 0;
  while (puyo_step(cells) > 0) steps++;
  return steps;
}
