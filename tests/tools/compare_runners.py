"""Grades each source with the default runners and with fresh processes, and compares the rows."""

import argparse
import csv
import hashlib
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from unset_memory import family

NOT_REPEATABLE = {"erratic", "uninitialised"}


class Graded(NamedTuple):
    verdict: str
    notes: set[str]
    rows: list[tuple[str, str]]


def graded(program: str, source: Path, boards: Path, runner: str, folder: Path) -> Graded:
    """A result that is in the folder already is used again."""
    name = hashlib.sha256(source.read_bytes() + boards.read_bytes()).hexdigest() + runner
    report, matrix = folder / f"{name}.json", folder / f"{name}.csv"
    if not (report.exists() and matrix.exists()):
        options = [f"--runner={runner}", f"--json={report}", f"--matrix={matrix}", "--no-watch"]
        command = [program, "grade", str(source), f"--boards={boards}", *options]
        subprocess.run(command, stdout=subprocess.DEVNULL)
    (result,) = json.loads(report.read_text())["submissions"]
    with open(matrix, encoding="utf-8-sig", newline="") as file:
        rows = [(row["verdict"], row["output"]) for row in csv.DictReader(file)]
    return Graded(result["verdict"], {note["id"] for note in result["notes"]}, rows)


def comparison(default: Graded, fresh: Graded) -> str:
    if (default.verdict, default.rows) == (fresh.verdict, fresh.rows):
        return "agree"
    return "reported as not repeatable" if default.notes & NOT_REPEATABLE else "DIFFER"


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("program")
    parser.add_argument("sources", nargs="*", type=Path)
    parser.add_argument("--boards", default="300", help="how many mixed boards")
    parser.add_argument("--keep", type=Path, help="a folder for the fresh results, which are slow")
    given = parser.parse_intermixed_args()
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        boards = work / "boards.txt"
        generate = [given.program, "gen", "--profile=mixed", "--seed=1", "--count", given.boards]
        boards.write_bytes(subprocess.run(generate, capture_output=True, check=True).stdout)
        made = {} if given.sources else {work / file: text for file, text in family().items()}
        for path, text in made.items():
            path.write_text(text)
        kept = given.keep or work
        kept.mkdir(exist_ok=True)
        for source in given.sources or made:
            default = graded(given.program, source, boards, "auto", work)
            fresh = graded(given.program, source, boards, "fresh", kept)
            result = comparison(default, fresh)
            counts[result] += 1
            differing = sum(one != other for one, other in zip(default.rows, fresh.rows))
            verdicts = f"{default.verdict} and {fresh.verdict}, {differing} rows differ"
            print(f"{source.name}: {result}: {verdicts}", *sorted(default.notes), flush=True)
    print(", ".join(f"{count} {result}" for result, count in counts.items()))
    return 1 if counts["DIFFER"] else 0


if __name__ == "__main__":
    sys.exit(main())
