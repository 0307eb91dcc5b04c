import json
import platform
import sys

import pytest
from program import CORPUS, ROOT, SUBMISSIONS, board, grade, note_ids, report_of, run, write_files

sys.path.append(str(ROOT / "tests/bench"))
import planted  # noqa: E402

EXAMPLE = CORPUS / "variants/example.cpp"


def fuzz(path, *options, code):
    (result,) = report_of("fuzz", path, *options, code=code)["submissions"]
    return result


def plant(folder, name, source=None):
    (folder / name).write_text(source or planted.all_planted()[name])
    return folder / name


@pytest.mark.parametrize(
    "path",
    [EXAMPLE, pytest.param(SUBMISSIONS / "quirks/bom-crlf-bits.cpp", marks=pytest.mark.long)],
)
def test_a_right_solver_raises_no_alarm(path):
    result = fuzz(path, "--runs", 6000, code=0)
    assert note_ids(result) == ["search"] and " line" in result["notes"][0]["text"]


@pytest.mark.parametrize("name", ["variant-two-rows.c", "program-long-chain.cpp", "lane-leak.cpp"])
def test_a_fault_that_the_suite_misses_is_found_and_saved_for_replay(tmp_path, name):
    path, out = plant(tmp_path, name), tmp_path / "found"
    assert grade(path)[name]["verdict"] == "AC"
    saved = tmp_path / "fuzz.json"
    run("fuzz", path, "--time", 300, "--out", out, "--json", saved, code=1)
    (result,) = json.loads(saved.read_text())["submissions"]
    assert grade(path, "--baseline", saved)[name]["change"] == "still-failing"
    assert result["verdict"] == "WA" and result["counterexample"]["minimal"]
    assert grade(path, "--boards", out, code=1)[name]["verdict"] == "WA"
    if not name.startswith("program"):
        assert f"{name} says" in run("check", out, "--variant", path, code=1).stdout


@pytest.mark.parametrize(
    "slip, verdict", [("__builtin_trap();", "RE"), ("for (volatile int spin = 1; spin;) {}", "TLE")]
)
@pytest.mark.long
def test_a_rare_crash_or_hang_is_found(tmp_path, slip, verdict):
    rare = "if (" + planted.RARE["long-chain"] + ") { " + slip + " } return answer;"
    source = planted.rare_variant("0").replace("return answer + (0);", rare)
    result = fuzz(plant(tmp_path, "a.c", source), "--time", 300, "--time-limit", 0.1, code=1)
    assert (result["verdict"], result["counterexample"]["expected"]) == (verdict, 16)


@pytest.mark.parametrize(
    "line, slip, kind",
    [
        ("  return steps;", "if (is_rare(cells)) __builtin_trap();", "crash"),
        ("  return popped;", "if (popped && is_rare(cells)) ++popped;", "output"),
    ],
)
@pytest.mark.long
def test_a_fault_of_the_plain_build_alone_is_found(tmp_path, line, slip, kind):
    """Only the instrumented build is clang's."""
    rare = """static bool is_rare(const char* cells) {
    #ifdef __clang__
      return false;
    #endif
      unsigned hash = 0;
      for (int at = 0; at < 72; ++at) hash = hash * 31 + cells[at];
      return hash % 10'007 == 1;
    }
    """
    path = plant(tmp_path, "a.cpp", rare + planted.example_with((line, slip + line)))
    assert grade(path)["a.cpp"]["verdict"] == "AC"
    assert fuzz(path, "--time", 300, code=1)["counterexample"]["kind"] == kind


def test_a_gravity_bug_that_never_changes_the_count(tmp_path):
    found = fuzz(plant(tmp_path, "silent-gravity.cpp"), "--runs", 1, code=1)["counterexample"]
    assert (found["kind"], found["step"], found["phase"]) == ("step", 1, "falling")
    assert found["expected_board"] != found["actual_board"]


@pytest.mark.long
def test_a_memory_error_is_told_apart_and_hides_no_wrong_answer(tmp_path):
    source = (SUBMISSIONS / "quirks/harmless-overread.cpp").read_text()
    result = fuzz(plant(tmp_path, "a.cpp", source), "--runs", 3000, code=1)
    assert (result["verdict"], result["counterexample"]["kind"]) == ("RE", "memory")
    assert result["counterexample"]["cause"].endswith("at line 11")
    wrong = source.replace("cout << steps", "cout << steps + (steps == 9)")
    result = fuzz(plant(tmp_path, "a.cpp", wrong), "--runs", 3000, code=1)
    assert [one["kind"] for one in result["further_findings"]] == ["memory"]
    assert result["verdict"] == "WA"


def test_what_only_happens_in_one_long_process_is_no_finding(tmp_path):
    counts_runs = 'if (getenv("RAN")) return 1;\nsetenv("RAN", "1", 1);\nfor (auto& row : g)'
    source = (
        (SUBMISSIONS / "right/solution.cpp").read_text().replace("for (auto& row : g)", counts_runs)
    )
    result = fuzz(plant(tmp_path, "a.cpp", source), "--runs", 5000, code=0)
    assert "no-coverage" in note_ids(result)


@pytest.mark.long
def test_other_languages_are_searched_without_coverage(tmp_path):
    source = (
        (SUBMISSIONS / "right/solution.py")
        .read_text()
        .replace("steps = 0", "steps = 0\nrare = g[11][1] + g[7][4]")
        .replace("print(steps)", "print(steps + (steps == 16 and rare == 'PB'))")
    )
    result = fuzz(plant(tmp_path, "a.py", source), "--time", 300, code=1)
    assert result["counterexample"]["expected"] == 16 and "no-coverage" in note_ids(result)


def test_a_corpus_is_kept_and_merged_by_copying(tmp_path):
    for seed in (1, 2):
        options = ["--no-coverage", "--runs", 500, "--seed", seed]
        fuzz(EXAMPLE, *options, "--corpus", tmp_path / str(seed), code=0)
    boards = {path.read_text() for path in tmp_path.glob("*/*.in")}
    boards |= set(map("".join, zip(*[iter((CORPUS / "suite.txt").open())] * 12)))
    merged = fuzz(EXAMPLE, "--no-coverage", "--runs", 1, "--corpus", tmp_path, code=0)
    assert (
        len(boards) > 5000 and f"after {len(boards):,} seed boards" in merged["notes"][-1]["text"]
    )


def test_a_corpus_grows_only_by_what_is_new(tmp_path):
    write_files(tmp_path, {"rich/suite.txt": (CORPUS / "suite.txt").read_text()})
    for name in ("new", "rich"):
        fuzz(EXAMPLE, "--runs", 10_000, "--corpus", tmp_path / name, code=0)
    new, rich = (len(list(tmp_path.glob(f"{name}/*.in"))) for name in ("new", "rich"))
    assert rich < new / 2


def test_check_runs_variants_beside_the_solvers(tmp_path):
    variants = {
        "crashes.cpp": "if (steps == 18) __builtin_trap();",
        "hangs.cpp": "for (volatile int spin = steps; spin == 18;) {}",
    }
    options = ["--variant", EXAMPLE, "--max-findings", 1]
    for name, slip in variants.items():
        plant(
            tmp_path,
            name,
            planted.changed(EXAMPLE.read_text(), ("return steps;", slip + "return steps;")),
        )
        options += ["--variant", tmp_path / name]
    shown = run("check", CORPUS / "examples.txt", *options, code=1).stdout
    assert "board 6: the solvers disagree" in shown and "disagree on 1 board" in shown
    assert "crashes (SIGILL" in shown or "crashes (SIGTRAP" in shown
    assert "hangs.cpp does not finish in time" in shown


@pytest.mark.parametrize(
    "source, message",
    [
        ("int puyo_chains(const char*) { return 0; }", 'extern "C"'),
        ('extern "C" int puyo_chains(const char*) { return 0; }\nint main() {}', "use grade"),
        ("int puyo_chains(", "error"),
    ],
)
def test_what_is_no_variant_is_refused(tmp_path, source, message):
    path = plant(tmp_path, "a.cpp", source)
    assert message in run("check", CORPUS / "examples.txt", "--variant", path, code=2).stderr


def test_a_variant_that_counts_on_alignment_fails_on_every_batch(tmp_path, first_boards):
    line = "chains[i] = puyo_chains(cells + 72 * i);"
    check = "{ if ((size_t)chains % 32 || (size_t)cells % 32) __builtin_trap(); " + line + " }"
    write_files(tmp_path, {"a.cpp": planted.example_with((line, check))})
    for count in (1, 2, 3, 8):
        assert grade(tmp_path, *first_boards(count), code=1)["a.cpp"]["passed"] == 0


@pytest.mark.skipif(platform.machine() != "x86_64", reason="names x86 instructions")
@pytest.mark.long
def test_an_instruction_set_pragma_keeps_the_coverage(tmp_path):
    top = '#pragma GCC target("sse4.1,abm,tune=native")\n#include <immintrin.h>\n'
    top += "__m128i least(__m128i a, __m128i b) { return _mm_min_epi32(a, b); }\n"
    write_files(tmp_path, {"a.cpp": top + planted.example_with()})
    (result,) = report_of("fuzz", tmp_path / "a.cpp", "--runs", 2000)["submissions"]
    assert note_ids(result) == ["search"]


def test_hangs_later_in_a_run_do_not_make_a_slow_variant_time_out(tmp_path):
    source = """#include <time.h>
    int puyo_chains(const char* cells) {
      for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 25;) {}
      while (cells[66] == 'G') {}
      return cells[66] == 'R';
    }"""
    boards = board() + board("R.....") + board() + board("G.....") * 5 + board() * 300
    write_files(tmp_path, {"a.c": source, "boards.txt": boards})
    options = ["--boards", tmp_path / "boards.txt", "--time-limit", 0.4, "-j1"]
    assert grade(tmp_path / "a.c", *options, code=1)["a.c"]["verdict"] == "WA"
