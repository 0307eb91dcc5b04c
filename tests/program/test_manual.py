"""The help, the man page and completion offer the same commands and options."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from program import PROGRAM, ROOT, Terminal, run

BUILD = Path(PROGRAM).parent
COMMANDS = (
    "grade serve fuzz prove bench check solve gen explain audit report export faults doctor".split()
)
START = {
    "bash": (["--norc", "-i"], f"source '{BUILD}/puyocheck.bash'"),
    "zsh": (["-f", "-i"], "fpath+=($PWD/.zsh); autoload -U compinit; compinit -u -D"),
}


def options_of(command):
    return re.findall(r"^  (?:-\w, )?(--[\w-]+)", run(command, "--help").stdout, re.M)


def test_the_version_is_the_changelogs_newest():
    newest = re.search(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text(), re.M)[1]
    assert run("--version").stdout == f"puyocheck {newest}\n" == "puyocheck 1.2.0\n"


def test_every_help_starts_with_examples():
    assert re.findall(r"^  ([a-z]+)  ", run("--help").stdout, re.M) == COMMANDS
    for command in ["help", *COMMANDS]:
        arguments = [command] if command == "help" else [command, "--help"]
        assert re.match(r"Examples:\n  # .*\n  puyocheck ", run(*arguments).stdout)


def test_the_man_page_has_every_option_as_it_is_typed():
    command = ["man", "--warnings", "--local-file", BUILD / "puyocheck.1"]
    done = subprocess.run(command, env={**os.environ, "LC_ALL": "C.UTF-8"}, capture_output=True)
    assert done.stderr == b""
    sections = dict(
        re.findall(r"^   puyocheck (\w+)(.*?)(?=^ {0,3}\S)", done.stdout.decode(), re.M | re.S)
    )
    assert list(sections) == COMMANDS
    assert "puyocheck grade . --include '*11559*'" in sections["grade"]
    for name, text in sections.items():
        assert [flag for flag in options_of(name) if flag not in text] == ["--help"]


@pytest.mark.parametrize("shell", START)
def test_completion_in_a_real_shell(shell, tmp_path):
    (tmp_path / ".zsh").mkdir()
    (tmp_path / ".zsh/_puyocheck").symlink_to(BUILD / "puyocheck.zsh")
    (tmp_path / "my boards.txt").touch()
    (tmp_path / "my folder").mkdir()
    cases = {
        "gra": "grade",
        "help doc": "help|doctor",
        "grade --leni": "grade|--lenient",
        "grade --runner fr": "grade|--runner|fresh",
        "grade --language=pyp": "grade|--language=pypy",
        "gen --profile floa": "gen|--profile|floating",
        "check --solvers bfs,uni": "check|--solvers|bfs,union-find",
        "solve my\\ b": "solve|my boards.txt",
        "fuzz --out my": "fuzz|--out|my folder",
        "solve --jobs my": "solve|--jobs|my",
        "solve --leni": "solve|--leni",
    }
    flags, start = START[shell]
    with Terminal(*flags, program=shell, cwd=tmp_path, env={"HISTFILE": ""}) as terminal:
        terminal.type(
            start + "; puyocheck() { local IFS='|'; echo \"got $*$((1))\"; }; PS1=ready$((2))\n"
        )
        for typed, expected in cases.items():
            terminal.wait_for("ready2")
            terminal.shown = b""
            terminal.type(f"puyocheck {typed}\t\n")
            terminal.wait_for("1\r\n")
            assert re.search(rb"got (.*?)/?1\r\n", terminal.shown)[1].decode() == expected
