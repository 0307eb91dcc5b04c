import os
import sys

import pytest
from program import CORPUS, NASTY_BYTES, NASTY_TEXT, PROGRAM, RIGHT_C, SUBMISSIONS
from program import right_c_after, run, write_files


def has_no_other_python(folder):
    python = os.path.join(folder, "python3")
    return not os.path.exists(python) or os.path.samefile(python, sys.executable)


@pytest.fixture(scope="session", autouse=True)
def private_home(tmp_path_factory):
    """Nothing of the user's is read or written, and a CI runner's variables have no effect."""
    home = tmp_path_factory.mktemp("home")
    # The test files share what they would each build first: runners, watchers and parsers.
    cache = os.path.join(os.path.dirname(PROGRAM), "test-cache")
    os.environ.update(XDG_CACHE_HOME=cache, XDG_CONFIG_HOME=str(home / "config"))
    os.environ["LC_ALL"] = "C.UTF-8"
    # A Python that was built at home can be half as fast as the one that runs the tests.
    os.environ["PATH"] = ":".join(filter(has_no_other_python, os.environ["PATH"].split(":")))
    for name in ("GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "GITHUB_WORKSPACE"):
        os.environ.pop(name, None)


@pytest.fixture
def boards_per_chain():
    return 100 if "sanitize" in PROGRAM else 1000


@pytest.fixture(scope="session")
def first_boards(tmp_path_factory):
    """Gives the options to grade on only the start of the suite."""
    folder = tmp_path_factory.mktemp("boards")

    def options(count):
        path = folder / f"{count}.txt"
        path.write_bytes((CORPUS / "suite.txt").read_bytes()[: 84 * count])
        return ["--boards", path]

    return options


@pytest.fixture(scope="session")
def nasty_class(tmp_path_factory, first_boards):
    """Graded once, in every format: names, output and compiler messages that look like markup."""
    folder = tmp_path_factory.mktemp("nasty")
    spelled = "".join(f"\\{byte:03o}" for byte in NASTY_BYTES)
    writes = f'fwrite("{spelled}", 1, {len(NASTY_BYTES)}, STREAM);'
    prints = writes.replace("STREAM", "stdout") + writes.replace("STREAM", "stderr")
    files = {
        "김 철수_1_assignsubmission_file/a.c": (SUBMISSIONS / "wrong/closes-one-gap.c").read_text(),
        "=cmd()_2_assignsubmission_file/prints.c": right_c_after(prints),
        '::error::<script>alert(1)<\\script> ]]> "|,%0A\n\x1b[2J\udcff.c': f"#error {NASTY_TEXT}\n",
        "=cmd().c": RIGHT_C,
    }
    write_files(folder, files)
    reports = [f"--{name}=report.{name}" for name in ("json", "junit", "csv", "html")]
    github = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(folder / "summary.md")}
    done = run(
        "grade", ".", *reports, *first_boards(40), cwd=folder, env=github, code=1, explain=True
    )
    (folder / "log").write_text(done.stdout + done.stderr)
    return folder
