"""The Python module beside the C++ library. It runs again in a Python that has the module."""

import importlib
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from evaluating import KINDS, kernel_nanoseconds
from measuring import ROOT, generate, row

BOARDS = 100_000


def speed(work: Path) -> None:
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-build-isolation"]
    env = {**os.environ, "CXX": "clang++-19", "PYTHONPATH": str(work / "site")}
    subprocess.run([*pip, "--no-deps", f"--target={work}/site", str(ROOT)], env=env, check=True)
    subprocess.run([sys.executable, "-B", __file__, str(work)], env=env, check=True)


def module_nanoseconds(boards: object, calls: int) -> float:
    answers = importlib.import_module("puyocheck").answers
    times = []
    for _ in range(calls):
        start = time.thread_time_ns()
        answers(boards)
        times.append(time.thread_time_ns() - start)
    return statistics.median(times) / BOARDS


def compare(work: Path) -> None:
    numpy = importlib.import_module("numpy")
    row("answers() on 100,000 boards, ns a board", "library", "array", "ratio", "strings")
    for kind, options in KINDS.items():
        path = generate(work / "boards.txt", f"{options} --count {BOARDS}")
        text = path.read_text()
        array = numpy.frombuffer(text.replace("\n", "").encode(), "uint8").reshape(-1, 12, 6)
        rounds = [
            (kernel_nanoseconds(path, "library", 3)["library"], module_nanoseconds(array, 101))
            for _ in range(9)
        ]
        strings = module_nanoseconds([text[at : at + 84] for at in range(0, len(text), 84)], 5)
        row(
            kind,
            *(f"{statistics.median(times):.1f}" for times in zip(*rounds)),
            f"{statistics.median(module / library for library, module in rounds):.2f}",
            f"{strings:.0f}",
            target="ratio at most 1.3",
        )


if __name__ == "__main__":
    compare(Path(sys.argv[1]))
