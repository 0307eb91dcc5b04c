import json

import pytest
from program import RIGHT_C, ROOT, SUBMISSIONS, note_ids, report_of, run, write_files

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
    assert holds(report_of("report", STORED / name, "--allow-skipped", code=1), stored)


def test_a_stored_report_gives_the_marks_that_its_release_gave(tmp_path):
    run("report", STORED / "release-1.1-grade.json", "--marks", tmp_path / "m.csv", code=3)
    now = [line.rpartition(',"')[0] for line in (tmp_path / "m.csv").read_text().splitlines()]
    assert now == (STORED / "release-1.1-marks.csv").read_text().splitlines()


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
    assert "baseline: 1 still failing\n" in run(*arguments, cwd=tmp_path).stdout
    (tmp_path / "empty.txt").write_text("......\n" * 12)
    elsewhere = ["grade", "work", "--boards", "empty.txt", "--baseline", "base.json"]
    assert "baseline: 1 still failing\n" in run(*elsewhere, cwd=tmp_path).stdout
    write_files(tmp_path, {"work/a.c": wrong})
    run(*arguments, "--exclude", "a.c", cwd=tmp_path, code=1)
    done = run(*arguments, "--json", "base.json", cwd=tmp_path, code=1)
    assert "1 still failing, 1 new" in done.stdout and "replaced the baseline" in done.stderr
