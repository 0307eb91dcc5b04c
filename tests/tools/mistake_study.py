"""Grades wrong solutions one by one, and counts how often the report names the line to edit."""

import argparse
import csv
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

from planted_mistakes import planted


class Finding(NamedTuple):
    is_line: bool  # the first place is tested, and starts at a line to edit
    is_held: bool  # it holds such a line
    is_tested: bool
    is_repaired: bool
    seconds: float


def labelled(table: Path) -> dict[Path, set[int]]:
    """Each row has a source, relative to the table, and its lines to edit, such as 7,12-14."""
    sources = {}
    with open(table, newline="") as file:
        for name, spans in csv.reader(file, delimiter="\t"):
            ends = [[int(end) for end in span.split("-")] for span in spans.split(",")]
            sources[table.parent / name] = {n for one in ends for n in range(one[0], one[-1] + 1)}
    return sources


def study(command: list[str], source: Path, lines: set[int], work: Path) -> Finding:
    report = work / "report.json"
    start = time.perf_counter()
    subprocess.run([*command, str(source), f"--json={report}"], stdout=subprocess.DEVNULL)
    seconds = time.perf_counter() - start
    (result,) = json.loads(report.read_text())["submissions"]
    places: list[dict[str, Any]] = (result["counterexample"] or {}).get("places", [])
    first = places[0] if places else {"line": 0, "last_line": 0, "basis": "none"}
    is_tested = first["basis"] == "tested"
    finding = Finding(
        is_tested and first["line"] in lines,
        any(first["line"] <= line <= first["last_line"] for line in lines),
        is_tested,
        result["repair"] is not None,
        seconds,
    )
    mark = "line" if finding.is_line else "held" if finding.is_held else "MISSED"
    shown = [f"{p['line']}-{p['last_line']} {p['basis']} {p.get('reason', '')}" for p in places]
    edits = (result["edit_search"] or {}).get("edits", 0)
    print(f"{source.name}: {mark}, {seconds:.1f} s, {edits} edits:", "; ".join(shown), flush=True)
    return finding


def summarise(findings: list[Finding], has_repairs: bool) -> None:
    counts = {
        "the first place is the line to edit": [one.is_line for one in findings],
        "the first place holds the mistake": [one.is_held for one in findings],
        "a tested place is elsewhere": [one.is_tested and not one.is_held for one in findings],
    }
    if has_repairs:
        counts["repaired"] = [one.is_repaired for one in findings]
    for title, marks in counts.items():
        print(f"{title}: {sum(marks)} of {len(marks)}")
    found = [one.seconds for one in findings if (one.is_repaired if has_repairs else one.is_tested)]
    if found:
        goal = "a checked patch" if has_repairs else "a tested line"
        print(f"median to {goal}: {statistics.median(found):.1f} s")


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("program")
    parser.add_argument("--labels", type=Path, help="other solutions than the planted ones")
    parser.add_argument("--repair", action="store_true")
    given = parser.parse_args()
    command = [given.program, "grade", "--lenient", *(["--repair"] if given.repair else [])]
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        sources = labelled(given.labels) if given.labels else {}
        for file, (text, lines) in ({} if given.labels else planted()).items():
            (work / file).write_text(text)
            sources[work / file] = lines
        summarise([study(command, *one, work) for one in sources.items()], given.repair)
    return 0


if __name__ == "__main__":
    sys.exit(main())
