/* Union-find on a flat array; gravity by swapping until nothing moves. */
static int find(int* parent, int i) {
  while (parent[i] != i) {
    parent[i] = parent[parent[i]];
    i = parent[i];
  }
  return i;
}

static void unite(int* parent, int* size, int a, int b) {
  a = find(parent, a);
  b = find(parent, b);
  if (a == b) return;
  parent[b] = a;
  size[a] += size[b];
}

int puyo_chains(const char* cells) {
  char board[72];
  for (int i = 0; i < 72; i++) {
    board[i] = cells[i];
  }
  for (int steps = 0; steps < 18; steps++) {
    int parent[72], size[72];
    for (int i = 0; i < 72; i++) {
      parent[i] = i;
      size[i] = 1;
    }
    for (int i = 0; i < 72; i++) {
      if (board[i] == '.') continue;
      if (i % 6 != 5 && board[i + 1] == board[i]) unite(parent, size, i, i + 1);
      if (i / 6 != 11 && board[i + 6] == board[i]) unite(parent, size, i, i + 6);
    }
    int gone = 0;
    for (int i = 0; i < 72; i++) {
      if (size[find(parent, i)] < 4) continue;
      board[i] = '.';
      gone++;
    }
    if (gone == 0) return steps;
    int moved = 1;
    while (moved) {
      moved = 0;
      for (int i = 65; i >= 0; i--) {
        if (board[i] != '.' && board[i + 6] == '.') {
          board[i + 6] = board[i];
          board[i] = '.';
          moved = 1;
        }
      }
    }
  }
  return 18;
}
