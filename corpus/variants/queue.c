/* Breadth-first search on a grid; gravity with a write position. */
int puyo_chains(const char* cells) {
  char grid[12][6];
  int dr[4] = {-1, 1, 0, 0};
  int dc[4] = {0, 0, -1, 1};
  for (int i = 0; i < 12; i++) {
    for (int j = 0; j < 6; j++) {
      grid[i][j] = cells[i * 6 + j];
    }
  }
  int answer = 0;
  while (1) {
    int visited[12][6] = {{0}};
    int popped = 0;
    for (int i = 0; i < 12; i++) {
      for (int j = 0; j < 6; j++) {
        if (grid[i][j] == '.' || visited[i][j]) continue;
        int rows[72], columns[72];
        int head = 0, tail = 0;
        rows[tail] = i;
        columns[tail] = j;
        tail++;
        visited[i][j] = 1;
        while (head < tail) {
          int r = rows[head], c = columns[head];
          head++;
          for (int d = 0; d < 4; d++) {
            int nr = r + dr[d], nc = c + dc[d];
            if (nr < 0 || nr >= 12 || nc < 0 || nc >= 6) continue;
            if (visited[nr][nc] || grid[nr][nc] != grid[i][j]) continue;
            visited[nr][nc] = 1;
            rows[tail] = nr;
            columns[tail] = nc;
            tail++;
          }
        }
        if (tail >= 4) {
          popped = 1;
          for (int k = 0; k < tail; k++) {
            grid[rows[k]][columns[k]] = '.';
          }
        }
      }
    }
    if (!popped) break;
    answer++;
    for (int j = 0; j < 6; j++) {
      int write = 11;
      for (int i = 11; i >= 0; i--) {
        if (grid[i][j] == '.') continue;
        char puyo = grid[i][j];
        grid[i][j] = '.';
        grid[write][j] = puyo;
        write--;
      }
    }
  }
  return answer;
}
