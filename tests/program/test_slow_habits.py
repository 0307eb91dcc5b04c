"""Right logic, behind what a classroom adds to it."""

import pytest
from program import RIGHT_C, SUBMISSIONS, explained, grade, note_ids, run, write_files

RIGHT_PYTHON = (SUBMISSIONS / "right/solution.py").read_text()
READS = 'scanf("%s", g[r]) != 1'
WINDOWS = '#include <Windows.h>\n#include "stdafx.h"\n'


def changed(text, old, new):
    assert old in text
    return text.replace(old, new)


HABITS = {
    "two-sizes.c": (
        changed(RIGHT_C, READS, 'r % 2 == 0 && scanf_s("%s %6s", g[r], 7, g[r + 1], 7) != 2'),
        ["windows-only"],
    ),
    "gets.c": (changed(RIGHT_C, READS, "!gets_s(g[r], 7)"), ["windows-only"]),
    "tmain.cpp": (
        WINDOWS + changed(RIGHT_C, "main(void) {", "_tmain(int, _TCHAR*[]) { __int64 n; Sleep(1);"),
        ["windows-only"],
    ),
    "void.cpp": (changed(RIGHT_C, "int main(void) {", "void main() {"), ["windows-only"]),
    "reopens.c": (
        changed(
            RIGHT_C, "(void) {\n  for", '(void) { FILE* f; freopen_s(&f, "in.txt", "r", stdin); for'
        ),
        ["windows-only", "reads-local-file"],
    ),
    "after.c": (changed(RIGHT_C, '"%d"', r'"%d\nin 12 ms"'), ["trailing-output"]),
    "counts.c": (changed(RIGHT_C, '"%d"', r'"%1$d\ngroups: 3"'), ["trailing-output"]),
    "getchar.cpp": (
        changed(RIGHT_C, "#include <stdio.h>", "void f() { getchar(); }"),
        ["missing-include"],
    ),
    "around.c": (changed(RIGHT_C, '"%d"', r'"12 rows? answer=%d연쇄\nBye"'), ["wordy-output"]),
    "waits.py": (RIGHT_PYTHON + "input('Press Enter')\n", ["exit-code", "trailing-output"]),
}


@pytest.mark.parametrize("name", HABITS)
def test_a_habit_is_named_and_lenient_gets_past_it(tmp_path, first_boards, name):
    source, causes = HABITS[name]
    write_files(tmp_path, {name: source})
    strict = grade(tmp_path, *first_boards(20), code=1)[name]
    assert note_ids(strict) == causes and "--lenient" in strict["notes"][-1]["text"]
    assert note_ids(grade(tmp_path, "--lenient", *first_boards(20))[name]) == causes


def test_lenient_does_not_hide_wrong_logic(tmp_path, first_boards):
    wrong = (SUBMISSIONS / "wrong/closes-one-gap.c").read_text()
    write_files(tmp_path, {"a.c": changed(changed(wrong, '"%d', '"n=%d'), "scanf", "scanf_s")})
    results = grade(write_files(tmp_path, {"b.c": wrong}), "--lenient", *first_boards(60), code=1)
    result, plain = results["a.c"], results["b.c"]
    assert set(note_ids(result)) == {"windows-only", "wordy-output"} and note_ids(plain) == []
    assert (result["verdict"], result["passed"]) == ("WA", plain["passed"])
    assert result["counterexample"]["board"] == plain["counterexample"]["board"]
    assert result["diagnosis"]["id"] == "closes-one-gap"


@pytest.mark.parametrize("says", ["%d", "Answer: %d chains"])
def test_a_wrong_answer_after_a_right_number_is_not_forgiven(tmp_path, first_boards, says):
    write_files(
        tmp_path, {"a.c": changed(RIGHT_C, '"%d", steps', rf'"%d\n{says}", steps, steps + 1')}
    )
    assert grade(tmp_path, "--lenient", *first_boards(20), code=1)["a.c"]["verdict"] == "WA"


def test_what_cannot_be_worked_around_is_explained(tmp_path, first_boards):
    files = {
        "work/a.c": '#include "c.c"\n',
        "work/b.py": "\n",
        "work/c.c": "int puyo_chains(const char* c) { return 0; } int main(void) { return 0; }",
        "work/d.py": "import no_such_module\n",
    }
    write_files(tmp_path, files)
    results = grade("work", "--csv", "a.csv", *first_boards(3), cwd=tmp_path, code=1)
    assert "several-files" in note_ids(results["a.c"])
    assert "empty-file" in note_ids(results["b.py"])
    assert "variant-with-main" in note_ids(results["c.c"])
    assert "No module named 'no_such_module'" in (tmp_path / "a.csv").read_text()
    assert 'File "d.py"' in run("grade", tmp_path / "work/d.py", code=1).stdout


CASES = SUBMISSIONS / "cases"


@pytest.mark.parametrize("options", [[], ["--lenient"]])
@pytest.mark.long
def test_a_log_file_does_not_hide_the_logic(first_boards, options):
    (result,) = explained(CASES / "writes-a-log.py", *options, *first_boards(20)).values()
    assert set(note_ids(result)) <= {"fails-sample"}
    assert result["counterexample"].get("board_matters", True)
    assert result["counterexample"]["departure"]["id"] == "leaves-a-group"


@pytest.mark.long
def test_lenient_explains_the_logic_in_the_students_own_text(first_boards):
    files = [CASES / name for name in ("debug-and-wrong.cpp", "scanf_s.c", "sjis-comment.c")]
    debug, windows, comment = explained(*files, "--lenient", *first_boards(20)).values()
    assert note_ids(debug)[0] == "debug-output"
    assert (debug["counterexample"]["expected"], debug["counterexample"]["output"]) == (1, "0")
    assert note_ids(windows)[0] == "windows-only"
    assert windows["source_text"] == files[1].read_text()
    (place,) = windows["counterexample"]["places"]
    assert place["line"] == 34 and "== 4" in place["code"]
    assert (comment["verdict"], note_ids(comment)) == ("AC", ["continued-comment"])


def test_a_comment_that_swallows_a_line_gets_the_compilers_warning(first_boards):
    (result,) = grade(CASES / "sjis-comment.c", *first_boards(20), code=1).values()
    assert (result["verdict"], result["diagnosis"]) == ("WA", None)
    assert '"multi-line comment" at line 14' in result["notes"][0]["text"]
