"""Timing that stays fair on a noisy machine, and the table that shows it."""

import statistics
import subprocess
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = ROOT / "build/release/puyocheck"

Command = Sequence[str | Path]


def seconds(command: Command) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


class Race:
    """Runs commands in turn, several times. A ratio is the median of the rounds' ratios."""

    def __init__(self, commands: Mapping[str, Command], rounds: int) -> None:
        self.rounds = [
            {name: seconds(command) for name, command in commands.items()} for _ in range(rounds)
        ]

    def ratio(self, first: str, second: str) -> float:
        return statistics.median(times[first] / times[second] for times in self.rounds)

    def time(self, name: str) -> float:
        return statistics.median(times[name] for times in self.rounds)


def peak_mebibytes(command: Command) -> float:
    # Through GNU time: a child forked from Python would inherit Python's peak.
    timed: Command = ["/usr/bin/time", "--format=%M", *command]
    done = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    if done.returncode > 1:
        raise RuntimeError(done.stderr.decode())
    return int(done.stderr.split()[-1]) / 1024


def generate(path: Path, options: str) -> Path:
    with path.open("wb") as boards:
        subprocess.run([str(PROGRAM), "gen", *options.split()], stdout=boards, check=True)
    return path


def row(figure: str, *cells: str, target: str = "") -> None:
    line = f"{figure:<50}" + "".join(f"{cell:>12}" for cell in cells) + f"   {target}"
    print(line.rstrip(), flush=True)
