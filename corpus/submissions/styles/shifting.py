from collections import deque

field = [list(input()) for _ in range(12)]
dy = [0, 0, 1, -1]
dx = [1, -1, 0, 0]


def search(sy, sx):
    global popped
    queue = deque([(sy, sx)])
    visited[sy][sx] = True
    cells = [(sy, sx)]
    while queue:
        y, x = queue.popleft()
        for d in range(4):
            ny = y + dy[d]
            nx = x + dx[d]
            if 0 <= ny < 12 and 0 <= nx < 6:
                if not visited[ny][nx] and field[ny][nx] == field[sy][sx]:
                    visited[ny][nx] = True
                    queue.append((ny, nx))
                    cells.append((ny, nx))
    if len(cells) >= 4:
        holes.extend(cells)
        popped = True


answer = 0
while True:
    visited = [[False] * 6 for _ in range(12)]
    holes = []
    popped = False
    for i in range(12):
        for j in range(6):
            if field[i][j] != '.' and not visited[i][j]:
                search(i, j)
    if not popped:
        break
    for y, x in sorted(holes):
        for k in range(y, 0, -1):
            field[k][x] = field[k - 1][x]
        field[0][x] = '.'
    answer += 1
print(answer)
