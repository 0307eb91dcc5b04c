"""Who handed in what, and which of it is graded."""

import csv
import json
import zipfile

import pytest
from archives import zipped
from program import SUBMISSIONS, board, grade, note_ids, report_of, run, write_files

CASES = SUBMISSIONS / "cases"
RIGHT, WRONG = "print(0)\n", "print(1)\n"
MAIN, MODULE = "import util\nprint(util.ANSWER)\n", "ANSWER = 0\n"
OWN_NAMES = {"lab_3_12181234_kim.py": RIGHT, "lab_3_12185678_lee.py": WRONG}
CANVAS = {
    "alice_1001_880001_a.py": RIGHT,
    "bo_11559_880002_a.pdf": "",
    "cho202411559_1003_880003_a.pdf": "",
    "erin_1005_880005_alice_1001_assignsubmission_file_x.pdf": "",
}


@pytest.fixture
def marked(tmp_path):
    """Gives each row of marks as (student, id, verdict, score), and the run's output."""
    (tmp_path / "one.txt").write_text(board("R....."))

    def mark(download, *options, code):
        if isinstance(download, dict):
            (tmp_path / "class.zip").write_bytes(zipped(download))
        path = "class.zip" if isinstance(download, dict) else download
        options = ["--boards=one.txt", "--marks=m.csv", "--no-watch", *options]
        shown = run("grade", path, *options, cwd=tmp_path, code=code).stdout
        with open(tmp_path / "m.csv", encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        return [(row["student"], row["id"], row["verdict"], row["score"]) for row in rows], shown

    return mark


def test_names_that_students_chose_are_kept_apart_until_a_pattern_reads_them(tmp_path, marked):
    rows, shown = marked(OWN_NAMES, "--feedback=pages", code=1)
    assert [row[:2] for row in rows] == [(f"class.zip/{name}", "") for name in OWN_NAMES]
    assert "--students" in shown and len(list(tmp_path.glob("pages/*"))) == 2
    rows, _ = marked(OWN_NAMES, r"--students=lab_3_(?<id>\d+)_(?<name>\w+)", code=1)
    assert rows == [("kim", "12181234", "AC", "100"), ("lee", "12185678", "WA", "0")]
    assert "has no such group" in run("grade", ".", "--students=moodel", code=2).stderr


def test_blackboard(marked):
    attempt = "Homework_3_%d_attempt_2026-10-03-08-46-22"
    files = {attempt % 49 + "_main.py": MAIN, attempt % 49 + "_util.py": MODULE}
    files.update({attempt % 50 + "_a.py": WRONG, attempt % 51 + "_a.pdf": "%PDF"})
    rows, shown = marked(files, code=3)
    assert [row[1:3] for row in rows] == [("49", "AC"), ("50", "WA"), ("51", "SKIPPED")]
    assert "took class.zip as a download from Blackboard: 3 students" in shown


def test_a_folder_each(marked):
    files = {"puyo-kim/a.py": RIGHT, "puyo-kim/b.txt": "", "puyo-park/README.md": "todo"}
    rows, _ = marked(files, "--students=folders", code=3)
    assert rows == [("puyo-kim", "", "AC", "100"), ("puyo-park", "", "SKIPPED", "0")]


def test_canvas_packed_twice_or_unpacked(tmp_path, marked):
    people = [("alice", "1001"), ("bo", "11559"), ("cho202411559", "1003"), ("erin", "1005")]
    write_files(tmp_path / "CS_101_2026_hw3", CANVAS)
    for download in (CANVAS, {"submissions.zip": zipped(CANVAS)}, "CS_101_2026_hw3"):
        assert [row[:2] for row in marked(download, code=3)[0]] == people


def in_deflate64(members):
    data = bytearray(zipped(members, zipfile.ZIP_STORED))
    for header, offset in [(b"PK\3\4", 8), (b"PK\1\2", 10)]:
        data[data.index(header) + offset] = 9
    return bytes(data)


def test_awkward_archives(marked):
    backslashes = zipped({"XXXX\\": "", "XXXX\\main.py": MAIN, "XXXX\\util.py": MODULE})
    tools = {"main.py": WRONG, "venv/pyvenv.cfg": "", "venv/lib/site-packages/a/b.py": RIGHT}
    work = [
        (backslashes.replace(b"XXXX", "과제".encode("cp949")), "AC", "100"),
        (zipped(tools), "WA", "0"),
        (zipped({"뿌" * 100 + "/" + "요" * 100 + ".py": RIGHT}), "AC", "100"),
        (zipped({"a/" * 3000 + "a.py": RIGHT}), "SKIPPED", ""),
        (in_deflate64({"a.py": RIGHT}), "SKIPPED", ""),
    ]
    files = {f"S_{n}_assignsubmission_file/a.zip": one[0] for n, one in enumerate(work)}
    files["S_5_assignsubmission_file/a.7z"] = "7z"
    rows, _ = marked(files, code=3)
    assert [row[2:] for row in rows] == [one[1:] for one in work] + [("SKIPPED", "")]


def test_a_link_to_a_classmates_file_is_passed_over(tmp_path, marked):
    write_files(tmp_path, {"class/ann_1_901_a.py": RIGHT})
    (tmp_path / "class/bob_2_902_a.py").symlink_to("ann_1_901_a.py")
    bob = ("bob", "2", "SKIPPED", "0")
    assert marked("class", code=3)[0] == [("ann", "1", "AC", "100"), bob]
    assert marked("class/bob_2_902_a.py", code=3)[0] == [bob]


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


def test_projects_posts_notebooks_and_text_files_as_they_are_handed_in(tmp_path, first_boards):
    names = ["ends-in-a-call.md", "right-cpp.txt", *(path.name for path in CASES.glob("*.ipynb"))]
    work = [{name: (CASES / name).read_text()} for name in names]
    work.append({path.name: path.read_text() for path in (CASES / "auto-main").iterdir()})
    cells = [f"%%writefile {name}\n{text}" for name, text in work[-1].items()]
    work.append({"writes-cpp.ipynb": notebook(*cells, "!g++ *.cpp && ./a.out < sample.txt")})
    python = (SUBMISSIONS / "right/solution.py").read_text()
    work.append({"imports.ipynb": notebook("%%writefile util.py\n", "import util\n" + python)})
    only_c = (SUBMISSIONS / "right/solution.c").read_text() + "int class;\n"
    work.append({"puyo": only_c})
    for number, files in enumerate(work):
        write_files(tmp_path / f"S_{number}_assignsubmission_file", files)
    results = report_of("grade", tmp_path, "--lenient", *first_boards(9))["submissions"]
    assert [one["verdict"] for one in results] == ["AC"] * len(work)
    assert [note_ids(one) for one in results if one["notes"]] == [["text-file"]] * 2


def test_a_named_text_file_needs_lenient(first_boards):
    text = CASES / "right-cpp.txt"
    assert "--lenient" in run("grade", text, code=2).stderr
    assert note_ids(grade(text, "--lenient", *first_boards(9))[text.name]) == ["text-file"]
