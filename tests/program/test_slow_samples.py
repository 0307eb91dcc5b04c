"""The sample submissions in corpus/, with real toolchains."""

import pytest
from program import SUBMISSIONS, grade, note_ids

# The suite's first boards catch every fault.
RUNNERS = {"auto": 100, "fresh": 25}

QUIRKS = {
    "bom-crlf-bits.cpp": ("AC", []),
    "cp949.java": ("AC", []),
    "cp949.py": ("AC", []),
    "debug-output.py": ("WA", ["debug-output"]),
    "exit-code.c": ("RE", ["exit-code"]),
    "exits-from-thread.java": ("AC", []),
    "globals-named-like-libc.c": ("AC", []),
    "harmless-overread.cpp": ("AC", []),
    "missing-include.cpp": ("CE", ["missing-include"]),
    "missing-return.c": ("RE", ["cpp-in-c-file", "missing-return"]),
    "needs-cpp14.cpp": ("CE", ["needs-cpp14"]),
    "reads-local-file.cpp": ("WA", ["reads-local-file"]),
    "reads-local-file.java": ("RE", ["reads-local-file"]),
    "reads-local-file.py": ("RE", ["reads-local-file"]),
    "sizes-stdin.py": ("AC", []),
    "syntax-error.py": ("CE", []),
    "utf16.c": ("AC", []),
    "한글 [11559]\u2005풀이.java": ("AC", []),
}


@pytest.mark.parametrize("runner", RUNNERS)
def test_quirks_get_the_judges_verdict_and_a_note(runner, first_boards):
    options = ["--runner", runner, "--no-watch", *first_boards(8)]
    results = grade(SUBMISSIONS / "quirks", *options, code=1, env={"LC_ALL": "C"})
    assert {name: (one["verdict"], note_ids(one)) for name, one in results.items()} == QUIRKS


def test_lenient_grades_the_logic_and_lists_what_it_did(first_boards):
    options = ["--lenient", "--exclude", "syntax-*", *first_boards(20)]
    for name, result in grade(SUBMISSIONS / "quirks", *options).items():
        assert (result["verdict"], note_ids(result)) == ("AC", QUIRKS[name][1]), name
        assert QUIRKS[name][0] == "AC" or "--lenient" in result["notes"][-1]["text"]


@pytest.mark.parametrize("runner", RUNNERS)
def test_each_kind_of_fault_is_caught_shrunk_and_named(runner, first_boards):
    options = ["--runner", runner, "--exclude", "large-*", *first_boards(RUNNERS[runner])]
    # Shrinking takes hundreds of runs, each with its own interpreter or JVM.
    options += ["--include", "*.c", "--no-watch"] if runner == "fresh" else []
    results = grade(SUBMISSIONS / "wrong", *options, code=1)
    assert len(results) == (4 if runner == "fresh" else 11)
    for name, result in results.items():
        assert result["verdict"] == "WA" and "graded-fresh" not in note_ids(result), name
        assert result["diagnosis"]["id"] == name.split(".")[0]
        assert result["counterexample"]["minimal"] or name.endswith(".java"), name


def test_an_unknown_fault_is_described_by_its_boards():
    (result,) = grade(SUBMISSIONS / "wrong/large-groups-stay.c", "--no-watch", code=1).values()
    assert "seen to fail only when a group has 30 or more puyos" in result["diagnosis"]["text"]


def test_sanitizer_findings_are_notes(first_boards):
    files = [SUBMISSIONS / "quirks/harmless-overread.cpp", SUBMISSIONS / "right/solution.c"]
    results = grade(*files, "--sanitize", *first_boards(10))
    texts = [note["text"] for note in results["harmless-overread.cpp"]["notes"]]
    assert "global-buffer-overflow at harmless-overread.cpp:11, first on board 1." in " ".join(
        texts
    )
    assert results["solution.c"]["notes"] == []


def test_no_right_solution_fails_on_a_loaded_machine(first_boards):
    files = [SUBMISSIONS / "right" / name for name in ("solution.c", "solution.py", "Main.java")]
    results = grade(*files, "--jobs", 16, "--time-limit", 0.05, *first_boards(200))
    assert [(one["passed"], one["notes"]) for one in results.values()] == [(200, [])] * 3
