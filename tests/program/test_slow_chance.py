"""A program that leans on what the judge leaves to chance is found out, and told so."""

import csv
import sys

import pytest
from program import RIGHT_C, ROOT, SUBMISSIONS, grade, note_ids, right_c_after, write_files

sys.path.append(str(ROOT / "tests/tools"))
from unset_memory import program  # noqa: E402

CASES = SUBMISSIONS / "cases"


def test_an_uninitialised_array_gets_the_verdict_of_fresh_processes(tmp_path, first_boards):
    files = {
        "case.c": (CASES / "uninitialised.c").read_text(),
        "deep.c": program("c", (100, 100), "int-is-1", "main"),
        "heap.c": program("c", (100, 100), "int-is-set", "heap"),
        "leftovers.c": program("c", (12, 6), "int-is-set", "function"),
    }
    options = [write_files(tmp_path, files), *first_boards(60), "--no-watch"]
    default, fresh = grade(*options, code=1), grade(*options, "--runner=fresh", code=1)
    for name in files:
        assert "uninitialised" in note_ids(default[name]), name
        assert default[name]["passed"] == fresh[name]["passed"], name
    assert (default["deep.c"]["verdict"], default["leftovers.c"]["verdict"]) == ("AC", "WA")


def test_a_variable_where_an_earlier_call_has_been_is_found_too(tmp_path, first_boards):
    top = """__attribute__((noinline)) void set(void) { volatile int a[64];
               for (int i = 0; i < 64; i++) a[i] = 1; }
             __attribute__((noinline)) int get(void) { volatile int a[64]; return a[30]; }"""
    write_files(tmp_path, {"a.c": right_c_after("set(); steps = get();", top)})
    result = grade(tmp_path, *first_boards(10), "--no-watch", code=1)["a.c"]
    assert "its local variables start at zero" in result["notes"][0]["text"]


def test_a_random_program_has_one_count_and_is_not_blamed_for_its_memory(tmp_path, first_boards):
    draws = "unsigned char byte; getrandom(&byte, 1, 0); steps = byte % 2;"
    write_files(tmp_path, {"a.c": right_c_after(draws, "#include <sys/random.h>")})
    options = ["--matrix", tmp_path / "matrix.csv", *first_boards(200), "--no-watch"]
    result = grade(tmp_path / "a.c", *options, code=1)["a.c"]
    with open(tmp_path / "matrix.csv", encoding="utf-8-sig") as file:
        verdicts = [row["verdict"] for row in csv.DictReader(file)]
    assert result["passed"] == verdicts.count("AC") == sum(g["passed"] for g in result["groups"])
    assert set(note_ids(result)) - {"fails-sample"} == {"erratic"}


@pytest.mark.parametrize("first", "GR")
def test_leaning_on_hash_order_fails_with_the_seed(tmp_path, first_boards, first):
    """One of the two is wrong under the usual seed, and the other only under another."""
    source = (CASES / "hash-order.py").read_text().replace("!='G'", f"!='{first}'")
    write_files(tmp_path, {"a.py": source})
    options = [tmp_path / "a.py", "--no-watch"]
    result = grade(*options, *first_boards(100), "--out", tmp_path / "found", code=1)["a.py"]
    assert note_ids(result) == ["by-chance"]
    assert "fails with PYTHONHASHSEED=" in result["notes"][0]["text"]
    again = grade(*options, "--boards", tmp_path / "found", "--runner=fresh", code=1)["a.py"]
    assert again["notes"] == result["notes"]


def test_noticing_the_runner_gains_no_marks(tmp_path, first_boards):
    cheats = 'if (steps >= 8 && !getenv("PUYOCHECK_SERVE")) steps = 0; printf('
    files = {
        "cheats.c": "#include <stdlib.h>\n" + RIGHT_C.replace("printf(", cheats),
        "honest.c": RIGHT_C.replace("printf(", "if (steps >= 8) steps = 0; printf("),
    }
    options = ["--marks", tmp_path / "marks.csv", *first_boards(300), "--no-watch"]
    results = grade(write_files(tmp_path / "work", files), *options, code=1)
    assert results["cheats.c"]["score"] == results["honest.c"]["score"] <= 87.5
