#include <cstring>
#include <iostream>
#include <vector>
using namespace std;

char g[12][6];
bool seen[12][6];
vector<pair<int, int>> group;

void fill(int r, int c, char colour) {
  if (r < 0 || r > 11 || c < 0 || c > 5 || seen[r][c] || g[r][c] != colour) return;
  seen[r][c] = true;
  group.push_back({r, c});
  fill(r - 1, c, colour), fill(r + 1, c, colour), fill(r, c - 1, colour), fill(r, c + 1, colour);
}

void fall() {
  for (int c = 0; c < 6; c++)
    for (int r = 11, to = 11; r >= 0; r--)
      if (g[r][c] != '.') swap(g[r][c], g[to--][c]);
}

int steps;

int main() {
  for (auto& row : g)
    for (char& cell : row) cin >> cell;
  for (;; steps++) {
    memset(seen, 0, 6 * 6);
    bool popped = false;
    for (int r = 0; r < 12; r++)
      for (int c = 0; c < 6; c++) {
        if (g[r][c] == '.') continue;
        group.clear();
        fill(r, c, g[r][c]);
        if (group.size() < 4) continue;
        popped = true;
        for (auto p : group) g[p.first][p.second] = '.';
      }
    if (!popped) break;
    fall();
  }
  cout << steps << endl;
}
