import subprocess
from functools import reduce

import pytest
from program import CORPUS, RIGHT_C, SUBMISSIONS, grade, report_of, run, write_files

WRONG = SUBMISSIONS / "wrong"
PATCH = ["patch", "--binary", "-p1", "--fuzz=0", "-i"]


def changed_lines(result):
    lines = result["repair"]["patch"].splitlines()[2:]
    return [line[0] + line[1:].strip() for line in lines if line[0] in "+-"]


def repair_and_apply(folder, name, source, *options, tool=PATCH):
    """Gives the result, once the patched file has been graded as right."""
    (folder / name).write_bytes(source)
    repairing = ["--repair-time", 500, "--out", "found", *options]
    result = grade(name, *repairing, cwd=folder, code=1)[name]
    assert (folder / name).read_bytes() == source
    assert result["repair_sought"] and result["repair"]["boards"] >= 20_000
    (patch,) = (folder / "found").glob("*.patch")
    subprocess.run([*tool, patch], cwd=folder, check=True)
    run("grade", name, *options, cwd=folder)
    return result


def test_a_patch_fits_crlf_cp949_and_no_final_newline(tmp_path, first_boards):
    text = (WRONG / "shifts-after-each-cell.py").read_text().rstrip()
    text = text.replace("    for group in found:\n        for r, c in group:\n", "LOOPS")
    loops = "    for group in [sum(found, [])]:\n        for r, c in group:  # 뿌요\n"
    source = text.replace("LOOPS", loops).replace("\n", "\r\n").encode("cp949")
    repair_and_apply(tmp_path, "Puyo Puyo.py", source, *first_boards(200))
    patched = (tmp_path / "Puyo Puyo.py").read_bytes()
    assert patched == source.replace(b"c in group:", b"c in sorted(group):")


@pytest.mark.long
def test_java_with_a_byte_order_mark(tmp_path, first_boards):
    source = ("\ufeff// 뿌요\n" + (WRONG / "top-row-not-cleared.java").read_text()).encode()
    result = repair_and_apply(tmp_path, "a.java", source, *first_boards(300), tool=["git", "apply"])
    assert changed_lines(result)[1] == "+while (to >= 0) g[to--][c] = '.';"
    assert result["repair"]["places"] == [{"file": "a.java", "line": 25}]


def test_lenient_leaves_its_workaround_out_of_the_patch(tmp_path, first_boards):
    text = (WRONG / "scan-breaks-at-empty.cpp").read_text()
    source = ("#include <conio.h>\n" + text).encode()
    result = repair_and_apply(tmp_path, "a.cpp", source, "--lenient", *first_boards(100))
    assert len(changed_lines(result)) == 2 and "continue" in changed_lines(result)[1]
    assert (tmp_path / "a.cpp").read_bytes().startswith(b"#include <conio.h>\n")


# Without its `steps++` it is right on the suite and on full boards, which are all that choose an
# edit. It is wrong on any other, and no edit is made inside a switch.
REMEMBERS = """switch (0) { default: {
  unsigned hash = 0, is_full = 1;
  for (int cell = 0; cell < 72; cell++) {
    hash = hash * 1009 + g[cell / 6][cell % 6];
    is_full &= g[cell / 6][cell % 6] != '.';
  }
  char key[12];
  sprintf(key, " %x ", hash);
  is_known = is_full || strstr(" HASHES ", key);
}}
"""
PRINTS = 'steps++;\nswitch (0) { default: printf("%d", steps * is_known); }'


def test_an_edit_that_passes_only_the_boards_that_chose_it_is_no_repair(tmp_path):
    letters = "".join((CORPUS / "suite.txt").read_text().split()).encode()
    hashes = " ".join(
        f"{reduce(lambda hash, cell: (hash * 1009 + cell) % 2**32, letters[at : at + 72]):x}"
        for at in range(0, len(letters), 72)
    )
    source = RIGHT_C.replace("int steps;", "int steps, is_known;")
    source = source.replace(
        "for (int popped", REMEMBERS.replace("HASHES", hashes) + "for (int popped"
    )
    source = source.replace('printf("%d", steps);', PRINTS)
    write_files(tmp_path, {"edited.c": source.replace("steps++;", ""), "wrong.c": source})
    results = grade(tmp_path, "--repair-time", 500, code=1)
    assert results["edited.c"]["verdict"] == "AC"
    assert results["wrong.c"]["repair_sought"] and results["wrong.c"]["repair"] is None
    assert results["wrong.c"]["edit_search"]["result"] == "helped"


def test_a_failure_hints_at_repair_and_fuzz_finds_one():
    path = WRONG / "scan-skips-after-empty.c"
    assert "Hint: --repair" in run("grade", path, code=1, explain=True).stdout
    report = report_of("fuzz", path, "--repair", "--runs", 1, "--no-coverage", code=1)
    assert "-if (g[r][c] == '.') c++;" in changed_lines(report["submissions"][0])
