import json
import signal
import subprocess

import pytest
from program import PROGRAM, RIGHT_C, ROOT, SUBMISSIONS, Terminal, board, note_ids, report_of
from program import run, write_files

WRONG_C = (SUBMISSIONS / "wrong/closes-one-gap.c").read_text()
STORED = ROOT / "tests/stored"


def test_old_counterexamples_come_first_and_another_suite_is_noted(tmp_path, first_boards):
    write_files(tmp_path, {"a.c": WRONG_C})
    run("grade", "a.c", *first_boards(30), "--json", "old.json", cwd=tmp_path, code=1)
    report = report_of("grade", "a.c", *first_boards(1), "--baseline", "old.json", cwd=tmp_path)
    assert report["baseline"]["still_failing"] == ["a.c"] and note_ids(report) == ["baseline-suite"]


def stored_with_paths(path, paths, verdict):
    report = json.loads((STORED / "format-1-grade.json").read_text())
    report["submissions"] = [
        {**report["submissions"][0], "path": p, "verdict": verdict, "source": path.name}
        for p in paths
    ]
    path.write_text(json.dumps(report))
    return path


@pytest.mark.parametrize(
    "old, new, matched",
    [
        (["/home/a/repo/x/1.c"], ["/builds/repo2/x/1.c"], 1),
        (["repo/ann/1.c", "repo/bob/1.c"], ["ann/1.c", "bob/1.c", "cho/1.c"], 2),
        (["old/ann/1.c", "old/bob/1.c"], ["new/ann/1.c", "new/bob/1.c"], 2),
        (["ann/1.c"], ["bob/1.c"], 0),
        (["1.c"], ["bob/1.c"], 0),
        (["/class/ann/1.c"], ["/class/bob/1.c"], 0),
    ],
)
def test_paths_match_across_checkouts_but_not_across_people(tmp_path, old, new, matched):
    baseline = stored_with_paths(tmp_path / "old.json", old, "AC")
    now = stored_with_paths(tmp_path / "new.json", new, "WA")
    changes = report_of("report", now, "--baseline", baseline, code=1)["baseline"]
    assert (len(changes["regressed"]), len(changes["gone"])) == (matched, len(old) - matched)


def holds(new, old):
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


# These files are never edited: every release must read them whole.
@pytest.mark.parametrize("name", sorted(path.name for path in STORED.glob("*.json")))
def test_stored_reports_are_read_whole(name):
    stored = json.loads((STORED / name).read_text())
    del stored["format"]
    code = 0 if all(one["verdict"] == "AC" for one in stored["submissions"]) else 1
    assert holds(report_of("report", STORED / name, "--allow-skipped", code=code), stored)


@pytest.mark.parametrize("release", ["release-1.1", "release-1.2"])
def test_a_stored_report_gives_the_marks_that_its_release_gave(tmp_path, release):
    run("report", STORED / f"{release}-grade.json", "--marks", tmp_path / "m.csv", code=3)
    now = (tmp_path / "m.csv").read_text().splitlines()
    then = (STORED / f"{release}-marks.csv").read_text().splitlines()
    # A later release may add columns.
    assert [row[: len(old)] for row, old in zip(now, then, strict=True)] == then


@pytest.mark.parametrize(
    "damage, message",
    [
        (lambda text: text[:900], "the JSON is cut off"),
        (lambda text: "", "old.json:1: the JSON is cut off"),
        (lambda text: "<testsuites/>", "old.json:1: not JSON"),
        (lambda text: '{"tests": []}', "is not a puyocheck report"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "has format 2"),
        (lambda text: text.replace('"grade"', '"check"'), "is a report of check"),
        (lambda text: text.replace('"WA"', '"OK"'), "must be one of AC, WA"),
        (lambda text: text.replace('"......"', '"....."'), "board must be 12 rows"),
        (lambda text: "[" * 65, "limit of 64 levels"),
    ],
)
def test_a_bad_baseline_is_refused(tmp_path, damage, message):
    (tmp_path / "old.json").write_text(damage((STORED / "format-1-grade.json").read_text()))
    arguments = [SUBMISSIONS / "right/solution.c", "--baseline", tmp_path / "old.json"]
    assert message in run("grade", *arguments, code=2).stderr


def test_a_renamed_failure_is_still_failing_and_a_copy_is_new(tmp_path, first_boards):
    wrong = (SUBMISSIONS / "wrong/counts-depth.c").read_text()
    arguments = ["grade", "work", *first_boards(30)]
    write_files(tmp_path, {"work/a.c": wrong, "work/right.c": RIGHT_C})
    run(*arguments, "--json", "base.json", cwd=tmp_path, code=1)
    (tmp_path / "work/a.c").rename(tmp_path / "work/b.c")
    arguments += ["--baseline", "base.json"]
    assert "baseline: 1 still failing, 1 renamed\n" in run(*arguments, cwd=tmp_path).stdout
    (tmp_path / "empty.txt").write_text("......\n" * 12)
    elsewhere = ["grade", "work", "--boards", "empty.txt", "--baseline", "base.json"]
    assert "baseline: 1 still failing, 1 renamed\n" in run(*elsewhere, cwd=tmp_path).stdout
    write_files(tmp_path, {"work/a.c": wrong})
    run(*arguments, "--exclude", "a.c", cwd=tmp_path, code=1)
    done = run(*arguments, "--json", "base.json", cwd=tmp_path, code=1)
    assert "1 still failing, 1 new" in done.stdout and "replaced the baseline" in done.stderr


def failing_on(boards, failure="return 1;"):
    """Right on the boards of `Shelf`, which never pop, but for those whose number is chosen."""
    return f"""#include <stdio.h>
#include <unistd.h>
int main(void) {{
  char row[8];
  int n = 0;
  for (int y = 0; y < 12 && scanf("%7s", row) == 1; ++y) {{
    if (y == 11) for (int x = 0; x < 6; ++x) n = 2 * n + (row[x] == "RGRGRG"[x]);
  }}
  if ({boards}) {{ {failure} }}
  puts("0");
}}
"""


def numbered(number):
    return board("".join("RG"[x % 2] if number >> 5 - x & 1 else "BY"[x % 2] for x in range(6)))


WRONG = 'puts("7"); return 0;'
UPDATE = "--update-baseline"


class Shelf:
    """A folder with a baseline, made on boards with the numbers 0 to 15."""

    def __init__(self, folder):
        self.folder, self.baseline = folder, folder / "base.json"
        (folder / "boards.txt").write_text("".join(map(numbered, range(16))))

    def start(self, files, *options, code=1):
        write_files(self.folder, files)
        options = ["--boards=boards.txt", "--json=base.json", *options]
        run("grade", ".", *options, cwd=self.folder, code=code)

    def grade(self, files, *arguments, code=0, boards="boards.txt"):
        write_files(self.folder, files)
        arguments = [*(arguments or ["."]), f"--boards={boards}", "--baseline=base.json"]
        done = run("grade", *arguments, cwd=self.folder, code=code)
        return " ".join((done.stdout + done.stderr).split())

    def verdicts(self):
        entries = json.loads(self.baseline.read_text())["submissions"]
        return {one["path"]: one["verdict"] for one in entries}


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path)


@pytest.mark.parametrize(
    "edit, message",
    [
        ("not code", "It compiled in the baseline."),
        (failing_on("n == 2 || n == 3 || n == 9", WRONG), "at least 1 board that it passed"),
        (failing_on("n == 9", WRONG), "such as the one shown"),  # on fewer boards than before
        # Grading stops at the hang, on a board that it always failed.
        (failing_on("n == 2 || n == 9", "while (n == 2) {} return 1;"), "that it passed"),
    ],
    ids=["compiles", "more", "other", "after-a-hang"],
)
def test_a_known_failure_that_gets_worse_regresses_and_is_not_recorded(shelf, edit, message):
    shelf.start({"a.c": failing_on("n == 2 || n == 3", WRONG)}, "--time-limit=0.2")
    before = shelf.baseline.read_bytes()
    text = shelf.grade({"a.c": edit}, ".", "--time-limit=0.2", UPDATE, "--json=now.json", code=1)
    assert message in text and "1 regressed" in text and shelf.baseline.read_bytes() == before
    assert "compiled" in message or " ".join(numbered(9).split()) in text
    assert message in " ".join(run("report", "now.json", cwd=shelf.folder, code=1).stdout.split())
    run("report", "now.json", "--baseline=base.json", cwd=shelf.folder, code=1)


def test_a_board_that_was_never_tried_is_not_taken_for_passed(shelf):
    (shelf.folder / "boards.txt").write_text(numbered(1) * 250 + numbered(2))
    shelf.start({"a.c": failing_on("n == 1 || n == 2", WRONG)})
    assert "1 still failing" in shelf.grade({"a.c": failing_on("n == 2", WRONG)})


def test_a_partial_fix_is_locked_in_and_a_plain_run_asks_for_that(shelf):
    worse, better = failing_on("n == 2 || n == 3", WRONG), failing_on("n == 2", WRONG)
    shelf.start({"a.c": worse})
    assert "out of date" not in shelf.grade({"a.c": worse + "// edited"})
    assert "out of date (1 improved)" in shelf.grade({"a.c": better})
    assert "recorded in base.json: 1 improved" in shelf.grade({}, ".", UPDATE)
    assert "out of date" not in shelf.grade({})
    # A run on other boards does not make it forget these.
    shelf.grade({"one.txt": numbered(2), "a.c": better + "//"}, ".", UPDATE, boards="one.txt")
    assert "1 regressed" in shelf.grade({"a.c": worse}, code=1)


def test_a_fixed_counterexample_from_outside_the_suite_stays_tested(shelf):
    wrong = failing_on("n == 9", WRONG)
    shelf.start({"a.c": wrong})
    (shelf.folder / "boards.txt").write_text(numbered(0))
    assert "1 fixed" in shelf.grade({"a.c": RIGHT_C}, ".", UPDATE)
    shelf.grade({"a.c": RIGHT_C + "// edited"}, ".", UPDATE)
    assert "1 regressed" in shelf.grade({"a.c": wrong}, code=1)


def test_without_a_record_of_boards_the_run_says_so_and_records_no_lower_count(shelf):
    shelf.start({"a.c": failing_on("n == 2", WRONG)})
    report = json.loads(shelf.baseline.read_text())
    del report["submissions"][0]["boards_by_suite"]
    shelf.baseline.write_text(json.dumps(report))
    text = shelf.grade({"a.c": failing_on("n > 0 && n < 9", WRONG)}, ".", UPDATE)
    assert "board by board" in text and "Nothing got worse" not in text
    assert json.loads(shelf.baseline.read_text()) == report


def test_a_rename_with_an_edit_needs_no_repository_for_a_failure(shelf):
    shelf.start({"a.c": WRONG_C + "#error\n"})
    (shelf.folder / "a.c").unlink()
    assert "1 new, 1 gone" in shelf.grade({"b.c": failing_on("n == 2")}, code=1)
    text = shelf.grade({"b.c": "// Moved\n" + WRONG_C + "#error\n"}, ".", UPDATE)
    assert "renamed: a.c to b.c" in text and shelf.verdicts() == {"b.c": "CE"}


def test_another_persons_new_file_does_not_take_over_an_entry(shelf):
    shelf.start({"ann/boj/a.c": "not code"})
    shelf.grade({"bob/boj/a.c": "no code"}, "bob/boj/a.c", UPDATE, code=1)
    assert shelf.verdicts() == {"ann/boj/a.c": "CE"}


@pytest.mark.parametrize(
    "name, text",
    [
        ("b.c", RIGHT_C),
        ("b.md", f"```c\n{RIGHT_C}```\n"),
        ("b.h", RIGHT_C.replace("main(", "solve(")),
    ],
    ids=["file", "post", "project"],
)
def test_a_changed_file_is_graded_though_it_was_not_named(shelf, name, text):
    project = {"main.c": '#include "b.h"\nint main(void) { solve(); }'} if name == "b.h" else {}
    write_files(shelf.folder, {"a.c": RIGHT_C, name: text, **project})
    options = ["--boards=boards.txt", "--json=base.json"]
    run("grade", "a.c", *(project or [name]), *options, cwd=shelf.folder)
    assert "entries for 1 submission" in shelf.grade({}, "a.c", "--skip-unchanged")
    broken = {name: text.replace("#include <stdio.h>", "#include <stdio.h>\n#error")}
    assert "1 regressed" in shelf.grade(broken, "a.c", "--skip-unchanged", code=1)
    excluded = ["--exclude=main.c", f"--exclude={name}"]
    assert "1 submission: 1 AC" in shelf.grade({}, "a.c", "--skip-unchanged", *excluded)


def test_only_a_new_or_edited_skip_changes_the_exit_code(shelf):
    shelf.start({"a.c": RIGHT_C, "b": "#!/missing\n"}, code=0)
    (shelf.folder / "b").chmod(0o755)
    for _ in range(2):
        shelf.grade({}, "b", UPDATE, code=3)
    shelf.grade({}, "b", UPDATE, "--allow-skipped")
    assert "1 still skipped" in shelf.grade({}, "a.c", "--skip-unchanged")
    assert "1 still skipped" in shelf.grade({}, "a.c", "b")
    shelf.grade({"b": "#!/missing\n# edited\n"}, "b", UPDATE, code=3)


def test_an_update_keeps_what_the_run_did_not_grade(shelf):
    names = [f"work/{number}.c" for number in range(4)]
    shelf.start(dict.fromkeys(names, "not code"))
    shelf.grade({names[0]: RIGHT_C}, names[0], UPDATE)
    text = shelf.grade({}, ".", "--include=0.c", UPDATE)
    assert "leaves out 3 submissions" in text and "gone" not in text
    assert list(shelf.verdicts().values()) == ["AC", "CE", "CE", "CE"]

    options = ["--no-watch", "--boards=../boards.txt", "--baseline=../base.json", UPDATE]
    assert "was not updated" in run("grade", ".", *options, cwd=shelf.folder / "work").stdout
    assert list(shelf.verdicts()) == names

    write_files(shelf.folder, dict.fromkeys(names[1:3], RIGHT_C))
    (shelf.folder / names[3]).unlink()
    command = [PROGRAM, "grade", "work", *(option.replace("../", "") for option in options)]
    shards = [subprocess.Popen([*command, f"--shard={k}/3"], cwd=shelf.folder) for k in (1, 2, 3)]
    assert [shard.wait() for shard in shards] == [0, 0, 0]
    assert shelf.verdicts() == dict.fromkeys(names[:3], "AC")


def test_an_update_follows_the_only_folder_to_its_new_name(shelf):
    shelf.start({"old/a.c": "not code", "old/b.c": RIGHT_C})
    (shelf.folder / "old").rename(shelf.folder / "new")
    shelf.grade({}, ".", UPDATE)
    assert shelf.verdicts() == {"new/a.c": "CE", "new/b.c": "AC"}


def test_an_interrupted_run_leaves_the_baseline_alone(shelf):
    shelf.start({"a.c": "not code", "b.c": "no code"})
    before = shelf.baseline.read_bytes()
    write_files(shelf.folder, {"a.c": RIGHT_C, "b.c": failing_on("1", "usleep(900000);")})
    options = ["-j1", "--time-limit=60", "--boards=boards.txt", "--baseline=base.json", UPDATE]
    with Terminal("grade", ".", *options, cwd=shelf.folder) as terminal:
        terminal.wait_for("1 of 2 graded")
        terminal.process.send_signal(signal.SIGINT)
        terminal.wait_for("did not finish")
        terminal.process.wait()
    assert shelf.baseline.read_bytes() == before


@pytest.mark.parametrize(
    "options, message",
    [
        ([], "needs the --baseline"),
        (["--baseline=none.json"], "make the first baseline with grade --json none.json"),
        (["--baseline=b.json", "--json=./b.json"], "give it a file name of its own"),
    ],
)
def test_an_update_that_cannot_be_made_is_refused(tmp_path, options, message):
    (tmp_path / "b.json").write_text((STORED / "format-1-grade.json").read_text())
    assert message in run("grade", ".", UPDATE, *options, cwd=tmp_path, code=2).stderr


def test_a_post_that_no_longer_holds_a_solution_is_not_called_gone(tmp_path, first_boards):
    post = f"```c\n{RIGHT_C}```\n"
    write_files(tmp_path, {"a.md": post, "b.c": RIGHT_C})
    run("grade", "a.md", "b.c", *first_boards(3), "--json=old.json", cwd=tmp_path)
    write_files(tmp_path, {"a.md": post.replace("main(", "mian(")})
    options = [*first_boards(3), "--baseline=old.json", "--skip-unchanged", "--update-baseline"]
    for named in ("a.md", "b.c"):
        shown = run("grade", named, *options, cwd=tmp_path, code=3).stdout
        assert "no solution is found in it now" in shown and "gone" not in shown


def test_a_pass_under_other_options_is_not_recorded(tmp_path, first_boards):
    write_files(tmp_path, {"a.c": "#include <conio.h>\n" + RIGHT_C})
    grade = ["grade", "a.c", *first_boards(3)]
    run(*grade, "--json=old.json", cwd=tmp_path, code=1)
    before = (tmp_path / "old.json").read_text()
    done = run(*grade, "--baseline=old.json", "--update-baseline", "--lenient", cwd=tmp_path)
    assert "was not updated" in done.stdout and (tmp_path / "old.json").read_text() == before
