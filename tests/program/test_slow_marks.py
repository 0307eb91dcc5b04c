"""From a download to marks, feedback and the matrix."""

import csv
import json

import pytest
from archives import zipped
from program import RIGHT_C, SAMPLE, SUBMISSIONS, board, run, write_files
from projects import C, in_folder

RIGHT_PYTHON = (SUBMISSIONS / "right/solution.py").read_text()
NOTEBOOK = json.dumps({"cells": [{"cell_type": "code", "source": RIGHT_PYTHON}]})
ZERO = '#include <stdio.h>\nint main(void) { puts("0"); }\n'


def on_long_chains(slip):
    return RIGHT_C.replace('printf("%d", steps);', f'if (steps >= 15) {slip} printf("%d", steps);')


def table(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def moodle(number, name, file):
    return f"{name}_{number}_assignsubmission_file/{file}"


def canvas(number, name, file):
    return f"{name}_{number}_{9000 + len(file)}_{file}"


@pytest.mark.parametrize("named", [moodle, canvas])
def test_one_command_takes_a_download_to_marks_and_feedback(tmp_path, first_boards, named):
    work = {
        "plain": ({"a.c": RIGHT_C}, "AC", "100"),
        "snake": ({"b.py": RIGHT_PYTHON, "report.pdf": "x"}, "AC", "100"),
        "nester": ({"c.zip": zipped({"in.zip": zipped(in_folder("src", C))})}, "AC", "100"),
        "loose": (C, "AC", "100"),
        "again": ({"d.c": ZERO, "d-1.c": RIGHT_C}, "AC", "100"),
        "jupyter": ({"h.ipynb": NOTEBOOK}, "AC", "100"),
        "writer": ({"e.pdf": "x"}, "SKIPPED", "0"),
        "torn": ({"f.zip": b"PK\3\4 torn"}, "SKIPPED", ""),
        "=2+broken<b>": ({"g.c": "#error only-mine"}, "CE", "0"),
    }
    members = {
        named(number, name, file): contents
        for number, (name, (files, _, _)) in enumerate(work.items(), 101)
        for file, contents in files.items()
    }
    (tmp_path / "class.zip").write_bytes(zipped(members))
    outputs = ["--marks", "marks.csv", "--feedback", "pages", "--allow-skipped"]
    run("grade", "class.zip", *first_boards(60), *outputs, cwd=tmp_path, code=1)
    marks = {
        row["student"]: (row["id"], row["verdict"], row["score"])
        for row in table(tmp_path / "marks.csv")
    }
    assert marks == {
        name.replace("=", "'="): (str(number), verdict, score)
        for number, (name, (_, verdict, score)) in enumerate(work.items(), 101)
    }
    for number, name in enumerate(work, 101):
        (page,) = (tmp_path / "pages").glob(f"*-{number}.html")
        data = page.read_text().split('id="data"')[1].split("</script>")[0]
        assert [other for other in work if other.replace("<", "\\u003c") + "_1" in data] == [name]
        assert ("only-mine" in data) == ("broken" in name) and "<b>" not in data


def test_scores_are_fair_and_the_same_for_any_jobs_or_shards(tmp_path):
    files = {
        "right.c": RIGHT_C,
        "zero.c": ZERO,
        "long-wrong.c": on_long_chains("steps++;"),
        "long-hang.c": on_long_chains("for (volatile int spin = 1; spin;) {}"),
        "hang.c": "int main(void) { for (volatile int spin = 1; spin;) {} }",
    }
    write_files(tmp_path / "work", files)
    options = ["work", "--no-watch", "--time-limit", 0.2]
    run("grade", *options, "-j3", "--marks", "whole.csv", cwd=tmp_path, code=1)
    scores = {row["path"][5:]: float(row["score"]) for row in table(tmp_path / "whole.csv")}
    assert (scores["right.c"], scores["zero.c"], scores["hang.c"]) == (100, 0, 0)
    assert 87.5 <= scores["long-wrong.c"] < 100 and 87.5 <= scores["long-hang.c"] < 100
    for shard in (1, 2):
        more = [f"--shard={shard}/2", f"--json={shard}.json", "--marks=part.csv"]
        run("grade", *options, "-j1", *more, cwd=tmp_path, code=1)
    run("report", "1.json", "2.json", "--marks", "merged.csv", cwd=tmp_path, code=1)
    assert (tmp_path / "merged.csv").read_bytes() == (tmp_path / "whole.csv").read_bytes()


def test_subfolders_are_groups_and_the_matrix_names_each_board(tmp_path):
    files = {"tests/easy/a.txt": board() * 3, "tests/hard/=b.txt": board() + SAMPLE}
    files.update({"work/zero.c": ZERO, "work/ce.c": "?", "work/says.py": "print('=1+1,\"')"})
    write_files(tmp_path, files)
    outputs = ["--marks", "marks.csv", "--matrix", "matrix.csv", "--json", "run.json"]
    done = run("grade", "work", "--boards", "tests", *outputs, cwd=tmp_path, code=1)
    assert "The first board that it fails is at tests/hard/=b.txt:13." in done.stdout
    assert [row["score"] for row in table(tmp_path / "marks.csv")] == ["0", "0", "0"]
    zero = json.loads((tmp_path / "run.json").read_text())["submissions"][2]
    assert [(g["name"], g["passed"]) for g in zero["groups"]] == [("easy", 3), ("hard", 1)]
    rows = [list(row.values()) for row in table(tmp_path / "matrix.csv")]
    assert len(rows) == 15
    assert rows[0] == ["work/ce.c", "tests/easy/a.txt:1", "UNTRIED", "0", ""]
    assert rows[6] == ["work/says.py", "tests/easy/a.txt:13", "WA", "0", "'=1+1,\""]
    assert rows[13] == ["work/zero.c", "tests/hard/=b.txt:1", "AC", "0", "0"]
    assert rows[14] == ["work/zero.c", "tests/hard/=b.txt:13", "WA", "3", "0"]


def test_a_regrade_and_a_late_submission_are_folded_in(tmp_path, first_boards):
    def grade(name, code, *paths):
        run(
            "grade",
            *paths,
            *first_boards(30),
            "--marks=m.csv",
            f"--json={name}",
            cwd=tmp_path,
            code=code,
        )

    write_files(tmp_path, {"class/ann_1_901_a.c": ZERO, "class/bob_2_902_a.c": ZERO})
    grade("class.json", 1, "class")
    write_files(tmp_path, {"class/ann_1_901_a.c": RIGHT_C, "bob_LATE_2_903_a.c": RIGHT_C})
    grade("more.json", 0, "class/ann_1_901_a.c", "bob_LATE_2_903_a.c")
    assert "is in both" in run("report", "class.json", "more.json", cwd=tmp_path, code=2).stderr
    run("report", "class.json", "more.json", "--update", "--marks=m.csv", cwd=tmp_path, code=1)
    marks = [(row["student"], row["late"], row["score"]) for row in table(tmp_path / "m.csv")]
    assert marks == [("ann", "no", "100"), ("bob", "yes", "100")]


def test_nobody_is_without_a_row_and_the_newest_helper_counts(tmp_path, first_boards):
    files = {f"kim_1_{997 + n}_{name}": text for n, (name, text) in enumerate(C.items())}
    files["kim_1_1001_popping-1.c"], files["kim_1_999_popping.c"] = C["popping.c"], "int pop() {}"
    files["Hid_2_1002_work/.work/a.c"] = RIGHT_C
    files["Long_3_1003_a.c"] = f'#include "{"a" * 300}/b.h"'
    write_files(tmp_path / "class", files)
    options = [*first_boards(9), "--students", "canvas", "--marks", "marks.csv"]
    run("grade", "class", *options, cwd=tmp_path, code=3)
    scores = {row["student"]: row["score"] for row in table(tmp_path / "marks.csv")}
    assert scores == {"kim": "100", "Hid": "0", "Long": "0"}


def test_the_order_of_the_boards_does_not_decide_the_score(tmp_path):
    slow = "for (clock_t end = clock() + CLOCKS_PER_SEC / 25; clock() < end;) {}"
    hangs = "while (getchar() == 'R') for (volatile int spin = 1; spin;) {}"
    source = '#include <stdio.h>\n#include <time.h>\nint main(void) { %s puts("0"); }'
    full = "R.....\nG.....\n" * 6
    files = {"slow.c": source % (hangs + slow), "two/a/1.txt": full, "two/b/1.txt": board()}
    files.update({"quick.c": source % hangs, "one/a/1.txt": board() * 10 + full * 90})
    write_files(tmp_path, files)
    for name, boards, least, most in [("slow.c", "two", 50, 50), ("quick.c", "one", 9, 11)]:
        options = ["--boards", boards, "--marks", "m.csv", "--time-limit", 0.2, "--no-watch"]
        run("grade", name, *options, cwd=tmp_path, code=1)
        assert least <= float(table(tmp_path / "m.csv")[0]["score"]) <= most
