"""Solutions of several files, variants that are folders, and pasted code."""

import json
import platform
import re
import shutil
import subprocess

import pytest
from program import CORPUS, RIGHT_C, SUBMISSIONS, grade, note_ids, report_of, run, write_files
from projects import C, JAVA, PYTHON, SLIPS, in_folder

RIGHT_PYTHON = (SUBMISSIONS / "right/solution.py").read_text()
on_x86 = pytest.mark.skipif(platform.machine() != "x86_64", reason="it uses AVX2")


def verdicts(*arguments, **options):
    report = report_of("grade", *arguments, **options)
    return {one["path"]: one["verdict"] for one in report["submissions"]}


def test_files_that_need_each_other_are_one_submission(tmp_path, first_boards):
    files = {**in_folder("c", C), **in_folder("py", PYTHON), **in_folder("java", JAVA)}
    files.update({"c/alone.c": RIGHT_C, "py/alone.py": RIGHT_PYTHON, "py/collections.py": "1 / 0"})
    write_files(tmp_path, files)
    expected = ["c/alone.c", "c/main.c", "java/Main.java", "py/alone.py", "py/main.py"]
    options = first_boards(12)
    found = verdicts(".", *options, cwd=tmp_path, code=1)
    assert found == {**dict.fromkeys(expected, "AC"), "py/collections.py": "RE"}
    named = verdicts("c/board.h", "py/game/rules.py", *options, cwd=tmp_path)
    assert named == {"c/main.c": "AC", "py/main.py": "AC"}


def test_a_project_may_have_folders_and_packages(tmp_path, first_boards):
    files = {f"c/{'include' if '.h' in name else 'src'}/{name}": text for name, text in C.items()}
    files["java/a/app/Main.java"] = "package a.app; import a.model.Grid;" + JAVA["Main.java"]
    public = re.sub(r"^  (char|boolean|void)", r"  public \1", JAVA["Grid.java"], flags=re.M)
    files["java/a/model/Grid.java"] = "package a.model;" + public
    write_files(tmp_path, files)
    found = verdicts("c", "java", *first_boards(9), cwd=tmp_path)
    assert found == {"c/src/main.c": "AC", "java/a/app/Main.java": "AC"}


@pytest.mark.parametrize("files, name, right, wrong, lines", SLIPS, ids=[s[1] for s in SLIPS])
@pytest.mark.long
def test_watching_and_repair_name_the_helper(
    tmp_path, first_boards, files, name, right, wrong, lines
):
    write_files(tmp_path, {**files, name: files[name].replace(right, wrong)})
    repairs = ["--repair"] * name.endswith(".h")
    (result,) = grade(
        ".", *repairs, *first_boards(200), cwd=tmp_path, code=1, explain=True
    ).values()
    found = result["counterexample"]
    assert found["phase"] == "falling" and found["file"] == name
    assert found["places"][0]["file"] == name and found["places"][0]["line"] in lines
    assert result["source_text"] == (tmp_path / name).read_text()
    assert found["places"][0]["basis"] == "tested"
    if repairs:
        assert result["repair"]["places"][0]["file"] == name
        patch = result["repair"]["patch"]
        subprocess.run(["patch", name], input=patch, text=True, cwd=tmp_path, check=True)
        run("grade", ".", *first_boards(200), cwd=tmp_path)


@pytest.mark.long
def test_a_crash_names_its_file_among_files_of_one_name(tmp_path, first_boards):
    calls = "public static void main(String[] a) {\n Util.f(); }"
    files = {
        "c/main.c": '#include "util.h"\n#include "game/util.h"\nint main() {\n return f(); }',
        "c/util.h": "int g(void) {\n return 0; }",
        "c/game/util.h": "int f(void) { int* volatile p = 0;\n return *p; }",
        "py/main.py": "import util, game.util\ngame.util.f(input())",
        "py/util.py": "def g():\n    pass",
        "py/game/util.py": "def f(row):\n    return row[9]",
        "java/Main.java": "import game.Util; class Main { " + calls + "}",
        "java/game/Util.java": "package game; public class Util { public static void f() {\n"
        "throw new Error(); } }",
    }
    report = report_of(
        "grade", ".", *first_boards(1), cwd=write_files(tmp_path, files), code=1, explain=True
    )
    found = [one["counterexample"] for one in report["submissions"]]
    crashing = ["c/game/util.h", "java/game/Util.java", "py/game/util.py"]
    assert [(one["file"], one["departure"]["line"]) for one in found] == [(f, 2) for f in crashing]
    assert [one["places"][0]["file"] for one in found] == crashing


def test_a_build_reads_no_other_students_file(tmp_path, first_boards):
    ann = "Ann_1_assignsubmission_file"
    secret = {"secret.h": "#error SECRET\n"}
    files = {
        **in_folder(f"moodle/{ann}", {**C, **secret}),
        "moodle/Bob_2_assignsubmission_file/a.c": f'#include "../{ann}/secret.h"',
        **{f"canvas/cho_103_90{n}_{name}": text for n, (name, text) in enumerate(C.items())},
        "canvas/cho_103_904_secret.h": secret["secret.h"],
        "canvas/dan_104_905_main.c": C["main.c"],
        "canvas/eve_105_906_a.c": '#include "cho_103_904_secret.h"',
        "plain/fay.c": RIGHT_C,
        "plain/gus.c": '#include "fay.c"',
        "plain/hal.py": RIGHT_PYTHON,
        "plain/ivy.py": "import hal",
        "plain/jo/a.c": '#include "link.h"\n#include "../../canvas/cho_103_904_secret.h"',
    }
    write_files(tmp_path, files)
    (tmp_path / "plain/jo/link.h").symlink_to(tmp_path / "canvas/cho_103_904_secret.h")
    report = report_of("grade", ".", *first_boards(9), "--no-watch", cwd=tmp_path, code=1)
    passed = [one["path"].split("/")[-1] for one in report["submissions"] if one["passed"]]
    assert passed == ["cho_103_900_main.c", "main.c", "fay.c", "hal.py"]
    assert len(report["submissions"]) == 10 and "SECRET" not in json.dumps(report)


def test_a_project_past_the_limit_is_refused(tmp_path):
    headers = {f"{number}.h": "" for number in range(200)}
    includes = "".join(f'#include "{name}"\n' for name in headers)
    write_files(tmp_path, {**headers, "a.c": includes + RIGHT_C})
    assert "limit of 200 source files" in run("grade", tmp_path / "a.c", code=1).stdout


@on_x86
@pytest.mark.long
def test_a_folder_is_one_variant_and_an_edit_of_its_header_is_noticed(tmp_path):
    shutil.copytree(CORPUS / "variants/bitboard", tmp_path / "fast")
    check = ["check", CORPUS / "suite.txt", "--solvers", "bfs", "--variant", "fast"]
    assert "target specific option" in run(*check, cwd=tmp_path, code=2).stderr
    assert "2 solvers agree" in run(*check, "--flag=-mavx2", cwd=tmp_path).stdout
    header = tmp_path / "fast/bits.h"
    right = header.read_text()
    header.write_text(right.replace("'P', 'Y'", "'P', 'P'"))
    run(*check, "--flag=-mavx2", cwd=tmp_path, code=1)

    header.write_text(right.replace("colour < 5", "colour <= 5"))
    fuzz = ["fuzz", "fast", "--flag=-mavx2", "--runs", 2000]
    (result,) = report_of(*fuzz, cwd=tmp_path, code=1, explain=True)["submissions"]
    line = right[: right.index("kLetters[colour]")].count("\n") + 1
    findings = [result["counterexample"], *result["further_findings"]]
    assert ("fast/bits.h", line) in [(p["file"], p["line"]) for f in findings for p in f["places"]]


@pytest.mark.long
def test_a_search_that_finds_nothing_lists_the_lines_that_it_never_reached(tmp_path):
    dead = "    if (to > 11)\n      cells[0] = '?';\n    for (; to >= 0;"
    write_files(tmp_path, {**C, "board.h": C["board.h"].replace("    for (; to >= 0;", dead)})
    (result,) = report_of("fuzz", ".", "--runs", 2000, cwd=tmp_path)["submissions"]
    assert result["notes"][0]["text"].endswith("never reached 1 line: board.h:9")


def test_a_folder_of_several_solutions_is_not_fuzzed():
    assert "takes one solution" in run("fuzz", SUBMISSIONS / "right", code=2).stderr


def test_a_flag_may_name_a_folder_of_headers(tmp_path, first_boards):
    write_files(tmp_path, {"lib/all.h": "", "work/a.c": "#include <all.h>\n" + RIGHT_C})
    arguments = ["grade", "work", *first_boards(3)]
    run(*arguments, cwd=tmp_path, code=1)
    run(*arguments, "--flag=-Ilib", cwd=tmp_path)
    assert "-mno-such" in run(*arguments, "--flag=-mno-such", cwd=tmp_path, code=3).stdout


@pytest.mark.skipif(not shutil.which("rustc"), reason="scripts/test-languages installs rustc")
@pytest.mark.long
def test_a_variant_in_rust_is_checked_and_fuzzed_with_coverage(tmp_path):
    right = CORPUS / "variants/flood.rs"
    assert "solvers agree" in run("check", CORPUS / "suite.txt", "--variant", right).stdout
    rare = 'let is_rare = cells[66..] == *b"YPBGRY" && cells[60..66] == *b"GRYPBG";\n'
    source = right.read_text().replace(
        "let mut steps = 0;", rare + "let mut steps = is_rare as i32;"
    )
    write_files(tmp_path, {"rare.rs": source})
    (result,) = report_of("fuzz", tmp_path / "rare.rs", "--time", 200, code=1)["submissions"]
    assert result["counterexample"]["board"][-1] == "YPBGRY" and note_ids(result) == ["search"]


def test_pasted_code(tmp_path, first_boards):
    options = first_boards(30)
    assert grade("-", "--language", "c", *options, stdin=RIGHT_C)["-"]["verdict"] == "AC"
    assert "needs --language" in run("grade", "-", stdin=RIGHT_C, code=2).stderr
    wrong = (SUBMISSIONS / "wrong/closes-one-gap.c").read_text()
    cells = [("markdown", "# Puyo"), ("code", ["%time\n", "!ls"]), ("code", RIGHT_PYTHON)]
    files = {
        "post.md": f"# Puyo\n\n```\n......\n```\n```c\n{wrong}```\nThen:\n~~~\n{RIGHT_PYTHON}~~~\n",
        "a.ipynb": json.dumps({"cells": [{"cell_type": k, "source": s} for k, s in cells]}),
        "README.md": "```sh\nmake\n```\n",
    }
    write_files(tmp_path, files)
    results = grade("post.md", "a.ipynb", *options, cwd=tmp_path, code=1, explain=True)
    assert {name: one["verdict"] for name, one in results.items()} == {
        "post.md#1": "WA",
        "post.md#2": "AC",
        "a.ipynb": "AC",
    }
    place = results["post.md#1"]["counterexample"]["places"][0]
    assert (place["file"], place["line"]) == ("post.md", 30)
    assert "no fenced block" in run("grade", tmp_path / "README.md", code=2).stderr
