"""The place that is named, its grounds, and what a student is told."""

import json
import re

import pytest
from program import RIGHT_C, SUBMISSIONS, explained, run, write_files

REASONS = SUBMISSIONS / "reasons"
SHIFTING = (SUBMISSIONS / "styles/shifting.py").read_text()


def places(result):
    found = result["counterexample"]["places"]
    return [(one["basis"], one.get("reason"), one["line"], one["last_line"]) for one in found]


def told(*arguments):
    return " ".join(run("grade", *arguments, code=1, explain=True).stdout.split())


TESTED = {
    "holes-in-found-order.py": [("order", 28, 28)],
    "guard-swaps-indices.cpp": [("swapped-indices", 13, 13)],
    "starts-at-one.py": [("constant", 33, 33)],
    "tally-overwritten.cpp": [("operator", 28, 28)],
    "marks-uninitialised.cpp": [("uninitialised", 11, 14)],
    "unbounded-search.cpp": [("missing-bound", 26, 26)],
    "remove-while-iterating.py": [("removes-in-loop", 25, 27)],
    "shared-rows.py": [("shared-rows", 34, 34), ("removes-in-loop", 25, 27)],
    "StringEquals.java": [("string-identity", 36, 36), ("removes-in-loop", 51, 52)],
}


@pytest.mark.parametrize("name", TESTED)
def test_the_line_to_edit_is_named(first_boards, name):
    result = explained(REASONS / name, *first_boards(2500 if "uninitialised" in name else 200))[
        name
    ]
    assert [one[1:] for one in places(result) if one[0] != "stopped"] == TESTED[name]
    assert places(result)[0][0] == "tested" and result["edit_search"]["result"] == "mended"
    assert result["repair"] is None


@pytest.mark.parametrize("instead", ["", "global popped_cells", "# global popped"])
def test_a_forgotten_global_is_a_trap(tmp_path, first_boards, instead):
    write_files(tmp_path, {"a.py": SHIFTING.replace("global popped", instead)})
    assert places(explained(tmp_path, *first_boards(20))["a.py"]) == [
        ("tested", "missing-global", 25, 25)
    ]


def test_a_copy_that_shares_its_rows_is_a_trap(tmp_path, first_boards):
    source = SHIFTING.replace(
        "answer = 0", "blank = [[0] * 6 for _ in field]\nblank[0][0] = answer = 0"
    )
    write_files(tmp_path, {"a.py": source.replace("[[False] * 6 for _ in range(12)]", "blank[:]")})
    assert places(explained(tmp_path, *first_boards(20))["a.py"]) == [
        ("tested", "shallow-copy", 31, 31)
    ]


@pytest.mark.parametrize(
    "right, changes, place",
    [
        # Deleting the line that marks the first cell would make up for this one.
        ("right/solution.py", {">= 4": "> 4"}, ("operator", 22)),
        ("right/solution.py", {"(y, x - 1), ": ""}, ("missing-direction", 17)),
        ("right/solution.py", {"steps += 1": "steps += len(found)"}, ("constant", 39)),
        (
            "styles/bubbling.cpp",
            {"[4] = {-1, 1, ": "[3] = {1, ", "[4] = {0, 0, ": "[3] = {0, ", "d < 4": "d < 3"},
            ("missing-direction", 8),
        ),
        (
            "styles/bubbling.cpp",
            {"r = 10; r >= 0; r--": "r = 0; r < 11; r++"},
            ("loop-direction", 39),
        ),
    ],
)
def test_the_cause_is_named_and_not_what_makes_up_for_it(
    tmp_path, first_boards, right, changes, place
):
    source = (SUBMISSIONS / right).read_text()
    for old, new in changes.items():
        source = source.replace(old, new)
    name = "a" + (SUBMISSIONS / right).suffix
    result = explained(write_files(tmp_path, {name: source}), *first_boards(100))[name]
    assert places(result)[0][:3] == ("tested", *place)


@pytest.mark.long
def test_an_edit_in_a_header_is_not_lost_with_those_that_do_not_compile(tmp_path, first_boards):
    # Some edits assign to the constant.
    header = RIGHT_C.replace("main(void) {", "play(void) { const int rows = 12;")
    files = {
        "main.c": '#include "puyo.h"\nint main(void) { return play(); }\n',
        "puyo.h": header.replace("fall(c);", "fall(popped);"),
    }
    result = explained(write_files(tmp_path, files), *first_boards(60))["main.c"]
    assert places(result) == [("tested", "variable", 35, 35)]


@pytest.mark.long
def test_edits_that_were_left_out_in_any_file_are_admitted(tmp_path, first_boards):
    numbers = ", ".join(["9"] * 500)
    files = {
        "main.c": '#include "table.h"\nint main(void) { return 0; }\n',
        "table.h": f"void unused(void) {{ int table[] = {{{numbers}}}; }}\n",
    }
    search = explained(write_files(tmp_path, files), *first_boards(3))["main.c"]["edit_search"]
    assert (search["result"], search["has_more_edits"]) == ("not-found", True)


@pytest.mark.parametrize("name", ["grid", "a"])
@pytest.mark.long
def test_nothing_falls_whatever_the_board_is_called(tmp_path, first_boards, name):
    source = (REASONS / "never-falls.py").read_text().replace("grid", name)
    result = explained(write_files(tmp_path, {"a.py": source}), *first_boards(20))["a.py"]
    assert "nothing falls" in result["counterexample"]["departure"]["text"]
    assert places(result) == [("part", "never-falls", 22, 31)]


@pytest.mark.long
def test_a_wrong_count_does_not_hide_a_wrong_fall(first_boards):
    (result,) = explained(REASONS / "count-and-fall-wrong.cpp", *first_boards(60)).values()
    assert places(result) == [("part", "count", 12, 25), ("part", "fall", 12, 25)]
    assert result["edit_search"]["result"] == "not-found" and result["edit_search"]["edits"] > 100


def test_it_says_why_it_knows_no_more(first_boards):
    text = told(REASONS / "hangs-on-empty.py", "--time-limit=0.01", *first_boards(8))
    assert "could not tell where one step ends" in text and "none made it right" in text


@pytest.mark.long
def test_endless_recursion_is_called_that(tmp_path, first_boards):
    python = "import sys\nsys.setrecursionlimit(10**6)\ndef f(n):\n    return f(n)\nf(0)\n"
    files = {"a.c": RIGHT_C.replace("  seen[r][c] = 1;\n", ""), "b.py": python}
    for name in files:
        text = told(write_files(tmp_path, files) / name, "--memory-limit=16", *first_boards(3))
        assert "endless recursion" in text, name


def test_a_slip_is_marked_for_review_and_its_page_names_no_option(tmp_path, first_boards):
    files = {
        "class/Ann_1_assignsubmission_file/slip.c": RIGHT_C.replace(">= 4", ">= 5"),
        "class/Bo_2_assignsubmission_file/puyo.c": RIGHT_C.replace("int steps;", "int steps"),
        "class/Cy_3_assignsubmission_file/loud.c": RIGHT_C.replace('"%d"', r'"hi\n%d"'),
    }
    options = ["--marks=marks.csv", "--feedback=pages", "--lenient", *first_boards(40)]
    run("grade", "class", *options, cwd=write_files(tmp_path, files), code=1, explain=True)
    assert "after a small change" in (tmp_path / "marks.csv").read_text().splitlines()[1]
    pages = [page.read_text() for page in sorted((tmp_path / "pages").iterdir())]
    data = [page.split('json">')[1].split("</script>")[0] for page in pages]
    assert not re.search(r"--[a-z]|Main\.c", "".join(data))
    assert json.loads(data[1])["submissions"][0]["compiler"].startswith("puyo.c:5")
    assert "Remove the extra output" in data[2]
