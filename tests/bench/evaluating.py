"""The figures of solve, check and gen."""

import json
import os
import random
import statistics
import subprocess
import time
from pathlib import Path

from measuring import PROGRAM, ROOT, Command, Race, generate, peak_mebibytes, row, seconds

BOARDS = 4_000_000
DISTINCT = 100_000
KINDS = {
    "4 colours": "--colours 4 --height 12",
    "5 colours": "--colours 5 --height 12",
    "full": "--profile full --colours 4",
}


def repeat(path: Path, text: bytes, times: int) -> Path:
    with path.open("wb") as file:
        for _ in range(times):
            file.write(text)
    return path


def deep_boards(work: Path) -> bytes:
    """Boards of 10 to 18 steps, interleaved."""
    count = DISTINCT // 9 + 1
    texts = [
        generate(work / "k", f"--chains {k} --count {count}").read_bytes() for k in range(10, 19)
    ]
    return b"".join(texts[n % 9][n // 9 * 84 : n // 9 * 84 + 84] for n in range(DISTINCT))


def kernel_nanoseconds(boards: Path, which: str = ".", repetitions: int = 7) -> dict[str, float]:
    command: Command = [
        ROOT / "build/release/tests/kernel_bench",
        "--benchmark_format=json",
        f"--benchmark_filter={which}",
        f"--benchmark_repetitions={repetitions}",
        "--benchmark_min_time=0.1",
        "--benchmark_enable_random_interleaving=true",
        boards,
    ]
    runs = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["benchmarks"]
    medians = [run for run in runs if run.get("aggregate_name") == "median"]
    return {run["run_name"]: 1e9 / run["items_per_second"] for run in medians}


def solve_figures(clean: Path, work: Path) -> dict[str, str]:
    text = clean.read_bytes()
    crlf = repeat(work / "crlf", text.replace(b"\n", b"\r\n"), 1)
    spaced = repeat(
        work / "blank", b"\n".join(text[at : at + 84] for at in range(0, len(text), 84)), 1
    )
    os.sync()  # writing back would take a core from the race
    solve: Command = [PROGRAM, "solve", "--jobs=2"]
    commands: dict[str, Command] = {
        "wc": ["wc", "-l", clean],
        "two": [*solve, clean],
        "one": [PROGRAM, "solve", "--jobs=1", clean],
        "crlf": [*solve, crlf],
        "blank": [*solve, spaced],
    }
    race = Race(commands, rounds=21)
    kernel = kernel_nanoseconds(repeat(work / "kernel", text[: 84 * DISTINCT], 1))
    bfs, library = kernel.pop("bfs"), kernel.pop("library")
    return {
        "wc -l, ns a board": f"{race.time('wc') * 1e9 / BOARDS:.1f}",
        "solve, two cores / wc -l": f"{race.ratio('two', 'wc'):.2f}",
        "solve, one core / wc -l": f"{race.ratio('one', 'wc'):.2f}",
        "solve, CRLF / clean": f"{race.ratio('crlf', 'two'):.2f}",
        "solve, blank lines / clean": f"{race.ratio('blank', 'two'):.2f}",
        "fastest simd kernel, ns a board": f"{min(kernel.values()):.1f}",
        "bfs / the library's answers()": f"{bfs / library:.0f}",
        **{f"bfs / simd kernel, {name}": f"{bfs / kernel[name]:.0f}" for name in sorted(kernel)},
    }


def check_figures(boards: Path) -> dict[str, str]:
    commands: dict[str, Command] = {
        "two": [PROGRAM, "check", "--jobs=2", boards],
        "one": [PROGRAM, "check", "--jobs=1", boards],
        "bfs": [PROGRAM, "solve", "--solver=bfs", "--jobs=1", boards],
    }
    race = Race(commands, rounds=3)
    return {
        "check, one core / two cores": f"{race.ratio('one', 'two'):.2f}",
        "check, two cores / bfs on one": f"{race.ratio('two', 'bfs'):.2f}",
    }


TARGETS = {
    "solve, two cores / wc -l": "at most 1",
    "solve, one core / wc -l": "at most 2.8",
    "solve, CRLF / clean": "at most 3",
    "solve, blank lines / clean": "at most 3",
    "bfs / simd kernel, avx512": "at least 60",
    "bfs / simd kernel, avx2": "at least 25; 60 if it is the fastest",
    "check, one core / two cores": "at least 1.8",
    "check, two cores / bfs on one": "at most 2",
}


def speed(work: Path) -> None:
    columns = []
    for kind in [*KINDS, "deep"]:
        clean = work / "clean"
        if kind == "deep":
            repeat(clean, deep_boards(work), BOARDS // DISTINCT)
        else:
            generate(clean, f"{KINDS[kind]} --count {BOARDS}")
        figures = solve_figures(clean, work)
        if kind != "4 colours":  # where no target is set, a tenth of the boards saves many minutes
            os.truncate(clean, 84 * BOARDS // 10)
        columns.append(figures | check_figures(clean))
    row(f"{BOARDS:,} boards", *KINDS, "deep", target="target on 4 colours")
    for figure in columns[0]:
        row(figure, *(column[figure] for column in columns), target=TARGETS.get(figure, ""))
    print("Beyond the first column, check runs on a tenth of the boards.")


def memory(work: Path) -> None:
    small = generate(work / "small", f"{KINDS['4 colours']} --count {BOARDS}")
    large = repeat(work / "large", small.read_bytes(), 10)
    row("Peak memory, MiB", "4 million", "40 million")
    for command in ("solve", "check"):
        peaks = [peak_mebibytes([PROGRAM, command, "--jobs=2", path]) for path in (small, large)]
        row(command, *(f"{peak:.1f}" for peak in peaks), target="the same, and under 64")


def chains(_work: Path) -> None:
    row("gen --chains K, one core", "boards/s")
    for k in range(1, 19):
        command: Command = [PROGRAM, "gen", f"--chains={k}", "--count=1000", "--jobs=1"]
        rate = 1000 / statistics.median(seconds(command) for _ in range(3))
        row(f"K = {k}", f"{rate:,.0f}", target="1,000" if k <= 16 else "100")


def stated_answers(work: Path) -> None:
    row("solve", "random", "mixed")
    answered, careful = [], []
    for profile, count in (("random", 4_000_000), ("mixed", 200_000)):
        options = f"--profile {profile} --count {count}"
        plain = generate(work / "plain.txt", options)
        stated = generate(work / "stated.txt", options + " --answers")
        for path in (plain, stated):
            path.write_bytes(path.read_bytes() * (4_000_000 // count))
        prose = work / "prose.txt"
        prose.write_bytes(stated.read_bytes()[: 94 * 500_000].rpartition(b"answer")[0])
        prose.write_bytes(prose.read_bytes().replace(b"answer: ", b"The answer is "))
        solve: Command = [PROGRAM, "solve", "--jobs=2"]
        race = Race({"plain": [*solve, plain], "stated": [*solve, stated]}, rounds=11)
        answered.append(f"{race.ratio('stated', 'plain'):.2f}")
        race = Race({"two": [*solve, prose], "one": [PROGRAM, "solve", "-j1", prose]}, rounds=5)
        careful.append(f"{race.ratio('one', 'two'):.2f}")
    row("with gen's answers / without", *answered, target="at most 2")
    row("answers in prose, one core / two", *careful)


def data_files(work: Path) -> None:
    clean = generate(work / "clean.txt", f"{KINDS['4 colours']} --count {DISTINCT}")
    rows = clean.read_text().split()
    boards = [rows[at : at + 12] for at in range(0, len(rows), 12)]
    repeat(clean, clean.read_bytes(), BOARDS // DISTINCT)
    forms = {
        "CSV": ("id,board\n", "b{},{}\n", ""),
        "CSV, a line a row": ("id,board\n", 'b{},"{}"\n', "\n"),
        "JSONL": ("", '{{"id": "b{}", "board": "{}"}}\n', ""),
        "JSONL, with \\n between rows": ("", '{{"id": "b{}", "board": "{}"}}\n', "\\n"),
        "CSV with free text": ("id,board,note\n", "b{},{},{note}\n", ""),
        "JSONL with free text": ("", '{{"id": "b{}", "board": "{}", "note": "{note}"}}\n', ""),
    }
    notes = ["".join(random.choices("abcdefg ", k=random.randrange(40))) for _ in boards]
    solve: Command = [PROGRAM, "solve", "--jobs=2"]
    row("solve, over clean text in and out", "ratio", "peak MiB")
    for name, (head, record, gap) in forms.items():
        text = "".join(
            record.format(n, gap.join(board), note=notes[n]) for n, board in enumerate(boards)
        )
        data = work / "data"
        data.write_text(head + text * (BOARDS // DISTINCT))
        os.sync()
        race = Race({"clean": [*solve, clean], "data": [*solve, data]}, rounds=11)
        ratio, peak = race.ratio("data", "clean"), peak_mebibytes([*solve, data])
        row(f"{name} in", f"{ratio:.2f}", f"{peak:.0f}", target="at most 3")
    os.truncate(clean, 84 * BOARDS // 4)
    for form in ("csv", "jsonl"):
        command: Command = [*solve, clean, "--format", form]
        race = Race({"text": [*solve, clean], "data": command}, rounds=3)
        ratio, peak = race.ratio("data", "text"), peak_mebibytes(command)
        row(f"--format {form}, {race.time('data'):.2f} s a million", f"{ratio:.0f}", f"{peak:.0f}")


def round_trips(work: Path) -> None:
    board = generate(work / "board", "--chains 3 --count 1").read_bytes()
    commands: dict[str, Command] = {"cat": ["cat"], "solve": [PROGRAM, "solve"]}
    row("One board through a pipe and back, microseconds", "median", "99 in 100")
    for name, command in commands.items():
        times = []
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            assert process.stdin and process.stdout
            for _ in range(5000):
                start = time.perf_counter()
                os.write(process.stdin.fileno(), board)
                os.read(process.stdout.fileno(), 4096)
                times.append(1e6 * (time.perf_counter() - start))
        cuts = statistics.quantiles(times, n=100)
        row(name, f"{cuts[49]:.0f}", f"{cuts[98]:.0f}", target="200" if name == "solve" else "")


# It knows the answers to boards on which nothing pops, and takes as long as it is told to.
SPINNING_VARIANT = """#include <stddef.h>
int puyo_chains(const char* cells) { return cells == NULL; }
void puyo_chains_batch(const char* cells, size_t count, int* chains) {
  for (size_t at = 0; at < count; ++at) {
    for (int turn = 0; turn < TURNS; ++turn) __asm__ volatile("" : "+r"(cells));
    chains[at] = 0;
  }
}
"""


def fast_variants(work: Path) -> None:
    boards = generate(work / "boards.txt", "--chains 0 --count 200000")
    boards.write_bytes(boards.read_bytes() * 50)
    fast: list[str | Path] = [PROGRAM, "check", boards, "--reference=simd", "--solvers=simd"]
    for turns in (0, 100, 200):
        (work / f"{turns}.c").write_text(SPINNING_VARIANT.replace("TURNS", str(turns)))
    trivial: Command = [*fast, "--variant", work / "0.c"]
    seconds(trivial)
    race = Race({"default": [PROGRAM, "check", boards], "trivial": trivial}, rounds=3)
    ratio = f"{race.ratio('default', 'trivial'):.1f}"
    row("check / with --reference simd and a variant", ratio, target="at least 10")
    variants = [f"--variant={work}/{turns}.c" for turns in (0, 100, 200)]
    seconds([*fast, *variants, "--json", work / "times.json"])
    row("ns a board, by turns of an empty loop", "quartile", "median", "quartile")
    for solver in json.loads((work / "times.json").read_text())["solvers"]:
        row(Path(solver["name"]).stem, *(f"{ns:.1f}" for ns in solver["ns_a_board"].values()))
