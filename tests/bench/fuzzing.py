"""The figures of fuzz, prove, bench and of check --variant."""

import json
import re
import resource
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

from measuring import PROGRAM, ROOT, Command, Race, generate, row, seconds
from planted import all_planted

VARIANT = ROOT / "corpus/variants/queue.c"
BITBOARD = ROOT / "corpus/variants/masks.cpp"
WHOLE_PROGRAM = ROOT / "corpus/submissions/right/solution.cpp"


def report(command: Command, work: Path) -> Any:
    subprocess.run([PROGRAM, *command, "--json", work / "report.json"], stdout=subprocess.DEVNULL)
    return json.loads((work / "report.json").read_text())


def loop_rate(work: Path) -> float:
    """Two loops side by side; each generates a board, runs both programs, and compares."""
    rounds = 400
    subprocess.run(["g++", "-O2", WHOLE_PROGRAM, "-o", work / "theirs"], check=True)
    loop = f"""compare() {{ for seed in $(seq {rounds}); do
                 "$1" gen --seed "$seed" -j1 >"$2/$3.in"
                 [ "$("$1" solve -j1 <"$2/$3.in")" = "$("$2/theirs" <"$2/$3.in")" ] || exit 1
               done; }}
               compare "$1" "$2" a & compare "$1" "$2" b; wait"""
    return 2 * rounds / seconds(["sh", "-c", loop, "sh", PROGRAM, work])


def boards_a_processor_second(source: Path, work: Path) -> float:
    """Of the whole command and all its processes, with the builds cached."""
    report(["fuzz", source, "--runs=1"], work)
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    tried: int = report(["fuzz", source, "--jobs=2"], work)["submissions"][0]["tried"]
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return tried / (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def speed(work: Path) -> None:
    row("fuzz, two cores", "boards/s", "loop, /s", "ratio")
    for name, source, target in (("whole program", WHOLE_PROGRAM, 20), ("variant", VARIANT, 100)):
        notes = report(["fuzz", source, "--jobs=2", "--time=10"], work)["submissions"][0]["notes"]
        rate = int(re.findall(r"\(([\d,]+) a second", notes[-1]["text"])[0].replace(",", ""))
        loop = loop_rate(work)
        row(name, f"{rate:,}", f"{loop:.0f}", f"{rate / loop:.0f}", target=f"at least {target}")

    rate = round(boards_a_processor_second(BITBOARD, work))
    row("a bitboard variant, boards a processor second", f"{rate:,}", target="at least 250,000")

    boards = generate(work / "boards.txt", "--colours 4 --height 12 --count 1000000")
    check: Command = ["check", boards, "--jobs=2", "--solvers=bfs"]
    bfs, variant = report([*check, "--variant", VARIANT], work)["solvers"]
    race = Race({"alone": [PROGRAM, *check], "both": [PROGRAM, *check, "--variant", VARIANT]}, 3)
    row("check --variant, a plain BFS / the built-in one", "ratio")
    row(
        "processor time, as reported",
        f"{variant['seconds'] / bfs['seconds']:.2f}",
        target="at most 1.5",
    )
    row("wall time that it adds", f"{race.ratio('both', 'alone') - 1:.2f}", target="at most 1.5")


def proofs(work: Path) -> None:
    row("prove, two cores", "result", "seconds")
    cases: list[tuple[str, Command]] = [
        ("masks.cpp, building the prover too", [BITBOARD]),
        ("masks.cpp", [BITBOARD]),
        ("arrays.c", [BITBOARD.with_name("arrays.c")]),
        ("planes.cpp", [BITBOARD.with_name("planes.cpp"), "--flag=-mavx2"]),
    ]
    for bug in range(1, 5):
        cases.append((f"masks.cpp, fault {bug}", [BITBOARD, f"--flag=-DBUG={bug}"]))
    for name, words in cases:
        start = time.perf_counter()
        proof = report(["prove", "--jobs=2", *words], work)["submissions"][0]["proof"]
        result = proof["result"] + (" in part" if proof["claims"] and proof["gaps"] else "")
        row(name, result, f"{time.perf_counter() - start:.1f}")


def equal_sources(work: Path) -> None:
    """The copy has a build of its own. The third does the work of 1 board in 16 twice."""
    source = BITBOARD.read_text()
    (work / "copy.cpp").write_text("// A copy.\n" + source)
    (work / "slower.cpp").write_text(
        source.replace("puyo_chains", "once")
        + """extern "C" int puyo_chains(const char* cells) {
               static unsigned calls;
               int (*volatile count)(const char*) = once;
               if (++calls % 16 == 0) count(cells);
               return once(cells);
             }"""
    )
    row("bench: runs in which it reads as", "runs", "equal", "slower", "width, %")
    for limit, runs in ((0.1, 100), (5, 20)):
        command: Command = [
            "bench",
            BITBOARD,
            work / "copy.cpp",
            work / "slower.cpp",
            f"--time={limit}",
        ]
        results = [report(command, work)["solvers"] for _ in range(runs)]
        for place, name in ((1, "a copy"), (2, "more work")):
            bounds = [solvers[place]["interval"] for solvers in results]
            equal = sum(low <= 1 <= high for low, high in bounds)
            slower = sum(low > 1 for low, _ in bounds)
            width = 100 * statistics.median(high - low for low, high in bounds)
            row(f"{name}, --time {limit}", f"{runs}", f"{equal}", f"{slower}", f"{width:.1f}")


def planted_faults(work: Path) -> None:
    row("fuzz --time 30, two cores, ten seeds", "the suite", "found", "median, s")
    for name, source in all_planted().items():
        (work / name).write_text(source)
        graded = report(["grade", work / name], work)["submissions"][0]["verdict"]
        found, times = 0, []
        for seed in range(1, 11):
            start = time.perf_counter()
            # A memory error does not end the search, so a shorter one has to find it.
            limit = 6 if name.startswith("overread") else 30
            result = report(
                ["fuzz", work / name, "--jobs=2", f"--time={limit}", f"--seed={seed}"], work
            )
            found += result["submissions"][0]["counterexample"] is not None
            times.append(time.perf_counter() - start)
        suite = "misses" if graded == "AC" else "catches"
        row(name, suite, f"{found}", f"{statistics.median(times):.1f}", target="at least 9")
