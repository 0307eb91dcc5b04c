import json
import os
import shutil
import signal
import subprocess
import time

import pytest
from program import PROGRAM, RIGHT_C, SAMPLE, SUBMISSIONS, Terminal, board
from program import grade, note_ids, report_of, right_c_after, run, write_files

WRONG = SUBMISSIONS / "wrong/closes-one-gap.c"


def test_a_failure_shows_the_board_the_outputs_and_the_reason(tmp_path, first_boards):
    shown = run("grade", WRONG, "--out", tmp_path, *first_boards(60), code=1).stdout
    (saved,) = tmp_path.glob("*.in")
    assert "behaves like the known fault closes-one-gap" in shown
    assert "The answer is 2, but it says 1." in shown and saved.read_text() in shown
    assert grade(WRONG, "--boards", tmp_path, code=1)[WRONG.name]["passed"] == 0


def test_results_do_not_depend_on_jobs(first_boards):
    one, many = (
        grade(WRONG, "-j", jobs, *first_boards(300), code=1)[WRONG.name] for jobs in (1, 5)
    )
    assert {**one, "seconds": 0} == {**many, "seconds": 0}


def test_folders_students_and_equal_names(tmp_path, first_boards):
    files = {
        "김 철수_101_assignsubmission_file/11559.c": RIGHT_C,
        "Kim_Lee_102_assignsubmission_file_/11559.c": WRONG.read_text(),
        "parkmin_77_assignsubmission_file_puyo.c": RIGHT_C,
        "boj_11559_240101_a.c": RIGHT_C,
        "late.zip": "",
    }
    write_files(tmp_path / "class", files)
    (tmp_path / "class/link.c").symlink_to(WRONG)
    report = report_of("grade", "class", *first_boards(30), cwd=tmp_path, code=1)
    found = {one["path"][6:]: (one["student"], one["verdict"]) for one in report["submissions"]}
    expected = [("김 철수", "AC"), ("Kim_Lee", "WA"), ("parkmin", "AC"), (None, "AC")]
    assert found == dict(zip(files, expected))
    assert note_ids(report) == ["layout", "archives", "links"]


def test_a_student_with_nothing_to_grade_still_has_a_row(tmp_path, first_boards):
    files = ["A_1_assignsubmission_file/a.zip", "A_1_assignsubmission_file/b.pdf"]
    files += ["A_2_assignsubmission_file/a.pdf", "A_2_assignsubmission_file/b.c", "README.md"]
    write_files(tmp_path, dict.fromkeys(files, RIGHT_C))
    results = grade(tmp_path, *first_boards(3), code=3).values()
    assert [(one["student"], one["verdict"]) for one in results] == [
        ("A (1)", "SKIPPED"),
        ("A (2)", "AC"),
    ]
    assert (
        "a.zip: is a damaged archive, or none" in run("grade", tmp_path / files[0], code=2).stderr
    )


def test_a_named_archive_that_is_not_selected_is_no_error(tmp_path, first_boards):
    write_files(tmp_path, {"a.c": RIGHT_C, "old.zip": ""})
    assert list(grade(*tmp_path.iterdir(), "--include", "*.c", *first_boards(3))) == ["a.c"]


def test_a_photo_is_no_student(tmp_path, first_boards):
    write_files(tmp_path, {"a.c": RIGHT_C, "Screenshot_20240101_123456_Chrome.jpg": ""})
    assert list(grade(tmp_path, *first_boards(3))) == ["a.c"]


@pytest.mark.long
def test_a_signal_to_itself_counts_under_the_warm_runner(tmp_path):
    dies = "if (steps == 17) raise(SIGABRT);"
    python = (SUBMISSIONS / "right/solution.py").read_text()
    files = {
        "a.c": "#include <signal.h>\n" + RIGHT_C.replace("printf(", dies + "printf("),
        "a.py": "import os, signal\nshow = print\ndef print(n):\n"
        "    try: n == 17 and os.kill(os.getpid(), signal.SIGKILL)\n"
        "    finally: show(n); os.sys.stdout.flush(); os._exit(0)\n" + python,
        "boards.txt": SAMPLE + run("gen", "--chains", 17).stdout + SAMPLE * 30,
    }
    write_files(tmp_path, files)
    results = grade(tmp_path, "--boards", tmp_path / "boards.txt", code=1)
    assert [(one["verdict"], one["passed"]) for one in results.values()] == [("RE", 31)] * 2


def test_a_private_report_stays_private(tmp_path, first_boards):
    (tmp_path / "grades.csv").touch(0o600)
    run(
        "grade",
        SUBMISSIONS / "right/solution.c",
        "--csv",
        tmp_path / "grades.csv",
        *first_boards(1),
    )
    assert (tmp_path / "grades.csv").stat().st_mode & 0o777 == 0o600


def test_a_folder_of_other_problems_suggests_include(tmp_path, first_boards):
    other = 'int puts(const char*); int main(void) { puts("10 20"); }'
    write_files(tmp_path, {"1.c": other, "2.c": other, "3.c": other, "11559. Puyo/a.c": RIGHT_C})
    assert "--include" in run("grade", tmp_path, *first_boards(3), code=1).stdout
    assert list(grade(tmp_path, "--include", "*11559*", *first_boards(3))) == ["a.c"]


def test_a_program_that_hangs_on_some_boards_is_shrunk_and_diagnosed():
    hang = SUBMISSIONS / "hanging/top-row-never-settles.c"
    result = grade(hang, "--no-watch", code=1)[hang.name]
    assert result["verdict"] == "TLE" and result["passed"] > 0
    assert "".join(result["counterexample"]["board"]).count(".") > 40
    assert result["diagnosis"]["id"].startswith("only-when-")


def test_quirks_combine_and_the_saved_name_picks_the_main_class(tmp_path, first_boards):
    java = (SUBMISSIONS / "right/Main.java").read_text().replace("public class Main", "class Puyo")
    files = {
        "two.c": right_c_after('puts("reading");').replace("return 0;\n}", "return 1;\n}"),
        "Puyo.java": java.replace(
            "class Puyo", "class Draft { public static void main(String[] a) {} }\nclass Puyo"
        ),
    }
    results = grade(write_files(tmp_path, files), "--lenient", *first_boards(5))
    assert note_ids(results["two.c"]) == ["exit-code", "debug-output"]


def test_a_script_whose_interpreter_is_missing_is_skipped(tmp_path):
    write_files(tmp_path, {"script": "#!/usr/bin/no-such-interpreter\n"})
    assert grade(tmp_path / "script", code=3)["script"]["verdict"] == "SKIPPED"


def test_executables_and_scripts(tmp_path, first_boards):
    subprocess.run(["gcc", SUBMISSIONS / "right/solution.c", "-o", tmp_path / "built"], check=True)
    (tmp_path / "script").write_text("#!/bin/sh\ncat | wc -l\n")
    (tmp_path / "script").chmod(0o755)
    results = grade(tmp_path, *first_boards(3), code=1)
    assert results["built"]["verdict"] == "AC"
    assert results["script"]["counterexample"]["output"] == "12"


def test_no_board_sees_anothers_files(tmp_path, first_boards):
    marks = 'if (fopen("mark", "r") || !fopen("mark", "w")) return 1;'
    write_files(tmp_path, {"marks.c": right_c_after(marks)})
    assert grade(tmp_path, *first_boards(30))["marks.c"]["notes"] == []


@pytest.mark.parametrize("fails_when, verdict", [("", "AC"), ("!", "RE")])
def test_a_fresh_process_is_the_truth(tmp_path, first_boards, fails_when, verdict):
    tells = f'if ({fails_when}getenv("PUYOCHECK_SERVE")) return 1;'
    write_files(tmp_path, {"a.c": right_c_after(tells, "#include <stdlib.h>")})
    result = grade(tmp_path, *first_boards(10), code=int(verdict != "AC"))["a.c"]
    assert result["verdict"] == verdict and "graded-fresh" in note_ids(result)


def test_floating_boards_and_wrong_answers_are_the_files_fault(tmp_path):
    (tmp_path / "b.txt").write_text(SAMPLE + "answer: 4\n" + board("R.....", "......", "RRR..."))
    arguments = [SUBMISSIONS / "right/solution.c", "--boards", tmp_path / "b.txt"]
    report = report_of("grade", *arguments, code=1)
    assert note_ids(report) == ["floating-left-out", "wrong-stated-answer"]
    assert [(one["verdict"], one["total"]) for one in report["submissions"]] == [("AC", 1)]
    assert grade(*arguments, "--floating", code=1)["solution.c"]["total"] == 2


@pytest.mark.parametrize("compiler", ["no-such-compiler", "false"])
def test_a_missing_or_broken_toolchain_is_skipped(tmp_path, compiler):
    (tmp_path / "c.json").write_text(json.dumps({"languages": {"c": {"build": [compiler]}}}))
    result = grade(WRONG, "--config", tmp_path / "c.json", code=3)[WRONG.name]
    assert result["verdict"] == "SKIPPED" and "apt-get install gcc" in result["notes"][0]["text"]


def test_a_language_is_added_from_the_users_config_only(tmp_path):
    row = {"extensions": [".awk"], "run": ["awk", "-f", "{build}/{source}"]}
    config = json.dumps({"languages": {"awk": row}})
    files = {"work/a.awk": "END { print 3 }", "work/config.json": config, "sample.txt": SAMPLE}
    write_files(tmp_path, {**files, "puyocheck/config.json": config})
    arguments = [".", "--boards", tmp_path / "sample.txt"]
    assert "no submission found" in run("grade", *arguments, cwd=tmp_path / "work", code=2).stderr
    results = grade(*arguments, cwd=tmp_path / "work", env={"XDG_CONFIG_HOME": str(tmp_path)})
    assert results["a.awk"]["language"] == "awk"


@pytest.mark.parametrize(
    "config, message",
    [
        ('{"languages":\n{"c": ', "c.json:2: the JSON is cut off"),
        ('{"languages": {"c": {"tiem": [1, 0]}}}', "languages.c.tiem is not a field"),
        ('{"languages": {"c": {"run": "a.out"}}}', "languages.c.run must be a list"),
        ('{"languages": {"c": null}}', "languages.c must be an object"),
        ('// "\n' + "[" * 65, "c.json:2: nested deeper than the limit"),
        ('/* " */' + "[" * 65, "c.json:1: nested deeper than the limit"),
        ('{"languages": {"d": {}}}', 'languages.d needs "run"'),
    ],
)
def test_a_bad_config(tmp_path, config, message):
    (tmp_path / "c.json").write_text(config)
    assert message in run("grade", WRONG, "--config", tmp_path / "c.json", code=2).stderr


def test_an_oversized_source_is_its_own_compile_error(tmp_path, first_boards):
    write_files(tmp_path, {"big.c": RIGHT_C + " " * 2**20, "small.c": RIGHT_C})
    results = grade(tmp_path, *first_boards(3), code=1)
    assert [one["verdict"] for one in results.values()] == ["CE", "AC"]
    assert "1 MiB" in results["big.c"]["compiler_output"]


def test_runs_share_the_cache_and_an_edit_is_seen(tmp_path, first_boards):
    source, cache = tmp_path / "a.c", {"XDG_CACHE_HOME": str(tmp_path)}
    source.write_text(RIGHT_C)
    command = [PROGRAM, "grade", source, *first_boards(30)]
    runs = [subprocess.Popen(command, env={**os.environ, **cache}) for _ in range(4)]
    assert [process.wait() for process in runs] == [0] * 4
    assert len(list(tmp_path.glob("puyocheck/builds/*/Main"))) == 1
    shutil.copy(WRONG, source)
    assert grade(source, *first_boards(30), env=cache, code=1)["a.c"]["verdict"] == "WA"


def test_ctrl_c_keeps_the_verdicts_so_far_and_leaves_nothing(tmp_path, first_boards):
    stays = '#include <stdio.h>\nint main(void) { fopen("started", "w"); for (;;) {} }'
    write_files(tmp_path, {"work/a.c": RIGHT_C, "work/b.c": stays, "scratch/.keep": ""})
    arguments = [tmp_path / "work", "-j1", "--time-limit", 600, "--json", tmp_path / "r.json"]
    scratch = tmp_path / "scratch"
    own_folders = {"TMPDIR": str(scratch), "XDG_CACHE_HOME": str(tmp_path)}
    with Terminal("grade", *arguments, *first_boards(3), env=own_folders) as terminal:
        while not list(scratch.glob("*/started")):
            assert terminal.process.poll() is None
            time.sleep(0.02)
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.process.wait() == 130
    report = json.loads((tmp_path / "r.partial.json").read_text())
    assert report["partial"] and [one["verdict"] for one in report["submissions"]] == ["AC"]
    assert os.listdir(scratch) == [".keep"]
    assert subprocess.run(["pgrep", "-f", str(tmp_path)]).returncode == 1
