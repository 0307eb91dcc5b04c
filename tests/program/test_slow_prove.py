"""`prove`, from the source to the report. tests/prover has the tests of its parts."""

import signal

import pytest
from program import CORPUS, Terminal, board, report_of, run, write_files

VARIANTS = CORPUS / "variants"
MASKS = (VARIANTS / "masks.cpp").read_text()
# Eleven exact cells, which no test board has.
RARE = 'memcmp(s + 61, "GYPBRBPYGRP", 11) == 0'
STEP = 'extern "C" int puyo_step(char* s) {'


@pytest.fixture
def prove(tmp_path):
    """Only the empty board is run first, so the prover has to find each fault."""

    def result_of(expected, source, *options):
        write_files(tmp_path, {"a.cpp": source, "empty.txt": board()})
        code = {"proved": 0, "refuted": 1, "undecided": 3}[expected]
        report = report_of(
            "prove", "a.cpp", "--boards=empty.txt", *options, cwd=tmp_path, code=code
        )
        assert report["submissions"][0]["proof"]["result"] == expected
        return report["submissions"][0]

    return result_of


def in_step(statements):
    return MASKS.replace(STEP, STEP + statements)


def test_a_bitboard_is_proved_for_chains_of_every_length():
    shown = " ".join(run("prove", VARIANTS / "masks.cpp").stdout.split())
    assert "puyo_step leaves the board that the rules leave" in shown
    assert "0 exactly when nothing pops" in shown and "Not proved" not in shown
    assert shown.endswith(" Proved")


def test_a_folder_is_proved_in_the_colours_given():
    options = ["--flag=-mavx2", "--colours=RG"]
    (result,) = report_of("prove", VARIANTS / "bitboard", *options)["submissions"]
    assert "in the colours RG, puyo_chains" in result["proof"]["claims"][0]
    assert not any("puyo_step" in claim for claim in result["proof"]["claims"])


@pytest.mark.parametrize("bug", [3, 4])
def test_a_rare_fault_is_found_and_shrunk(prove, bug):
    result = prove("refuted", MASKS, f"--flag=-DBUG={bug}")
    assert result["verdict"] == "WA" and result["tried"] == 2
    assert result["counterexample"]["minimal"]
    # The other fault hangs on a checksum, so the solver's board may have no smaller one near it.
    assert bug != 4 or "".join(result["counterexample"]["board"]).count(".") >= 30


@pytest.mark.parametrize("use", ["i = t[0].a[i];", "t[0].a[i]++;"])
def test_an_index_outside_its_array_refutes_a_right_answer(prove, use):
    source = in_step(f"struct {{ int a[2]; }} t[2] = {{}}; volatile int i = 2; if ({RARE}) {use}")
    found = prove("refuted", source)["counterexample"]
    assert found["board"][-1] == "BPYGRP" and "out of bounds" in str(found)


# A constructor gives x and y one value, of which the prover knows nothing.
TWINS = (
    "char x, y; int z = [] { union { short s; char c; } u; u.c = 0; return x = y = u.s >> 8; }();"
)


@pytest.mark.parametrize(
    "top, state",
    [("", "static bool was; if (was) return 0; was ="), (TWINS, "if (x != y) return 0; x ^=")],
    ids=["flag", "twins"],
)
def test_what_an_earlier_call_leaves_is_allowed_for(prove, top, state):
    source = top + "\n" + in_step(f"{state} {RARE};")
    proof = prove("undecided", source, "--time=20", "--colours=RGBPY")["proof"]
    assert "earlier calls may leave in its globals" in proof["gaps"][0]
    assert not any("puyo_step" in claim for claim in proof["claims"])


@pytest.mark.parametrize(
    "line", ["#ifndef __clang__", "#ifndef _GLIBCXX_ASSERTIONS", "#if __GNUC_PREREQ (5, 0)"]
)
def test_code_that_only_gcc_sees_is_not_called_proved(prove, line):
    source = in_step(f"\n{line}\nif (s[0] == s[1] + 1 && s[9] == 'Q') return 0;\n#endif\n")
    proof = prove("undecided", source, "--time=20", "--colours=RG")["proof"]
    assert f"{line.split()[1]} at a.cpp:" in proof["gaps"][0] and proof["claims"] == []


def test_a_proved_step_does_not_pass_for_a_proved_count(prove):
    source = MASKS.replace(
        "    fall(c, pop);\n  }", '    if (n == 3) asm("");\n    fall(c, pop);\n  }'
    )
    proof = prove("proved", source, "--colours=RG")["proof"]
    assert "whose answer is at most 3" in proof["claims"][1]
    assert "puyo_chains, on answers above 3" in proof["gaps"][0]
    assert "inline assembly" in proof["gaps"][0]


def test_a_search_is_undecided_with_its_line_and_is_tested():
    (result,) = report_of("prove", VARIANTS / "queue.c", "--time=30", code=3)["submissions"]
    assert "queue.c:27: a loop" in result["proof"]["gaps"][0]
    assert result["proof"]["claims"] == [] and "4,096 sets" in result["proof"]["tests"][0]
    assert "compared only the answers" in result["proof"]["tests"][0]


def test_the_exhaustive_tests_catch_what_the_prover_cannot_model(prove):
    source = (VARIANTS / "example.cpp").read_text()
    start = source.index("{", source.index("int puyo_step")) + 1
    slip = (
        "if (cells[0] == 'R' && cells[6] != 'R' && cells[12] == 'R' && cells[66] == 'R') return 0;"
    )
    assert prove("refuted", source[:start] + slip + source[start:])["verdict"] == "WA"


def test_the_test_of_the_fall_tells_all_rows_apart_in_three_colours(prove):
    """When the first column loses only rows 4 and 11, the puyos from rows 0 and 2 change places."""
    source = (VARIANTS / "example.cpp").read_text()
    falls = "  for (int column = 0; column < 6 && popped > 0;"
    slip = """int lost = 0;
    for (int row = 0; row < 12; ++row) lost |= (cells[6 * row] == '.') << row;
    if (lost == (1 << 4 | 1 << 11)) std::swap(cells[0], cells[12]);
    """
    result = prove("refuted", source.replace(falls, slip + falls), "--colours=RGB")
    assert result["counterexample"]["phase"] == "falling"


@pytest.mark.long
def test_the_prover_keeps_to_its_memory_and_the_result_is_not_called_accepted():
    shown = run("prove", VARIANTS / "arrays.c", "--memory=200", "--time=60", code=3).stdout
    assert "needed more than 200 MB" in shown
    assert shown.startswith("UNDECIDED ") and "Proved:" not in shown


def test_it_shows_progress_and_can_be_interrupted():
    with Terminal("prove", VARIANTS / "arrays.c") as terminal:
        terminal.wait_for("puyo_step")
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.process.wait() == 130


def test_what_cannot_be_proved_is_refused():
    assert "write --flag=-mavx2" in run("prove", "a.cpp", "-mavx2", code=2).stderr
    assert "use grade" in run("prove", CORPUS / "submissions/right/solution.c", code=2).stderr
    assert "prove needs one variant" in run("prove", code=2).stderr


@pytest.mark.parametrize(
    "loop",
    [
        "B p = 0; n = -1; do { fall(c, p); n++; p = find(); } while (p);",
        "for (int i = 0; i < 18; i++) { B p = find(); n += p != 0; fall(c, p); }",
    ],
)
@pytest.mark.long
def test_the_loop_over_steps_may_have_other_shapes(prove, loop):
    start = MASKS[: MASKS.index("  for (int n = 0;; n++)")]
    find = "auto find = [&] { return seeds(c[0]) | seeds(c[1]); }; int n = 0;"
    proof = prove("proved", start + find + loop + "return n; }", "--colours=RG")["proof"]
    assert proof["gaps"] == []


CLONED = '__attribute__((target_clones("avx2", "default")))'
ALIASED = "static int f(int* __restrict a, int* __restrict b) { *a = 1; *b = 2; return *a; }"
NOT_PROVED = {
    "no plain function": MASKS.replace("int puyo_step", CLONED + " int puyo_step"),
    "a restrict pointer": ALIASED + "\n" + in_step("int x; if (f(&x, &x) == 3) return 0;"),
    "just past the end": in_step("int g[2][2] = {}, i = 2; [](int& a) { a = 1; }(g[0][i]);"),
    "inline assembly": in_step('\n#line 1 "a\\nresult\\tpuyo_step\\t18\\t0\\n"\nasm("");'),
    "shift count": in_step(f"const int top = 1 << 32; if ({RARE} && top == 0) return 0;"),
    "unsequenced": in_step("int a[2] = {}, i = 0; a[0] = i++ - i++;"),
    "has ended": in_step("static char* last; if (last == s + 1) return 0; last = s;"),
}


@pytest.mark.parametrize("reason", NOT_PROVED)
def test_what_the_real_build_may_do_otherwise_is_not_proved(prove, reason):
    proof = prove("undecided", NOT_PROVED[reason], "--colours=RG", "--time=30")["proof"]
    assert reason in proof["gaps"][0]


def test_two_definitions_of_one_inline_function_are_not_proved(tmp_path):
    files = {
        "v/a.cpp": "inline int one() { return 0; }\nint two();\n" + in_step("one(); two();"),
        "v/b.cpp": "inline int one() { return 1; }\nint two() { return one(); }\n",
    }
    report = report_of("prove", "v", "--colours=RG", cwd=write_files(tmp_path, files), code=3)
    assert "define one() differently" in report["submissions"][0]["proof"]["gaps"][0]
