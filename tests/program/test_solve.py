import signal
import subprocess
import time

import pytest
from program import PROGRAM, SAMPLE, Terminal, board, run


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    path = tmp_path_factory.mktemp("boards") / "many.txt"
    path.write_text(run("gen", "--count", 50_000).stdout)
    return path


def test_is_itself_a_right_solution():
    done = run("solve", stdin=SAMPLE)
    assert (done.stdout, done.stderr) == ("3\n", "")


def test_answers_do_not_depend_on_solver_jobs_or_source(many):
    right = run("solve", many, "--solver", "bfs", "--jobs", 1).stdout
    assert right.count("\n") == 50_000
    assert run("solve", many, "--jobs", 7).stdout == right
    assert run("solve", "--simd", "portable", stdin=many.read_text()).stdout == right


def test_a_file_of_several_mapped_windows_reads_as_a_pipe_does(many, tmp_path):
    (tmp_path / "long.txt").write_text("A title\n" + many.read_text() * 3)
    assert (
        run("solve", tmp_path / "long.txt").stdout
        == run("solve", stdin=many.read_text()).stdout * 3
    )


def test_reads_a_folder_in_natural_order(tmp_path):
    (tmp_path / "10.in").write_text(SAMPLE)
    (tmp_path / "2.in").write_text(board("RRRR.."))
    (tmp_path / "notes.txt").write_text("no board here")
    (tmp_path / "main.py").write_text(SAMPLE)
    done = run("solve", tmp_path, "-", stdin=board())
    assert done.stdout == "1\n3\n0\n"
    assert "notes.txt: no board found" in done.stderr and "main.py" in done.stderr


def test_a_typed_board_is_answered_at_once():
    with Terminal("solve") as terminal:
        terminal.type(SAMPLE)
        terminal.wait_for("3\r\n")
        terminal.type("\x04")
        assert terminal.process.wait() == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_pipe_may_break_anywhere(encoding):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([PROGRAM, "solve"], **pipes) as process:
        for byte in ("답\n" + SAMPLE * 2).replace("\n", "\r\n").encode(encoding):
            process.stdin.write(bytes([byte]))
            time.sleep(0.001)
        assert process.communicate()[0] == b"3\n3\n"


def test_a_long_run_shows_progress_and_can_be_interrupted(many):
    with Terminal("check", *[many] * 400) as terminal:
        terminal.wait_for(" boards\x1b[K")
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.process.wait() == 130


def test_bad_input_names_file_line_and_cause_after_the_good_answers(many, tmp_path):
    bad = tmp_path / "bad.txt"
    bad.write_text(many.read_text() + SAMPLE.replace(".YG...", "...R."))
    done = run("solve", bad, code=2)
    assert done.stdout.count("\n") == 50_000
    assert done.stderr == (
        f"{bad}:600010: this row has 5 cells, not 6\n600010 | ...R.\n       |      ^\n"
    )


def test_a_damaged_first_row_does_not_lose_the_board_before():
    assert run("solve", stdin=SAMPLE * 2 + SAMPLE[1:], code=2).stdout == "3\n3\n"


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["solve", "missing\x1b.txt"], "missing\\x1b.txt: No such file"),
        (["solve", "/dev/zero"], "/dev/zero:1: this is a binary file"),
        (["solve"], "stdin: no board found"),
        (["solve", "--solve", "bfs"], "did you mean '--solver'?"),
        (["solve", "--solver", "x"], "choose from bfs, dfs"),
        (["solve", "--jobs", "0"], "--jobs takes a whole number from 1"),
        (["solve", "--simd", "mmx"], "no SIMD target 'mmx'"),
        (["slove"], "did you mean 'solve'?"),
    ],
)
def test_bad_usage(arguments, message):
    assert message in run(*arguments, code=2).stderr


def test_an_endless_line_is_refused():
    command = f"tr '\\0' R </dev/zero | '{PROGRAM}' solve"
    done = subprocess.run(command, shell=True, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert "stdin:1: this line is longer than the limit of 1 MiB" in done.stderr


def test_a_closed_pipe_ends_quietly(many):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([PROGRAM, "solve", many, many], **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("command", ["solve", "check", "gen", "explain"])
def test_a_full_disk_is_an_error(command):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [PROGRAM, command], input=SAMPLE, stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert done.returncode == 3 and "No space left on device" in done.stderr
