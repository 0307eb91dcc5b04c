"""Runs the built program, as a user would."""

import json
import os
import pty
import select
import subprocess
import tempfile
from pathlib import Path

import jsonschema

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("PUYOCHECK", str(ROOT / "build/release/puyocheck"))
CORPUS = ROOT / "corpus"


def board(*bottom_rows):
    return "".join(row + "\n" for row in ["......"] * (12 - len(bottom_rows)) + list(bottom_rows))


SAMPLE = board(".Y....", ".YG...", "RRYG..", "RRYGG.")


def run(*arguments, stdin="", code=0, env=None, program=PROGRAM, explain=False, **options):
    """Explaining a failure takes most of the time, so a test has to ask for it."""
    if arguments[:1] in (("grade",), ("fuzz",)) and not explain and "--no-watch" not in arguments:
        arguments = (arguments[0], "--no-watch", *arguments[1:])
    done = subprocess.run(
        [program, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, **(env or {})},
        timeout=600,
        **options,
    )
    assert done.returncode == code, done.stdout[-3000:] + done.stderr[-3000:]
    return done


class Terminal:
    """The program with a terminal for all three streams."""

    def __init__(self, *arguments, env=None, program=PROGRAM, **options):
        self.keyboard, screen = pty.openpty()
        self.shown = b""
        self.process = subprocess.Popen(
            [program, *map(str, arguments)],
            stdin=screen,
            stdout=screen,
            stderr=screen,
            env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **(env or {})},
            **options,
        )
        os.close(screen)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)

    def type(self, text):
        os.write(self.keyboard, text.encode())

    def wait_for(self, text):
        while text.encode() not in self.shown:
            assert select.select([self.keyboard], [], [], 60)[0], self.shown
            self.shown += os.read(self.keyboard, 4096)


SUBMISSIONS = CORPUS / "submissions"
NASTY_TEXT = "</script><script>alert(1)</script> ]]> =cmd() ##[error]x /*DATA*/"
NASTY_BYTES = NASTY_TEXT.encode() + b'\n::error::"\x1b[2J\x00\xff\n'
SCHEMA = json.loads((ROOT / "docs/report.schema.json").read_text())
RIGHT_C = (SUBMISSIONS / "right/solution.c").read_text()


def report_of(command, *arguments, **options):
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        path = Path(folder) / "report.json"
        run(command, *arguments, "--json", path, **options)
        report = json.loads(path.read_text())
    jsonschema.validate(report, SCHEMA)
    return report


def grade(*arguments, **options):
    """Each submission's result, by its file's name."""
    submissions = report_of("grade", *arguments, **options)["submissions"]
    return {Path(one["path"]).name: one for one in submissions}


def explained(*arguments, **options):
    return grade(*arguments, code=1, explain=True, **options)


def note_ids(result):
    return [note["id"] for note in result["notes"]]


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def right_c_after(statements, top=""):
    """A right C solution that first does something else."""
    return top + "\n" + RIGHT_C.replace("int main(void) {", "int main(void) {\n" + statements)
