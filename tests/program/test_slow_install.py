"""What is installed works by itself, for an ordinary user and for somebody else's project."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from program import PROGRAM, ROOT, board, note_ids, report_of, run
from serving import Server

BUILD = Path(PROGRAM).parent


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix():
    """Installed, and then moved."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o777)
        output_of("cmake", "--install", BUILD, "--prefix", folder / "first")
        yield Path(shutil.move(folder / "first", folder / "any prefix"))


def test_an_ordinary_user_can_check_grade_and_fuzz(prefix):
    user = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}
    options = {
        "program": prefix / "bin/puyocheck",
        "cwd": prefix / "share/doc/puyocheck/corpus",
        "env": {"XDG_CACHE_HOME": str(prefix.parent / "cache")},
        **user,
    }
    assert "solvers agree" in run("check", "examples.txt", **options).stdout
    shown = run("grade", "submissions/wrong/closes-one-gap.c", code=1, **options).stdout
    assert "known fault closes-one-gap" in shown
    (result,) = report_of("fuzz", "variants/queue.c", "--runs", 3000, **options)["submissions"]
    assert note_ids(result) == ["search"]


def test_nothing_installed_names_the_checkout(prefix):
    assert [path.name for path in (prefix / "include").rglob("*.h")] == ["puyocheck.h"]
    for path in prefix.rglob("*"):
        assert path.is_dir() or f"{ROOT}/".encode() not in path.read_bytes(), path


@pytest.mark.parametrize(
    "way", ["find_package", pytest.param("FetchContent", marks=pytest.mark.long)]
)
def test_a_consumer_builds(prefix, tmp_path, way):
    if way == "find_package":
        options = [f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_CXX_COMPILER=g++"]
        unwanted = ["hwy"]
    else:
        options = [f"-DFETCH_FROM={ROOT}"]
        unwanted = ["fmt", "TBB", "Boost", "nlohmann_json", "pugixml", "PkgConfig", "GTest"]
    options += [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in unwanted]
    options += [f"-DEXAMPLE={ROOT}/docs/examples/library.cpp"]
    output_of("cmake", "-G", "Ninja", "-S", ROOT / "tests/consumer", "-B", tmp_path, *options)
    output_of("cmake", "--build", tmp_path)
    assert output_of(tmp_path / "consumer") == "3\n3\n" + board("..G...", ".YYG..", ".YYGG.")


def test_the_manual_shows_the_consumers_program():
    assert (ROOT / "docs/examples/library.cpp").read_text() in (
        ROOT / "docs/library.md"
    ).read_text()


@pytest.mark.long
def test_the_debian_package(tmp_path):
    output_of("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path)
    (package,) = tmp_path.glob("puyocheck_*.deb")
    depends = output_of("dpkg-deb", "--field", package, "Depends")
    names = {entry.split()[0] for entry in depends.split(",")}
    assert {"g++", "libtbb12", "libseccomp2", "libsodium23", "libpugixml1v5"} <= names
    assert not any(name.endswith("-dev") or "hwy" in name for name in names)
    files = output_of("dpkg-deb", "--contents", package)
    for path in ("bin/puyocheck", "man1/puyocheck.1.gz", "vendor-completions/_puyocheck"):
        assert f"/{path}\n" in files
    for library in ("libasm-java", "libcmark-dev", "libpcre2-dev", "libutf8proc-dev"):
        assert f"/doc/puyocheck/copyright.{library}\n" in files


def test_the_installed_program_serves_its_page_and_grades(prefix, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Server(prefix / "bin/puyocheck") as server:
        assert "내 풀이 채점하기" in server.send("GET", "?locale=ko")[1]
        assert server.result(server.submit("print(0)", "python", board="RRRR.."))["verdict"] == "WA"
