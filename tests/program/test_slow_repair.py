import subprocess
from functools import reduce

import pytest
from program import CORPUS, SUBMISSIONS, grade, report_of, run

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


KNOWS_THE_SUITE = """#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
  char board[80], key[12];
  for (int row = 0; row < 12; row++) scanf("%s", board + 6 * row);
  unsigned hash = 0;
  for (char* cell = board; *cell; cell++) hash = hash * 1009 + *cell;
  sprintf(key, " %u:", hash);
  const char* known = strstr("ANSWERS", key);
  int chains = known ? atoi(known + strlen(key)) : 0;
  chains++;
  printf("%d", chains);
}
"""


def test_an_edit_that_passes_only_the_boards_that_chose_it_is_no_repair(tmp_path):
    letters = "".join((CORPUS / "suite.txt").read_text().split())
    answers = ""
    for index, chains in enumerate(run("solve", CORPUS / "suite.txt").stdout.split()):
        cells = letters[72 * index : 72 * index + 72].encode()
        answers += f" {reduce(lambda hash, cell: (hash * 1009 + cell) % 2**32, cells)}:{chains}"
    source = KNOWS_THE_SUITE.replace("ANSWERS", answers)
    (tmp_path / "edited.c").write_text(source.replace("chains++;", ""))
    (tmp_path / "wrong.c").write_text(source)
    results = grade(tmp_path, "--repair-time", 500, code=1)
    assert results["edited.c"]["verdict"] == "AC"
    assert results["wrong.c"]["repair_sought"] and results["wrong.c"]["repair"] is None
    assert results["wrong.c"]["edit_search"]["result"] in ("helped", "not-found")


def test_a_failure_hints_at_repair_and_fuzz_finds_one():
    path = WRONG / "scan-skips-after-empty.c"
    assert "Hint: --repair" in run("grade", path, code=1, explain=True).stdout
    report = report_of("fuzz", path, "--repair", "--runs", 1, "--no-coverage", code=1)
    assert "-if (g[r][c] == '.') c++;" in changed_lines(report["submissions"][0])
