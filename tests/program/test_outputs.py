"""Nothing of the user's is lost: not to an output, and not to an interruption."""

import json
import re
import signal
import time

import pytest
from archives import zipped
from program import RIGHT_C, ROOT, SAMPLE, SUBMISSIONS, Terminal, right_c_after, run, write_files

STORED = ROOT / "tests/stored/release-1.1-grade.json"
THEIRS = {
    "week1.zip": zipped({"a.c": RIGHT_C, "index.html": "<!doctype html>"}),
    "post.md": b"# 11559\n",
    "work.json": b'{"cells": [], "format": 1}',
    "board.h": b"#pragma once\n",
    "marks.csv": b"student,id,late,path,verdict,score,bonus\r\nKim,1,,a.c,AC,100,5\r\n",
    "index.html": b"<!doctype html>\n<title>puyocheck</title><p>My notes",
    "junit.xml": b'<?xml version="1.0"?>\n<testsuites><testsuite name="pytest"/></testsuites>',
}
RIGHT = SUBMISSIONS / "right/solution.c"


@pytest.mark.parametrize(
    "command",
    [["grade", RIGHT, f"--{name}"] for name in "json junit csv html marks matrix feedback".split()]
    + [["grade", RIGHT, "--out"], ["fuzz", RIGHT, "--json"], ["fuzz", RIGHT, "--corpus"]]
    + [["report", STORED, "--marks"], ["check", "--json"], ["check", "--junit"]]
    + [["audit", "--json"], ["explain", "--html"], ["export"]],
    ids=lambda command: f"{command[0]} {command[-1]}",
)
def test_an_output_never_replaces_another_kind_of_file(tmp_path, command):
    for name, contents in THEIRS.items():
        (tmp_path / name).write_bytes(contents)
        done = run(*command, name, stdin=SAMPLE, cwd=tmp_path, code=2)
        assert name in done.stderr and done.stdout == ""
        assert (tmp_path / name).read_bytes() == contents


def test_an_output_replaces_an_empty_file_and_its_own_kind_whatever_the_name(tmp_path):
    names = ["json", "junit", "csv", "html", "marks"]
    write_files(tmp_path, {f"{name}.c": "" for name in names})
    for _ in range(2):
        outputs = [f"--{name}={name}.c" for name in names]
        run("report", STORED, *outputs, "--feedback=pages.zip", cwd=tmp_path, code=3)
    for name, other in zip(names, names[1:] + names[:1]):
        run("report", STORED, f"--{name}={other}.c", cwd=tmp_path, code=2)
    assert '"review"' in run("report", STORED, "--marks=/dev/stdout", code=3).stdout
    run("report", STORED, "--marks=/dev/null", "--json=/dev/null", code=3)


def test_the_files_of_earlier_releases_are_replaced(tmp_path):
    columns = "path student language verdict passed tried total change summary diagnosis advice"
    files = {
        "json": (STORED.parent / "format-1-grade.json").read_text(),
        "marks": (STORED.parent / "release-1.1-marks.csv").read_text(),
        "csv": ",".join(f'"{name}"' for name in f"{columns} notes board source".split()) + "\r\n",
    }
    write_files(tmp_path, files)
    run("report", STORED, *(f"--{name}={name}" for name in files), cwd=tmp_path, code=3)
    assert all((tmp_path / name).read_text() != old for name, old in files.items())


def test_files_that_we_name_leave_the_users_alone(tmp_path):
    run("report", STORED, "--out", "found", cwd=tmp_path, code=3)
    saved = sorted((tmp_path / "found").iterdir())
    run("report", STORED, "--out", "found", cwd=tmp_path, code=3)
    assert sorted((tmp_path / "found").iterdir()) == saved
    patch = next(path for path in saved if path.suffix == ".patch")
    ours = patch.read_text()
    write_files(tmp_path, {patch: "edited", "pages/Cy-Slip-103.html": "by hand"})
    run("report", STORED, "--out", "found", cwd=tmp_path, code=3)
    assert patch.read_text() == "edited" and patch.with_stem(patch.stem + "-2").read_text() == ours
    run("report", STORED, "--feedback", "pages", cwd=tmp_path, code=2)
    assert [page.read_text() for page in (tmp_path / "pages").iterdir()] == ["by hand"]


def files_in(folder):
    found = {str(path.relative_to(folder)): path for path in folder.rglob("*") if path.is_file()}
    times = rb'"seconds": [\d.]+'
    return {name: re.sub(times, b"", path.read_bytes()) for name, path in found.items()}


def test_an_interrupted_regrade_keeps_the_whole_files_and_is_resumed(tmp_path, first_boards):
    stays = '#include <stdio.h>\nint main(void) { fopen("started", "w"); for (;;) {} }'
    first, second = (f"class/{who}_assignsubmission_file/a.c" for who in ("Ann_1", "Bo_2"))
    wrong = (SUBMISSIONS / "wrong/closes-one-gap.c").read_text()
    write_files(tmp_path, {first: wrong, second: RIGHT_C, "scratch/.keep": "", "out/.keep": ""})
    arguments = [
        "grade",
        "class",
        "-j1",
        "--time-limit",
        60,
        *first_boards(30),
        "--json=out/r.json",
    ]
    arguments += [
        "--marks=out/m.csv",
        "--html=out/r.html",
        "--feedback=out/pages.zip",
        "--no-watch",
    ]
    run(*arguments, cwd=tmp_path, code=1)
    whole = files_in(tmp_path / "out")

    write_files(tmp_path, {second: stays})
    with Terminal(*arguments, cwd=tmp_path, env={"TMPDIR": str(tmp_path / "scratch")}) as terminal:
        while not list(tmp_path.glob("scratch/*/started")):
            assert terminal.process.poll() is None
            time.sleep(0.02)
        terminal.process.send_signal(signal.SIGINT)
        terminal.wait_for("--resume out/r.partial.json")
        assert terminal.process.wait() == 130
    after = files_in(tmp_path / "out")
    assert after.keys() - whole.keys() == {"r.partial.json", "r.partial.html"}
    assert {name: after[name] for name in whole} == whole

    write_files(tmp_path, {second: RIGHT_C})
    for name in whole:
        (tmp_path / "out" / name).unlink()
    done = run(*arguments, "--resume", "out/r.partial.json", cwd=tmp_path, code=1)
    assert "kept the stored verdict of 1 unchanged" in done.stderr
    after = files_in(tmp_path / "out")
    assert all(after[name] == whole[name] for name in whole if name != ".keep")


def test_a_partial_report_gives_no_marks_and_can_be_resumed_without_json(tmp_path):
    partial = json.dumps({**json.loads(STORED.read_text()), "partial": True})
    write_files(tmp_path, {"saved.json": partial, "m.partial.json": "mine"})
    done = run("report", "saved.json", "--marks", "m.csv", cwd=tmp_path, code=3)
    assert "nothing was written for --marks" in done.stderr and not (tmp_path / "m.csv").exists()
    assert "--resume m.partial-2.json" in done.stderr
    assert (tmp_path / "m.partial.json").read_text() == "mine"


def test_a_class_shows_a_bar_and_the_time_left(tmp_path, first_boards):
    waits = right_c_after("usleep(100000);", "#include <unistd.h>")
    write_files(tmp_path, {f"{number}.c": waits for number in range(40)})
    with Terminal("grade", tmp_path, "-j1", *first_boards(2)) as terminal:
        terminal.wait_for(" of 40 graded")
        terminal.wait_for(" left, ")
        terminal.process.send_signal(signal.SIGINT)
        terminal.wait_for("partial")
    assert re.search(rb"\[#* +\] +\d+%  about \d+ (s|min) left, \d+ of 40", terminal.shown)
