"""The figures of a CI run, of marking, and of audit."""

import os
import statistics
import subprocess
import zipfile
from pathlib import Path

from grading import RIGHT, own_peak_and_seconds
from measuring import PROGRAM, ROOT, generate, row, seconds


def action(work: Path) -> None:
    """Through the Action's script. The full run has its builds cached too."""
    names = ["solution.cpp", "solution.py", "Main.java", "solution.c", "solution.cpp"]
    files = [work / "repository" / str(number) / names[number % 5] for number in range(50)]

    def edit(file: Path, mark: str) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        comment = "#" if file.suffix == ".py" else "//"
        file.write_text(f"{(RIGHT / file.name).read_text()}{comment} {file.parent.name} {mark}\n")

    for file in files:
        edit(file, "")
    report = work / "reports/report.json"
    inputs = {"PATHS": work / "repository", "REPORTS": report.parent, "BASELINE": report}
    script = ["env", f"PUYOCHECK={PROGRAM}", *(f"INPUT_{k}={v}" for k, v in inputs.items())]
    script.append(str(ROOT / "scripts/ci-grade"))
    cold = seconds(script)
    report.unlink()
    full = seconds(script)
    row("ci-grade on 50 solutions", "seconds", "/ full")
    row("all, from source", f"{cold:.1f}")
    row("all, with builds cached: the full run", f"{full:.1f}")
    unchanged = statistics.median(seconds(script) for _ in range(5))
    row("none changed", f"{unchanged:.2f}", f"{unchanged / full:.3f}", target="under 2 s")
    for file in files[:3]:
        edit(file, "changed")
        one = seconds(script)
        row(f"{file.name} changed", f"{one:.2f}", f"{one / full:.3f}", target="under 0.1")


def marking(work: Path) -> None:
    row("grade --marks, a program that always hangs", "time limits")
    for name, body in (("loops", "for (;;) {}"), ("sleeps", "pause();")):
        (work / "a.c").write_text(f"#include <unistd.h>\nint main(void) {{ {body} }}")
        marks = f"--marks={work}/marks.csv"
        _, took = own_peak_and_seconds([PROGRAM, "grade", "--jobs=2", work / "a.c", marks])
        row(name, f"{took:.1f}", target="under 10")

    # Its fall stops one row short of the top.
    falls = 'zip(g, ["."] * (12 - len(column)) + column)'
    (work / "a.py").write_text(
        (RIGHT / "solution.py").read_text().replace(falls, f"[*{falls}][1:]")
    )
    _, took = own_peak_and_seconds([PROGRAM, "grade", "--jobs=2", work / "a.py", marks])
    row("grade --marks, Python that hangs on some boards", "seconds")
    row("a.py", f"{took:.1f}", target="at most 20")

    boards = generate(work / "boards.txt", "--profile mixed --count 10000")
    sources = [RIGHT / "solution.c"] * 4 + [RIGHT.parent / "wrong/counts-depth.c"]
    row("grade --matrix on 10,000 boards, a fifth wrong", "seconds", "own MiB", "file MiB")
    for count in (10, 100):
        os.mkdir(folder := work / str(count))
        for index in range(count):
            (folder / f"{index}.c").write_text(sources[index % 5].read_text())
        matrix = work / "matrix.csv"
        peak, took = own_peak_and_seconds(
            [
                PROGRAM,
                "grade",
                "--jobs=2",
                "--no-watch",
                "--boards",
                boards,
                folder,
                "--matrix",
                matrix,
            ]
        )
        size = matrix.stat().st_size / 2**20
        row(f"{count} submissions", f"{took:.1f}", f"{peak:.0f}", f"{size:.0f}")


def whole_class(work: Path) -> None:
    """From a Moodle download to marks and pages, on the suite. A fifth of the students fail."""
    sources = [RIGHT / "solution.c"] * 4 + [RIGHT.parent / "wrong/counts-depth.c"]
    row("grade --marks --feedback, a class in C", "seconds", "own MiB")
    times = []
    for count in (30, 300):
        with zipfile.ZipFile(download := work / f"{count}.zip", "w") as archive:
            for index in range(count):
                source = f"{sources[index % 5].read_text()}// {count} {index}\n"
                archive.writestr(f"Student {index}_{index + 1}_assignsubmission_file/a.c", source)
        outputs = [f"--marks={work}/{count}.csv", f"--feedback={work}/{count}"]
        peak, took = own_peak_and_seconds([PROGRAM, "grade", "--jobs=2", download, *outputs])
        times.append(took)
        row(f"{count} students", f"{took:.1f}", f"{peak:.0f}")
    row("300 / 30", f"{times[1] / times[0]:.1f}", target="10")


def auditing(work: Path) -> None:
    def cpu_seconds(*arguments: str | Path) -> tuple[str, str]:
        before = os.times()
        done = subprocess.run([PROGRAM, "audit", *arguments], capture_output=True, text=True)
        after = os.times()
        if done.returncode > 1:
            raise RuntimeError(done.stderr)
        return f"{sum(after[2:4]) - sum(before[2:4]):.1f}", done.stdout

    row("audit", "CPU seconds")
    for kind in ("--profile mixed", "--colours 4 --height 12"):
        spent, shown = cpu_seconds(generate(work / "million.txt", f"{kind} --count 1000000"))
        row(f"a million of {kind}", spent, target=f"at most 5. {shown.splitlines()[-1]}")
    boards = generate(work / "boards.txt", "--profile mixed --count 100000")
    spent, kept = cpu_seconds(boards, "--keep=50")
    (work / "kept.txt").write_text(kept)
    verdict = cpu_seconds(work / "kept.txt")[1].splitlines()[-1]
    row("--keep 50 of 100,000 mixed", spent, target=f"at most 10. {verdict}")
