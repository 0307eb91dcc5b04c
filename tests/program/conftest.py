import os

import pytest
from program import CORPUS, PROGRAM


@pytest.fixture(scope="session", autouse=True)
def private_home(tmp_path_factory):
    """Nothing of the user's is read or written, and a CI runner's variables have no effect."""
    home = tmp_path_factory.mktemp("home")
    os.environ.update(XDG_CACHE_HOME=str(home / "cache"), XDG_CONFIG_HOME=str(home / "config"))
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
