"""The figures of grade."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from measuring import PROGRAM, ROOT, Command, Race, generate, row, seconds

RIGHT = ROOT / "corpus/submissions/right"
SUITE = 1200
MANY = 12_000


def shell_loop(program: str, boards: Path) -> Command:
    """One process a board, in two loops side by side, without even comparing the output."""
    loop = f'for board in "$1"/*[DIGITS].in; do {program} <"$board"; done'
    both = f"{loop.replace('DIGITS', '02468')} & {loop.replace('DIGITS', '13579')}; wait"
    return ["sh", "-c", both, "sh", boards]


def speed(work: Path) -> None:
    text = (ROOT / "corpus/suite.txt").read_bytes()
    many = work / "many.txt"
    many.write_bytes(text * (MANY // SUITE))
    subprocess.run(["g++", "-O2", RIGHT / "solution.cpp", "-o", work / "cpp"], check=True)
    subprocess.run(["javac", "-d", work, RIGHT / "Main.java"], check=True)
    cases = [
        ("solution.cpp", f"'{work}/cpp'", 1200, 3),
        ("solution.py", f"'{sys.executable}' '{RIGHT}/solution.py'", 200, 8),
        ("Main.java", f"java -XX:+UseSerialGC -cp '{work}' Main", 60, 50),
    ]
    row("grade, boards/s over a shell loop's", "the suite", f"{MANY:,}", "loop, /s", "cold, s")
    for name, program, looped, target in cases:
        boards = work / f"boards-{name}"
        boards.mkdir()
        for index in range(looped):
            start = index * (SUITE // looped) * 84
            (boards / f"{index}.in").write_bytes(text[start : start + 84])
        grade: Command = [PROGRAM, "grade", "--jobs=2", RIGHT / name]
        shutil.rmtree(work / "puyocheck", ignore_errors=True)
        cold = seconds(grade)
        race = Race(
            {
                "loop": shell_loop(program, boards),
                "suite": grade,
                "many": [*grade, "--boards", many],
            },
            rounds=3,
        )
        ratios = [
            race.ratio("loop", run) * count / looped
            for run, count in (("suite", SUITE), ("many", MANY))
        ]
        rate = looped / race.time("loop")
        row(
            name,
            *(f"{x:.1f}" for x in (*ratios, rate, cold)),
            target=f"at least {target}; about 3 s",
        )


def hanging(work: Path) -> None:
    row("grade, a program that always hangs", "time limits")
    for name, body in (("loops", "for (;;) {}"), ("sleeps", "pause();")):
        (work / "a.c").write_text(f"#include <unistd.h>\nint main(void) {{ {body} }}")
        _, took = own_peak_and_seconds([PROGRAM, "grade", "--jobs=2", work / "a.c"])
        row(name, f"{took:.1f}", target="under 10")


def own_peak_and_seconds(command: Command) -> tuple[float, float]:
    """The peak of puyocheck itself, in MiB: what wait() reports would be the compiler's."""
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
                peak = int(line.split()[1]) if line.startswith("VmHWM") else peak
            time.sleep(0.02)
    if process.returncode != 1:
        raise RuntimeError("some of the submissions should have failed")
    return peak / 1024, time.perf_counter() - start


def scaling(work: Path) -> None:
    boards = generate(work / "boards.txt", "--profile mixed --count 24")
    sources = [RIGHT / "solution.c"] * 4 + [RIGHT.parent / "wrong/counts-depth.c"]
    times = []
    row("grade, distinct C files on 24 boards, a fifth wrong", "seconds", "own MiB")
    for count in (100, 1000):
        folder = work / str(count)
        os.mkdir(folder)
        for index in range(count):
            (folder / f"{index}.c").write_text(
                f"{sources[index % 5].read_text()}// {count} {index}\n"
            )
        peak, took = own_peak_and_seconds(
            [PROGRAM, "grade", "--jobs=2", "--boards", boards, folder]
        )
        times.append(took)
        row(f"{count:,} submissions", f"{took:.1f}", f"{peak:.0f}", target="under 256 MiB")
    row("1,000 / 100", f"{times[1] / times[0]:.1f}", target="10")
