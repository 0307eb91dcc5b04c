"""The languages beyond C, C++, Java and Python. scripts/test-languages installs their tools."""

import os
import shutil
import subprocess

import pytest
from program import SUBMISSIONS, explained, grade, note_ids, write_files

LANGUAGES = {
    "pypy": ("pypy3", "solution.py"),
    "javascript": ("node", "solution.js"),
    "rust": ("rustc", "solution.rs"),
    "go": ("go", "solution.go"),
    "kotlin": ("kotlinc", "solution.kt"),
}
EVERY_LANGUAGE = os.environ.get("PUYOCHECK_ALL_LANGUAGES")


def require(tool):
    if not EVERY_LANGUAGE and not shutil.which(tool):
        pytest.skip(f"no {tool}")


@pytest.mark.parametrize("language", LANGUAGES)
def test_right_wrong_and_broken(tmp_path, first_boards, language):
    tool, name = LANGUAGES[language]
    require(tool)
    right = (SUBMISSIONS / "right" / name).read_text()
    wrong = right.replace(">= 4", ">= 5").replace("< 4 {", "< 5 {").replace("< 4)", "< 5)")
    files = {f"right-{name}": right, f"wrong-{name}": wrong, f"broken-{name}": right + "\n)("}
    arguments = [write_files(tmp_path, files), "--language", language, *first_boards(600)]
    results = grade(*arguments, code=1)
    assert (results[f"right-{name}"]["passed"], results[f"right-{name}"]["notes"]) == (600, [])
    assert results[f"broken-{name}"]["verdict"] == "CE"
    assert "".join(results[f"wrong-{name}"]["counterexample"]["board"]).count(".") == 68
    assert "graded-fresh" not in note_ids(results[f"wrong-{name}"])


def test_javascript_may_read_lines_as_events_and_exit(tmp_path, first_boards):
    require("node")
    source = """const rows = [];
    require("readline").createInterface({ input: process.stdin, output: process.stdout })
      .on("line", (row) => rows.push(row))
      .on("close", () => { console.log(rows.length === 12 ? 3 : 0); process.exit(); });"""
    write_files(tmp_path, {"a.js": source})
    result = grade(tmp_path, *first_boards(20), code=1)["a.js"]
    assert result["counterexample"]["output"].strip() == "3"
    assert result["passed"] > 0 and note_ids(result) == []


def test_javascript_may_be_an_es_module(tmp_path, first_boards):
    require("node")
    source = (SUBMISSIONS / "cases/esm-right.js").read_text()
    write_files(tmp_path, {"a.js": source, "b.mjs": source, "broken.mjs": source + "let = ;"})
    results = grade(tmp_path, *first_boards(40), code=1)
    seen = [(one["verdict"], one["notes"]) for one in results.values()]
    assert seen == [("AC", []), ("AC", []), ("CE", [])]
    messages = results["broken.mjs"]["compiler_output"]
    assert "let = ;" in messages and "broken.mjs:" in messages and "Main." not in messages


def test_pypy_adds_nothing_to_standard_error(tmp_path, first_boards):
    require("pypy3")
    write_files(tmp_path, {"a.pypy": "print(0)"})
    result = grade(tmp_path, *first_boards(3), "--no-watch", code=1)["a.pypy"]
    assert result["counterexample"]["stderr"] == ""


@pytest.fixture
def java_25():
    version = subprocess.run(["javac", "-version"], capture_output=True, text=True).stdout
    if int(version.split()[1].split(".")[0]) < 25:
        pytest.skip("needs JDK 25")


def test_a_source_without_a_class_is_edited_too(java_25, first_boards):
    (result,) = explained(SUBMISSIONS / "reasons/no-class.java", *first_boards(20)).values()
    place = result["counterexample"]["places"][0]
    assert (place["line"], place["basis"]) == (27, "tested")


def test_java_25_reads_each_board_through_io(java_25, first_boards):
    (result,) = explained(SUBMISSIONS / "cases/compact-io-wrong.java", *first_boards(99)).values()
    assert (result["diagnosis"]["id"], note_ids(result)) == ("needs-five", ["fails-sample"])
    assert result["counterexample"]["departure"]["id"] == "leaves-a-group"
