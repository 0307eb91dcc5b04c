/* Each column is a stack; groups are labelled by recursion; gravity drops the popped entries. */
struct field {
  char stack[6][12];
  int height[6];
  int label[6][12];
};

static int paint(struct field* f, int x, int y, char colour, int label) {
  if (x < 0 || x > 5 || y < 0 || y >= f->height[x]) return 0;
  if (f->label[x][y] != 0 || f->stack[x][y] != colour) return 0;
  f->label[x][y] = label;
  int size = 1;
  size += paint(f, x - 1, y, colour, label);
  size += paint(f, x + 1, y, colour, label);
  size += paint(f, x, y - 1, colour, label);
  size += paint(f, x, y + 1, colour, label);
  return size;
}

static int step(struct field* f) {
  int sizes[73];
  int labels = 0;
  for (int x = 0; x <= 5; x++) {
    for (int y = 0; y <= 11; y++) {
      f->label[x][y] = 0;
    }
  }
  for (int x = 0; x <= 5; x++) {
    for (int y = 0; y < f->height[x]; y++) {
      if (f->label[x][y] > 0) continue;
      labels++;
      sizes[labels] = paint(f, x, y, f->stack[x][y], labels);
    }
  }
  int removed = 0;
  for (int x = 0; x <= 5; x++) {
    int kept = 0;
    for (int y = 0; y < f->height[x]; y++) {
      if (sizes[f->label[x][y]] > 3) continue;
      f->stack[x][kept] = f->stack[x][y];
      kept++;
    }
    removed += f->height[x] - kept;
    f->height[x] = kept;
  }
  return removed;
}

int puyo_chains(const char* cells) {
  struct field f;
  for (int x = 0; x <= 5; x++) {
    f.height[x] = 0;
    for (int row = 11; row >= 0; row--) {
      if (cells[6 * row + x] == '.') break;
      f.stack[x][f.height[x]] = cells[6 * row + x];
      f.height[x]++;
    }
  }
  int chain = 0;
  while (step(&f) > 0) {
    chain++;
  }
  return chain;
}
