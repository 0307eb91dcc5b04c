"""The figures of grade."""

import os
import shutil
import statistics
import subprocess
import time
from pathlib import Path

from measuring import PROGRAM, ROOT, Command, Race, generate, row, seconds

RIGHT = ROOT / "corpus/submissions/right"
SUITE = 5000
MANY = 20_000


def shell_loop(program: str, boards: Path) -> Command:
    """One process a board, in two loops side by side, without even comparing the output."""
    loop = f'for board in "$1"/*[DIGITS].in; do {program} <"$board"; done'
    both = f"{loop.replace('DIGITS', '02468')} & {loop.replace('DIGITS', '13579')}; wait"
    return ["sh", "-c", both, "sh", boards]


def real_python() -> str:
    """The one that grade uses, without any shim in front of it."""
    asked = ["python3", "-c", "import sys; print(sys.executable)"]
    return subprocess.run(asked, capture_output=True, text=True, check=True).stdout.strip()


def speed(work: Path) -> None:
    text = (ROOT / "corpus/suite.txt").read_bytes()
    many = work / "many.txt"
    many.write_bytes(text * (MANY // SUITE))
    subprocess.run(["g++", "-O2", RIGHT / "solution.cpp", "-o", work / "cpp"], check=True)
    subprocess.run(["javac", "-d", work, RIGHT / "Main.java"], check=True)
    cases = [
        ("solution.cpp", f"'{work}/cpp'", 1000, 35),
        ("solution.py", f"'{real_python()}' '{RIGHT}/solution.py'", 100, 60),
        ("Main.java", f"java -XX:+UseSerialGC -cp '{work}' Main", 50, 500),
    ]
    if shutil.which("node"):
        cases.append(("solution.js", f"node '{RIGHT}/solution.js'", 50, 30))
    if shutil.which("rustc"):
        subprocess.run(["rustc", "-O", RIGHT / "solution.rs", "-o", work / "rust"], check=True)
        cases.append(("solution.rs", f"'{work}/rust'", 1000, 5))
    row("grade, boards/s over a shell loop's", "the suite", f"{MANY:,}", "loop, /s")
    for name, program, looped, target in cases:
        boards = work / f"boards-{name}"
        boards.mkdir()
        for index in range(looped):
            start = index * (SUITE // looped) * 84
            (boards / f"{index}.in").write_bytes(text[start : start + 84])
        grade: Command = [PROGRAM, "grade", "--jobs=2", RIGHT / name]
        seconds(grade)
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
        row(name, *(f"{x:.1f}" for x in (*ratios, rate)), target=f"at least {target}")


def from_source(work: Path) -> None:
    """Each round has a new source, and a cache that has seen other sources."""
    earlier = os.environ.get("EARLIER_PUYOCHECK")
    row("grade, from source to verdict", "seconds", "/ earlier" if earlier else "")
    for name in ("solution.cpp", "solution.py", "Main.java"):
        times: list[list[float]] = []
        for number in range(7):
            (work / name).write_text((RIGHT / name).read_text() + "\n" * number)
            programs = [str(PROGRAM), earlier] if earlier else [str(PROGRAM)]
            times.append([seconds([one, "grade", "--jobs=2", work / name]) for one in programs])
        cells = [statistics.median(one[0] for one in times[2:])]
        if earlier:
            cells.append(statistics.median(one[0] / one[1] for one in times[2:]))
        row(name, *(f"{cell:.2f}" for cell in cells), target="at most 1.2" if earlier else "")


def memory(work: Path) -> None:
    row("grade, its own peak", "MiB")
    choices: list[list[str]] = [[], ["--thorough"]]
    for options in choices:
        peak, _ = own_peak_and_seconds([PROGRAM, "grade", RIGHT / "solution.c", *options], 0)
        row(" ".join(options) or "the default suite", f"{peak:.0f}")


def hanging(work: Path) -> None:
    row("grade, a program that always hangs", "time limits")
    for name, body in (("loops", "for (;;) {}"), ("sleeps", "pause();")):
        (work / "a.c").write_text(f"#include <unistd.h>\nint main(void) {{ {body} }}")
        _, took = own_peak_and_seconds([PROGRAM, "grade", "--jobs=2", work / "a.c"])
        row(name, f"{took:.1f}", target="under 10")


def repairs(work: Path) -> None:
    """A class with 13 mistakes of logic, three right programs and two that do not compile."""
    os.mkdir(folder := work / "class")
    for source in [*(RIGHT.parent / "wrong").iterdir(), *(RIGHT.parent / "hanging").iterdir()]:
        shutil.copy(source, folder)
    for name in ("solution.cpp", "solution.py", "Main.java"):
        shutil.copy(RIGHT / name, folder)
    for name in ("syntax-error.py", "missing-include.cpp"):
        shutil.copy(RIGHT.parent / "quirks" / name, folder)
    row("grade, 18 students of whom 13 fail a board", "seconds", "/ first")
    times = []
    for option, target in (("--no-watch", ""), ("--repair", "at most 45")):
        os.environ["XDG_CACHE_HOME"] = str(work / option)
        times.append(own_peak_and_seconds([PROGRAM, "grade", "--jobs=2", folder, option])[1])
        row(option, f"{times[-1]:.1f}", f"{times[-1] / times[0]:.1f}", target=target)


def own_peak_and_seconds(command: Command, code: int = 1) -> tuple[float, float]:
    """The peak of puyocheck itself, in MiB: what wait() reports would be the compiler's."""
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
                peak = int(line.split()[1]) if line.startswith("VmHWM") else peak
            time.sleep(0.02)
    if process.returncode != code:
        raise RuntimeError(f"the exit code should have been {code}")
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
