"""Is a wrong variant ever called proved? docs/testing.md has the method."""

import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from mutation_study import OPERATORS, PROGRAM, ROOT, Mutant, changed_lines

VARIANT = ROOT / "corpus/variants/masks.cpp"
WITH_BITS = {**OPERATORS, "&": ["|"], "|": ["&", "^"], "^": ["|"], "~": [""]}


def mutants() -> Iterator[Mutant]:
    source = re.sub(r"#if BUG.*?(#else\n|#endif\n)", "", VARIANT.read_text(), flags=re.DOTALL)
    lines = source.replace("#endif\n", "").splitlines()
    for index, line in enumerate(lines):
        for changed in [] if line.startswith(("#", "//")) else changed_lines(line, WITH_BITS):
            yield Mutant(changed.strip(), "\n".join([*lines[:index], changed, *lines[index + 1 :]]))


def fate(mutant: Mutant, work: Path) -> str:
    source, report, empty = work / "mutant.cpp", work / "report.json", work / "empty.txt"
    source.write_text(mutant.source)
    # The suite would refute most mutants before the prover saw them.
    empty.write_text("......\n" * 12)

    def exit_code(*words: str | Path) -> int:
        return subprocess.run([PROGRAM, *words, source], capture_output=True).returncode

    if exit_code("prove", "--boards", empty, "--json", report, "--time", "40") == 2:
        return "did not compile"
    (result,) = json.loads(report.read_text())["submissions"]
    if result["proof"]["result"] == "proved":
        return "proved" if exit_code("fuzz", "--time", "3") == 0 else "WRONGLY PROVED"
    if result["proof"]["result"] == "undecided":
        return "undecided"
    how = {1: "the empty board", 2: "the prover"}.get(result["tried"], "the exhaustive tests")
    return f"refuted by {how}"


def main() -> int:
    everyone = list(mutants())
    random.Random(1).shuffle(everyone)
    fates: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as work:
        for mutant in everyone[: int(sys.argv[1]) if sys.argv[1:] else 70]:
            result = fate(mutant, Path(work))
            fates[result] += 1
            print(f"{result}: {mutant.name}", flush=True)
    for result, count in fates.most_common():
        print(f"{count:5} {result}")
    return 1 if fates["WRONGLY PROVED"] else 0


if __name__ == "__main__":
    sys.exit(main())
