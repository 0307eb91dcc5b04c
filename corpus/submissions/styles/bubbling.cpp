#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

string board[12];
int dr[4] = {-1, 1, 0, 0};
int dc[4] = {0, 0, -1, 1};

bool burst(int row, int col) {
    bool seen[12][6] = {};
    char colour = board[row][col];
    queue<pair<int, int>> q;
    vector<pair<int, int>> cells;
    q.push({row, col});
    seen[row][col] = true;
    while (!q.empty()) {
        int r = q.front().first;
        int c = q.front().second;
        q.pop();
        cells.push_back({r, c});
        for (int d = 0; d < 4; d++) {
            int nr = r + dr[d];
            int nc = c + dc[d];
            if (nr < 0 || nr >= 12 || nc < 0 || nc >= 6) continue;
            if (seen[nr][nc] || board[nr][nc] != colour) continue;
            seen[nr][nc] = true;
            q.push({nr, nc});
        }
    }
    if (cells.size() < 4) return false;
    for (auto cell : cells) board[cell.first][cell.second] = '.';
    return true;
}

void drop() {
    for (int c = 0; c < 6; c++) {
        for (int r = 10; r >= 0; r--) {
            int at = r;
            while (at < 11 && board[at + 1][c] == '.') {
                board[at + 1][c] = board[at][c];
                board[at][c] = '.';
                at++;
            }
        }
    }
}

int main() {
    for (int i = 0; i < 12; i++) cin >> board[i];
    int chain = 0;
    while (true) {
        bool any = false;
        for (int i = 0; i < 12; i++) {
            for (int j = 0; j < 6; j++) {
                if (board[i][j] == '.') continue;
                if (burst(i, j)) any = true;
            }
        }
        if (!any) break;
        drop();
        chain++;
    }
    cout << chain;
}
