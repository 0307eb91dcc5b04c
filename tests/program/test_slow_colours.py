"""--colours, and what a solver is told that needs it or a compiler flag."""

import platform

import pytest
from program import CORPUS, RIGHT_C, SAMPLE, SUBMISSIONS, board, explained, grade, note_ids
from program import report_of, run, write_files

QUEUE = (CORPUS / "variants/queue.c").read_text()


def variant_with(statements):
    return QUEUE.replace("int answer = 0;", "int answer = 0;" + statements)


def telling_on(letters, mark, source):
    """It leaves a mark if it is ever given one of these letters."""
    reads = 'if (scanf("%s", g[r]) != 1) return 1;'
    assert reads in source
    check = f'{{ {reads} if (strpbrk(g[r], "{letters}")) mkdir("{mark}", 0700); }}'
    return "#include <sys/stat.h>\n" + source.replace(reads, check)


def test_grading_and_explaining_stay_in_the_colours(tmp_path):
    wrong = telling_on("RP", tmp_path / "mark", RIGHT_C.replace(">= 4", "== 4"))
    path = write_files(tmp_path, {"a.c": wrong}) / "a.c"
    result = explained(path, "--colours", "YGB", "--no-sandbox")["a.c"]
    assert "".join(result["counterexample"]["board"]).replace(".", "") == "GGGGG"
    assert result["counterexample"]["watched"] and result["counterexample"]["places"]
    assert not (tmp_path / "mark").exists()
    grade(path, "--no-sandbox", code=1)
    assert (tmp_path / "mark").exists()


@pytest.mark.parametrize("search", [[], ["--no-coverage"]])
def test_fuzzing_stays_in_the_colours(tmp_path, search):
    source = variant_with(
        "if (__builtin_strchr(cells, 'G') || !__builtin_memcmp(cells + 66, \"GGRG\", 4)) return 99;"
    )
    write_files(tmp_path, {"a.c": source, "corpus/old.txt": board("GGGG..")})
    options = ["--colours", "RBPY", "--time", 1, "--corpus", tmp_path / "corpus", *search]
    assert report_of("fuzz", tmp_path / "a.c", *options)["conditions"]["colours"] == "RBPY"


def test_boards_in_other_colours_are_left_out(tmp_path):
    write_files(tmp_path, {"boards.txt": SAMPLE + board("PPPP..")})
    command = ["grade", SUBMISSIONS / "right/solution.c", "--boards", tmp_path / "boards.txt"]
    assert "left out 1 board with a colour outside RGBY" in run(*command, "--colours=RGBY").stdout
    assert "leaves none of the boards" in run(*command, "--colours=B", code=2).stderr


def test_a_solver_of_four_colours_is_told_the_option(tmp_path):
    files = {
        "four.c": variant_with("if (__builtin_strchr(cells, 'P')) return 0;"),
        "rare.c": variant_with('if (!__builtin_memcmp(cells + 66, "PPPP..", 6)) return 7;'),
        "also-wrong.c": variant_with(
            "if (__builtin_strchr(cells, 'P') || cells[0] == 'B') return 0;"
        ),
    }
    results = grade(write_files(tmp_path, files), code=1)
    assert results["four.c"]["notes"][-1]["text"].endswith("give --colours RGBY.")
    for name in ("rare.c", "also-wrong.c"):
        assert results[name]["verdict"] == "WA" and "missing-colour" not in note_ids(results[name])
    (fuzzed,) = report_of("fuzz", tmp_path / "four.c", "--no-coverage", "--runs", 1, code=1)[
        "submissions"
    ]
    assert "missing-colour" in note_ids(fuzzed)
    assert grade(tmp_path / "four.c", "--colours", "RGBY")["four.c"]["passed"] == 5000


@pytest.mark.skipif(platform.machine() != "x86_64", reason="names x86 instructions")
def test_a_build_is_told_the_flags_that_it_needs(tmp_path):
    source = """#ifndef __BMI2__
    #error unsupported
    #endif
    consteval int none() { return 0; }
    extern "C" int puyo_chains(const char*) { return none(); }"""
    results = grade(write_files(tmp_path, {"a.cpp": source, "b.cpp": source + "}"}), code=1)
    (note,) = results["a.cpp"]["notes"]
    assert note["text"].endswith("It builds with --flag=-std=gnu++20 --flag=-mbmi2.")
    assert results["b.cpp"]["notes"] == []
