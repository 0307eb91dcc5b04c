"""Does the suite catch mistakes that it was not built for? docs/testing.md has the method."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = ROOT / "build/release/puyocheck"
SOLUTIONS = [ROOT / "corpus/variants" / name for name in ("queue.c", "stacks.c", "sets.c")]
# Uninitialised variables are zeroed, so that a mutant acts the same in every run.
COMPILE = ["gcc", "-O1", "-w", "-fno-aggressive-loop-optimizations", "-ftrivial-auto-var-init=zero"]

OPERATORS = {
    "<": ["<=", ">"],
    "<=": ["<", "=="],
    ">": [">=", "<"],
    ">=": [">", "=="],
    "==": ["!=", ">=", "<="],
    "!=": ["==", "<", ">"],
    "&&": ["||"],
    "||": ["&&"],
    "+": ["-"],
    "-": ["+"],
    "%": ["/"],
    "/": ["%"],
    "++": ["--", "+= 2"],
    "--": ["++", "-= 2"],
    "+=": ["=", "-="],
    "<<": [">>"],
    ">>": ["<<"],
    "!": [""],
    "continue": ["break"],
    "break": ["continue"],
    "'.'": ["'R'", "'P'"],
}
TOKEN = re.compile(r"'.'|\w+|->|\+\+|--|<<|>>|&&|\|\||[-+<>=!]=|\S")


@dataclass(frozen=True)
class Mutant:
    name: str
    source: str


def changed_lines(line: str, operators: dict[str, list[str]] = OPERATORS) -> Iterator[str]:
    for token in TOKEN.finditer(line):
        word = token.group()
        others = [f"({int(word) + step})" for step in (-1, 1)] if word.isdigit() else []
        for other in operators.get(word, others):
            yield line[: token.start()] + other + line[token.end() :]
    if line.endswith(";") and not re.match(r"\s*(int|char|struct|return|})", line):
        yield "; /* dropped */"


def mutants(solution: Path) -> Iterator[Mutant]:
    lines = solution.read_text().splitlines()
    for index, line in enumerate(lines[1:], start=1):
        for changed in changed_lines(line):
            source = "\n".join(lines[:index] + [changed] + lines[index + 1 :])
            yield Mutant(f"{solution.name}:{index + 1}: {changed.strip()}", source)


def write_records(boards: bytes, path: Path) -> None:
    solved = subprocess.run(
        [PROGRAM, "solve", "--solver=bfs"], input=boards, capture_output=True, check=True
    )
    cells = boards.replace(b"\n", b"")
    with path.open("wb") as records:
        for index, answer in enumerate(solved.stdout.split()):
            records.write(cells[72 * index : 72 * index + 72] + bytes([0, int(answer)]))


def fate(mutant: Mutant, work: Path) -> str:
    with tempfile.TemporaryDirectory(dir=work) as folder:
        program = Path(folder) / "mutant"
        command: list[str | Path] = [*COMPILE, work / "driver.o", "-xc", "-", "-o", program]
        if subprocess.run(command, input=mutant.source.encode(), capture_output=True).returncode:
            return "did not compile"

        def passes(records: str) -> bool:
            with (work / records).open("rb") as boards:
                return subprocess.run([program], stdin=boards, capture_output=True).returncode == 0

        if passes("million"):
            return "set aside"
        return "missed" if passes("suite") else "caught"


def main() -> int:
    generate = ["gen", "--profile", "mixed", "--count", "1000000", "--seed", "2"]
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        write_records((ROOT / "corpus/suite.txt").read_bytes(), work / "suite")
        write_records(subprocess.check_output([str(PROGRAM), *generate]), work / "million")
        driver = ROOT / "tests/tools/mutant_driver.c"
        subprocess.run(["gcc", "-O2", "-c", driver, "-o", work / "driver.o"], check=True)
        for solution in SOLUTIONS:
            if fate(Mutant(solution.name, solution.read_text()), work) != "set aside":
                sys.exit(f"{solution.name} is not right to begin with")
        everyone = [mutant for solution in SOLUTIONS for mutant in mutants(solution)]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            fates = list(pool.map(lambda mutant: fate(mutant, work), everyone))

    for mutant, result in zip(everyone, fates):
        if result == "missed":
            print("missed", mutant.name)
    for result in ("did not compile", "set aside", "caught", "missed"):
        print(f"{fates.count(result):5} {result}")
    share = fates.count("caught") / (fates.count("caught") + fates.count("missed"))
    print(f"The suite catches {share:.1%} of the wrong mutants (target: 99%).")
    return 0 if share >= 0.99 and fates.count("caught") >= 300 else 1


if __name__ == "__main__":
    sys.exit(main())
