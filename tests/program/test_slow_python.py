"""The Python module, installed once by pip from a git URL, and used from outside the checkout."""

import doctest
import importlib
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pytest
from program import ROOT, SAMPLE, board, run

PIP = ["-m", "pip", "--isolated", "install", "--no-index", "--no-build-isolation", "--no-cache-dir"]


def output_of(*command, code=0, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == code, (done.stdout + done.stderr)[-5000:]
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Holds a repository of the files as they are now, and a Python that has the module."""
    folder = tmp_path_factory.mktemp("python")
    repository = folder / "repository"
    for name in ("src", "docs"):
        shutil.copytree(ROOT / name, repository / name)
    for name in ("CMakeLists.txt", "LICENSE", "MANIFEST.in", "pyproject.toml", "setup.py"):
        shutil.copy(ROOT / name, repository)
    git = ["git", "-C", repository, "-c", "user.name=t", "-c", "user.email=t@example.invalid"]
    for words in (["init"], ["add", "."], ["commit", "-m", "All"]):
        output_of(*git, *words)
    output_of(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", folder)
    env = {**os.environ, "CXXFLAGS": "-H"}  # lists the headers
    url = f"git+file://{repository}"
    log = output_of(folder / "bin/python", *PIP, "--verbose", url, cwd=folder, env=env)
    (folder / "log").write_text(log)
    return folder


@pytest.fixture(scope="module")
def puyocheck(home):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(next(home.glob("lib/*/site-packages")))
        module = importlib.import_module("puyocheck")
        assert module.__file__.startswith(str(home / "lib"))
        yield module


def test_the_build_needs_only_the_engine(home):
    folders = set(re.findall(r"/usr/include/([\w.]+)", (home / "log").read_text()))
    assert "hwy" in folders
    assert not folders & {"boost", "fmt", "nlohmann", "oneapi", "utf8proc.h", "archive.h"}


def test_pip_takes_the_checkout_too_and_the_version_is_the_programs(home, puyocheck):
    """A dry run, since it would compile the same again."""
    options = ["--dry-run", "--ignore-installed", "--no-deps", "."]
    shown = output_of(home / "bin/python", *PIP, *options, cwd=home / "repository")
    assert f"Would install puyocheck-{puyocheck.__version__}" in shown
    assert puyocheck.__version__ in run("--version").stdout.split()


def test_the_manuals_example(puyocheck):
    text = (ROOT / "docs/python.md").read_text()
    blocks = "\n".join(re.findall(r"```pycon\n(.*?)```", text, re.S))
    example = doctest.DocTestParser().get_doctest(blocks, {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(example)
    assert failed == 0 and tried > 10


def test_the_types_are_those_of_the_module(home):
    shown = output_of(home / "bin/python", "-m", "mypy.stubtest", "puyocheck", cwd=home)
    assert "no issues found in 2 modules" in shown


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"count": 0},
        {"count": 50, "seed": 2**64 - 1, "colours": 3, "height": 5},
        {"count": 50, "profile": "mixed", "colours": "YG"},
        {"count": 30, "chains": 12, "leftovers": False},
        {"count": 30, "leftovers": True},
        {"count": 300, "chains": 1, "colours": 1},  # with many repeats to leave out
    ],
    ids=str,
)
def test_generate_gives_the_boards_of_gen(puyocheck, options):
    words = [f"--{name}={value}" for name, value in options.items()]
    words = [word.replace("True", "yes").replace("False", "no") for word in words]
    boards = puyocheck.generate(**options)
    assert (boards.dtype, boards.shape) == (np.uint8, (options.get("count", 1), 12, 6))
    assert "".join(map(puyocheck.to_text, boards)) == run("gen", *words).stdout


def test_every_profile_and_every_form_of_boards(puyocheck):
    assert {"floating", "mixed"} < set(puyocheck.PROFILES)
    for profile in puyocheck.PROFILES:
        text = run("gen", "--profile", profile, "--count", 70, "--seed", 7).stdout
        right = list(map(int, run("solve", "--solver", "bfs", stdin=text).stdout.split()))
        boards = puyocheck.generate(70, profile=profile, seed=7)
        texts = list(map(puyocheck.to_text, boards))
        assert "".join(texts) == text
        forms = [boards, boards.reshape(-1, 72), np.asfortranarray(boards), boards[:, :, ::-1]]
        forms += [np.frombuffer(boards.tobytes(), np.uint8).reshape(-1, 72), list(boards)]
        forms += [texts, iter(texts), *(np.array(texts, kind) for kind in "USO")]
        for form in forms:
            assert puyocheck.answers(form).tolist() == right
        assert puyocheck.answers(boards[::-2]).tolist() == right[::-2]
        assert list(map(puyocheck.answer, boards)) == right
        assert [len(puyocheck.steps(one)) for one in texts] == right


def test_the_answers_are_an_ordinary_array(puyocheck):
    for boards in ([], puyocheck.generate(0), [SAMPLE] * 5000):
        answers = puyocheck.answers(boards)
        answers -= 4
        assert answers.dtype == np.int32 and answers.tolist() == [-1] * len(boards)


def test_steps(puyocheck):
    first, _, last = puyocheck.steps(SAMPLE)
    assert first.popped == board(".Y....", ".YG...", "..YG..", "..YGG.")
    assert first.fallen == board("..G...", ".YYG..", ".YYGG.")
    assert last == (board(), board())


@pytest.mark.parametrize(
    "bad, cause",
    [
        (SAMPLE[7:], "line 11: a board has 12 rows, not 11"),
        (SAMPLE * 2, "line 13: a board has only 12 rows"),
        (SAMPLE.replace("G", "\x1b"), "line 10: byte 27 is none of .RGBPY"),
        ("\udcff", "line 1: byte 237 is none of .RGBPY"),
        (float("nan"), "a board is text or an array, not float"),
        (np.zeros(72, np.uint8), "line 1: byte 0 is none of .RGBPY"),
        (np.full((6, 12), 46, np.uint8), "shaped (12, 6) or (72,), not uint8 and (6, 12)"),
    ],
    ids=range(7),
)
def test_a_bad_board_is_refused_with_its_index_and_cause(puyocheck, bad, cause):
    with pytest.raises(ValueError, match=f"^board 2: .*{re.escape(cause)}$"):
        puyocheck.answers([SAMPLE, SAMPLE, bad, SAMPLE])
    for function in (puyocheck.answer, puyocheck.steps, puyocheck.to_text):
        with pytest.raises(ValueError, match=re.escape(cause)):
            function(bad)


def test_a_bad_array_is_refused(puyocheck):
    boards = puyocheck.generate(5001)
    for wrong in (boards[0], boards.ravel(), boards.transpose(0, 2, 1), boards.astype(int)):
        with pytest.raises(ValueError, match="must be uint8 and shaped"):
            puyocheck.answers(wrong)
    for index in (5000, 3000, 0):
        boards[index, 4, 5] = ord("Q")
        with pytest.raises(ValueError, match=f"^board {index}: line 5: 'Q' is none of"):
            puyocheck.answers(boards)
    with pytest.raises(TypeError, match="for one, use answer"):
        puyocheck.answers(SAMPLE)


@pytest.mark.parametrize(
    "options, cause",
    [
        ({"count": -1}, "count must be from 0"),
        ({"seed": -1}, "seed must be from 0"),
        ({"height": 13}, "height must be from 0 to 12"),
        ({"chains": 19}, "chains must be from 0 to 18"),
        ({"colours": 6}, "colours must be from 1 to 5"),
        ({"colours": "RR"}, "each once"),
        ({"leftovers": "no"}, "True, False or None"),
        ({"profile": "x"}, "choose from random"),
        ({"profile": "full", "height": 3}, "^height does not go with the profile 'full'"),
        ({"profile": "gaps", "colours": 1}, "needs at least 2 colours"),
        ({"chains": 2, "colours": 1}, "chains can be at most 1"),
        ({"chains": 18, "leftovers": True}, "no puyo can be left over"),
        ({"count": 5000, "chains": 0, "colours": 1}, "too few different boards"),
    ],
    ids=str,
)
def test_impossible_orders_are_refused(puyocheck, options, cause):
    with pytest.raises(ValueError, match=cause):
        puyocheck.generate(**options)


@pytest.mark.parametrize("name", ["answers of an array", "answers of texts", "generate"])
def test_other_threads_run_meanwhile(puyocheck, name):
    """With so long an interval, Python changes threads only when one lets go of the lock."""
    boards = puyocheck.generate(1000, "full")
    call = {
        "answers of an array": lambda: puyocheck.answers(boards),
        "answers of texts": lambda: puyocheck.answers([SAMPLE] * 1000),
        "generate": lambda: puyocheck.generate(1000),
    }[name]
    seen_working = threading.Event()
    deadline = time.monotonic() + 20

    def work():
        while not seen_working.is_set() and time.monotonic() < deadline:
            call()

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    worker = threading.Thread(target=work)
    worker.start()
    ran_meanwhile = worker.is_alive()
    seen_working.set()
    worker.join()
    sys.setswitchinterval(interval)
    assert ran_meanwhile


def test_ctrl_c_stops_generate(home):
    program = (
        "import puyocheck, signal\n"
        "signal.signal(signal.SIGALRM, signal.default_int_handler)\n"
        "signal.setitimer(signal.ITIMER_REAL, 0.1)\n"
        "puyocheck.generate(5_000_000, chains=18)\n"
    )
    shown = output_of(home / "bin/python", "-c", program, cwd=home, code=-signal.SIGINT, timeout=60)
    assert "_engine.generate(" in shown and "KeyboardInterrupt" in shown
