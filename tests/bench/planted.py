"""Right solvers with one rare fault planted. The tests and the benchmark of fuzz share them."""

import random
from pathlib import Path

CORPUS = Path(__file__).resolve().parents[2] / "corpus"

# Each is a condition on `start` (the 72 cells), `answer` and `most` (groups in one step).
RARE = {
    "two-rows": '!memcmp(start + 54, "GBYRPG", 6) && !memcmp(start + 66, "PRGGYB", 6)',
    "two-rows-by-cell": " && ".join(
        f"start[{at}] == '{cell}'"
        for at, cell in zip([*range(48, 54), *range(60, 66)], "YPRBGRBBGYPR")
    ),
    "long-chain": "answer == 16 && start[67] == 'P' && start[46] == 'Y'",
    "many-groups": "most == 14 && start[27] == 'R'",
}


def changed(text: str, *pairs: tuple[str, str]) -> str:
    for old, new in pairs:
        assert old in text, old
        text = text.replace(old, new, 1)
    return text


def rare_variant(condition: str) -> str:
    return changed(
        "#include <string.h>\n" + (CORPUS / "variants/queue.c").read_text(),
        ("int answer = 0;", "int answer = 0, most = 0; const char* start = cells;"),
        ("popped = 1;", "if (++popped > most) most = popped;"),
        ("return answer;", f"return answer + ({condition});"),
    )


def rare_program(condition: str) -> str:
    return changed(
        (CORPUS / "submissions/right/solution.cpp").read_text(),
        ("int steps;", "int steps, most; char start[72];"),
        ("for (;; steps++) {", "memcpy(start, g, 72); for (;; steps++) {"),
        ("bool popped = false;", "int popped = 0;"),
        ("popped = true;", "most = max(most, ++popped);"),
        ("cout << steps", f"int answer = steps; cout << steps + ({condition})"),
    )


def middle_chain_program(seed: int) -> str:
    """Wrong at one chain length with three given cells, all drawn by chance. The condition has no
    branch, so coverage is of no help."""
    draw = random.Random(seed)
    tests = [
        f"(start[{at // 6}][{at % 6}] == '{draw.choice('RGBPY')}')"
        for at in draw.sample(range(72), 3)
    ]
    condition = " & ".join([f"(steps == {draw.randint(6, 13)})", *tests])
    return changed(
        (CORPUS / "submissions/right/solution.c").read_text(),
        (
            "  for (int popped",
            "  char start[12][8];\n  memcpy(start, g, sizeof g);\n  for (int popped",
        ),
        ('"%d", steps', f'"%d", steps + ({condition})'),
    )


def example_with(*pairs: tuple[str, str]) -> str:
    return changed((CORPUS / "variants/example.cpp").read_text(), *pairs)


# The last puyo on the board is lost, after which nothing could have popped anyway.
SILENT_GRAVITY = example_with(
    (
        "  return popped;",
        "  if (popped && std::count(cells, cells + 72, '.') == 71) std::fill_n(cells, 72, '.');\n"
        "  return popped;",
    )
)
LANE_LEAK = example_with(
    (
        "chains[i] = puyo_chains(cells + 72 * i);",
        "{ chains[i] = puyo_chains(cells + 72 * i);\n"
        "if (i % 32 == 21 && chains[i - 1] == 7 && cells[72 * i + 68] == 'B') ++chains[i]; }",
    )
)
OVERREAD = example_with(
    (
        "  return steps;",
        "  volatile char past = cells[steps == 17 && cells[70] == 'G' ? 74 : 0];\n  return steps;",
    )
)


def all_planted() -> dict[str, str]:
    """File names and sources."""
    files = {
        "silent-gravity.cpp": SILENT_GRAVITY,
        "lane-leak.cpp": LANE_LEAK,
        "overread.cpp": OVERREAD,
    }
    for name, condition in RARE.items():
        files[f"variant-{name}.c"] = rare_variant(condition)
        files[f"program-{name}.cpp"] = rare_program(condition)
    for seed in range(4):
        files[f"middle-chain-{seed}.c"] = middle_chain_program(seed)
    return files
