import os
from collections import deque

g = [list(row) for row in os.read(0, os.fstat(0).st_size).decode().split()]


def groups():
    seen = set()
    for r in range(12):
        for c in range(6):
            if g[r][c] == "." or (r, c) in seen:
                continue
            group, queue = [(r, c)], deque([(r, c)])
            seen.add((r, c))
            while queue:
                y, x = queue.popleft()
                for p in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)):
                    if 0 <= p[0] < 12 and 0 <= p[1] < 6 and p not in seen and g[p[0]][p[1]] == g[r][c]:
                        seen.add(p)
                        group.append(p)
                        queue.append(p)
            if len(group) >= 4:
                yield group


def fall():
    for c in range(6):
        column = [row[c] for row in g if row[c] != "."]
        for row, cell in zip(g, ["."] * (12 - len(column)) + column):
            row[c] = cell


steps = 0
while found := list(groups()):
    for group in found:
        for r, c in group:
            g[r][c] = "."
    fall()
    steps += 1
print(steps)
