import gzip
import re
import subprocess

import pytest
from program import CORPUS, PROGRAM, SAMPLE, board, run


def test_the_example_file_is_right():
    report = run("check", CORPUS / "examples.txt").stdout
    solvers = re.findall(r"^ {6}\S", run("check", "--help").stdout, re.M)
    assert len(solvers) >= 5
    assert f"OK: {len(solvers)} solvers agree on every board; 6 stated answers are right" in report


def test_a_wrong_stated_answer_is_a_finding():
    floating = board(".GGGG.", "B.....")
    report = run("check", stdin=SAMPLE + floating + "answer: 4\n", code=1).stdout
    assert "stdin:13: board 2: the answer is 1, but stdin:25 states 4" in report
    assert "2 boards in 1 file, 1 floating" in report


def test_a_planted_gravity_bug_is_named_shrunk_and_saved(tmp_path):
    solvers = ["--solvers", "fault:closes-one-gap,simd,bfs", "--max-findings", 1]
    report = run("check", CORPUS / "suite.txt", *solvers, "--out", tmp_path, code=1).stdout
    assert re.search(r"fault:closes-one-gap first differs from bfs at step \d+, in falling", report)
    assert "shrunk for fault:closes-one-gap to" in report and "findings not shown" in report
    assert "1 board in 1 file" in run("check", tmp_path, *solvers, code=1).stdout
    assert "1 stated answer is right" in run("check", tmp_path).stdout


def test_stated_answers_are_held_against_the_reference_whoever_is_first():
    solvers = ["--solvers", "fault:counts-last-scan,dfs"]
    assert "1 stated answer is right" in run("check", *solvers, stdin=SAMPLE + "3", code=1).stdout


def test_a_lone_solver_can_fail():
    report = run("check", "--solvers", "fault:counts-last-scan", stdin=SAMPLE, code=1).stdout
    assert re.search(r"counts-last-scan .* differs on 1 board", report)


def test_answers_come_from_files_beside_the_boards(tmp_path):
    for name, text in {"1.in": SAMPLE, "1.out": "3", "2.in": SAMPLE, "2.ans": "2\r\n"}.items():
        (tmp_path / name).write_text(text)
    assert f"but {tmp_path}/2.ans:1 states 2" in run("check", tmp_path, code=1).stdout
    for text in ("ERROR", "1,3", "id,answer\n1,3"):
        (tmp_path / "2.ans").write_text(text)
        assert "2.ans:1: expected one whole number a line" in run("check", tmp_path, code=2).stderr


@pytest.mark.parametrize(
    "answers, code, message",
    [
        ("3\n\n3\n", 0, "2 stated answers are right"),
        ("3\n4\n", 1, "answers:2 states 4"),
        ("3\n", 2, "answers:2: fewer answers than boards"),
        ("3\n3\n3\n", 2, "answers:3: more answers than boards"),
        ("3\n3 3\n", 1, 'answers:2 states "3 3"'),
    ],
)
def test_expect(tmp_path, answers, code, message):
    (tmp_path / "answers").write_text(answers)
    done = run("check", "--expect", tmp_path / "answers", stdin=SAMPLE * 2, code=code)
    assert message in done.stdout + done.stderr


def test_the_witnesses_overrule_a_wrong_reference():
    wrong = ["--reference", "fault:counts-last-scan"]
    report = run("check", *wrong, "--solvers", "simd", stdin=SAMPLE, code=1).stdout
    assert re.search(r"counts-last-scan .* differs on 1 board", report)
    assert not re.search(r"simd .* differs", report)
    alone = run("check", *wrong, "--solvers", wrong[1], stdin=SAMPLE + "3", code=1).stdout
    assert "disagree on 1 board; 1 stated answer is right" in alone


def test_a_fast_reference_still_catches_a_wrong_solver():
    fast = [CORPUS / "suite.txt", "--reference", "simd", "--solvers"]
    assert "OK: 2 solvers agree" in run("check", *fast, "bitboard").stdout
    assert "first differs from bfs" in run("check", *fast, "fault:closes-one-gap", code=1).stdout


@pytest.mark.parametrize("separator", ",;\t")
def test_a_spreadsheets_empty_cells_are_refused(separator):
    rows = [separator.join(cell.strip(".") for cell in row) for row in SAMPLE.split()]
    refusal = run("solve", "--pad", stdin="\n".join(rows), code=2).stderr
    assert "stdin:9: this row has empty cells" in refusal


@pytest.mark.parametrize(
    "text, verdict",
    [
        ("Your output: 2\nExpected output: 3", "1 stated answer is right"),
        ("I got the same result 5 times", "no answer is stated"),
        ("the result is 5 times faster", "no answer is stated"),
        ("answer 3 chains", "1 stated answer is right"),
    ],
)
def test_a_number_that_is_no_answer(text, verdict):
    assert verdict in run("check", stdin=SAMPLE + text).stdout


def test_a_compressed_file_is_named_as_that(tmp_path):
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(SAMPLE.encode()))
    assert (
        "compressed; pipe it in through zcat" in run("solve", tmp_path / "a.txt.gz", code=2).stderr
    )


def test_a_file_that_is_emptied_while_it_is_read_is_refused(tmp_path):
    (tmp_path / "a.txt").write_text(SAMPLE * 600_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([PROGRAM, "solve", "-j1", tmp_path / "a.txt"], **pipes) as solver:
        solver.stdout.read(1)  # it cannot finish before we read on
        (tmp_path / "a.txt").write_text("")
        assert b"cut short" in solver.communicate()[1] and solver.returncode == 2
