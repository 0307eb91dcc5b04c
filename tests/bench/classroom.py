"""The figures of serve."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from measuring import PROGRAM, ROOT, row
from serving import Server

SUBMISSIONS = ROOT / "corpus/submissions"
LANGUAGES = {".c": "c", ".cpp": "cpp", ".py": "python", ".java": "java"}
TEN_STUDENTS = [
    ("right/solution.py", "AC"),
    ("hanging/top-row-never-settles.c", "TLE"),
    ("right/solution.cpp", "AC"),
    ("wrong/shifts-after-each-group.py", "WA"),
    ("right/Main.java", "AC"),
    ("quirks/syntax-error.py", "CE"),
    ("wrong/never-moves-up.cpp", "WA"),
    ("never-stops.py", "TLE"),
    ("right/solution.py", "AC"),
    ("wrong/counts-depth.c", "WA"),
]


def seconds_to_verdict(
    server: Server, name: str, verdict: str, client: int = 0, hint: str = ""
) -> tuple[float, float]:
    """To the verdict, and to the hint if one is asked for."""
    path, start = SUBMISSIONS / name, time.perf_counter()
    source = "while True:\n    pass\n" if name == "never-stops.py" else path.read_text()
    job = server.submit(source, LANGUAGES[path.suffix], client)
    if (got := server.result(job)["verdict"]) != verdict:
        raise RuntimeError(f"{name} got {got}")
    seconds = time.perf_counter() - start
    if hint:
        server.result(job, hint)
    return seconds, time.perf_counter() - start


def mebibytes(process: int) -> float:
    try:
        lines = Path(f"/proc/{process}/smaps_rollup").read_text().splitlines()
    except OSError:
        return 0
    return sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024


def whole_class(_work: Path) -> None:
    with Server(PROGRAM, "--jobs=2") as server:
        row("serve, one right solution", "first, s", "then, s")
        for name in ("solution.py", "solution.cpp", "Main.java"):
            first, *later = (seconds_to_verdict(server, "right/" + name, "AC")[0] for _ in range(4))
            row(
                name,
                f"{first:.1f}",
                f"{statistics.median(later):.1f}",
                target="3" * name.endswith("py"),
            )

        students, own, total = TEN_STUDENTS * 3, 0.0, 0.0
        with ThreadPoolExecutor(len(students)) as pool:
            # The first wrong ones ask for their lines as soon as they can.
            runs = [
                pool.submit(
                    seconds_to_verdict,
                    server,
                    name,
                    verdict,
                    n,
                    "line" * (verdict == "WA" and n < 10),
                )
                for n, (name, verdict) in enumerate(students)
            ]
            while wait(runs, timeout=0.5).not_done:
                own = max(own, mebibytes(server.process.pid))
                total = max(total, own + sum(map(mebibytes, server.descendants())))
        times = [run.result() for run in runs]
        row("Thirty at once, all with the right verdict", "median, s", "last, s")
        for verdict in ("AC", "WA", "CE", "TLE"):
            seconds = [took for (took, _), (_, its) in zip(times, students) if its == verdict]
            row(
                f"{len(seconds)} {verdict}",
                f"{statistics.median(seconds):.0f}",
                f"{max(seconds):.0f}",
            )
        lines = [then for took, then in times if then > took + 0.01]
        row(f"{len(lines)} lines", f"{statistics.median(lines):.0f}", f"{max(lines):.0f}")
        row("Peak MiB: the server, and with all that it ran", f"{own:.0f}", f"{total:.0f}")
