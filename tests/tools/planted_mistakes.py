"""Mistakes to plant in right solutions. The lines that a change touches are the ones to edit."""

from pathlib import Path

SUBMISSIONS = Path(__file__).resolve().parents[2] / "corpus/submissions"

# For each solution: the mistake's name, the right text, and the wrong text.
MISTAKES = {
    "right/solution.c": [
        ("exactly-four", ">= 4)", "== 4)"),
        ("last-row-unsearched", "r > 11 || c < 0 || c > 5 || s", "r > 10 || c < 0 || c > 5 || s"),
        ("top-row-stays", "while (to >= 0)", "while (to > 0)"),
        ("last-column-stays", "c < 6; c++) fall", "c < 5; c++) fall"),
        ("marks-stay", "    memset(seen, 0, sizeof seen);\n", "    memset(seen, 0, 12);\n"),
    ],
    "right/solution.py": [
        ("needs-five", ">= 4", "> 4"),
        ("starts-at-one", "steps = 0", "steps = 1"),
        ("counts-groups", "steps += 1", "steps += len(found)"),
        ("never-moves-left", "(y, x - 1), ", ""),
        ("falls-too-soon", "    fall()\n    steps", "        fall()\n    steps"),
        ("top-row-stays", "zip(g, [", "zip(g[1:], ["),
    ],
    "right/Main.java": [
        ("group-never-cleared", "group.clear();", "group.size();"),
        ("needs-three", "< 4)", "< 3)"),
        ("small-group-ends-row", "< 4) continue", "< 4) break"),
        ("top-row-unmoved", "r = 11; r >= 0", "r = 11; r > 0"),
    ],
    "styles/shifting.py": [
        ("unsorted", "sorted(holes)", "holes"),
        ("shared-rows", "[[False] * 6 for _ in range(12)]", "[[False] * 6] * 12"),
        ("three-directions", "range(4)", "range(3)"),
        ("wrong-direction", "dx = [1, -1, 0, 0]", "dx = [1, 1, 0, 0]"),
        ("start-not-counted", "cells = [(sy, sx)]", "cells = []"),
        ("shift-stops-short", "range(y, 0, -1)", "range(y, 1, -1)"),
        ("swapped", "search(i, j)", "search(j, i)"),
    ],
    "styles/bubbling.cpp": [
        ("falls-one-row", "while (at < 11", "if (at < 11"),
        ("top-row-stays", "r = 10; r >= 0", "r = 10; r > 0"),
        ("last-group-decides", "if (burst(i, j)) any = true;", "any = burst(i, j);"),
        ("falls-too-soon", "any = true;", "{ any = true; drop(); }"),
        ("scan-ends-at-empty", "[j] == '.') continue", "[j] == '.') break"),
        ("marks-unset", "bool seen[12][6] = {};", "bool seen[12][6];"),
        ("top-down-fall", "r = 10; r >= 0; r--", "r = 0; r <= 10; r++"),
    ],
    "styles/Lists.java": [
        ("string-identity", "map[nx][ny].equals(map[x][y])", "map[nx][ny] == map[x][y]"),
        ("skips-after-removal", "remove(k--)", "remove(k)"),
        ("counts-groups", "count++", "count += groups"),
        ("from-the-start-cell", "now[1] + dy[d]", "y + dy[d]"),
        ("last-row-unsearched", "nx > 11", "nx > 10"),
    ],
}


def planted() -> dict[str, tuple[str, set[int]]]:
    """By a file's name: its text, and the lines to edit."""
    files = {}
    for solution, mistakes in MISTAKES.items():
        path = SUBMISSIONS / solution
        right = path.read_text()
        for name, old, new in mistakes:
            if right.count(old) != 1:
                raise ValueError(f"{solution} does not hold {old!r} exactly once")
            wrong = right.replace(old, new)
            pairs = enumerate(zip(right.split("\n"), wrong.split("\n")), 1)
            lines = {number for number, (one, other) in pairs if one != other}
            files[f"{path.stem}-{name}{path.suffix}"] = wrong, lines
    return files
