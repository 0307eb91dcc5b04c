"""The Action's own steps, the options for changed files, and the pre-commit hook."""

import http.server
import json
import os
import shutil
import subprocess
import threading

import pytest
import yaml
from program import PROGRAM, RIGHT_C, ROOT, SUBMISSIONS, note_ids, report_of, run, write_files
from projects import C, PYTHON

WRONG_C = (SUBMISSIONS / "wrong/closes-one-gap.c").read_text()
OTHER_WRONG_C = (SUBMISSIONS / "wrong/counts-depth.c").read_text()
IDENTITY = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
SCREEN = 32  # lines, with a board's 12 and pre-commit's own 7


def run_action(folder, **inputs):
    """What GitHub's runner does with the step that grades."""
    action_path = ROOT / ".github/actions/grade"
    action = yaml.safe_load((action_path / "action.yml").read_text())
    values = {name: inputs.get(name, row["default"]) for name, row in action["inputs"].items()}
    (step,) = [step for step in action["runs"]["steps"] if step.get("id") == "grade"]
    env = {
        key: values[text.strip("${} ").removeprefix("inputs.")] for key, text in step["env"].items()
    }
    env.update(GITHUB_ACTIONS="true", GITHUB_ACTION_PATH=str(action_path), PUYOCHECK=PROGRAM)
    command = ["bash", "-eo", "pipefail", "-c", step["run"]]
    return subprocess.run(
        command, cwd=folder, env={**os.environ, **env}, capture_output=True, text=True
    )


def git(folder, *arguments):
    command = ["git", "-C", folder, *IDENTITY, *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def commit(folder, changes):
    folder.mkdir(exist_ok=True)
    git(folder, "init")
    for name, text in changes.items():
        write_files(folder, {name: text}) if text else (folder / name).unlink()
    git(folder, "add", "--all")
    git(folder, "commit", "--allow-empty", "--message", "change")
    return git(folder, "rev-parse", "HEAD")


@pytest.mark.long
def test_a_history_of_commits_through_the_action(tmp_path, first_boards):
    odd, other = "b $(x).c", RIGHT_C + "// other\n"
    history = [
        ({"a.c": RIGHT_C, odd: other, "c.c": RIGHT_C}, 0, "There is no baseline yet"),
        ({"README.md": "Solutions"}, 0, "Nothing got worse"),
        ({"c.c": None}, 0, "Since the baseline: 1 gone\n"),
        ({odd: None, "b.c": other}, 0, "Since the baseline: 1 renamed\n"),
        ({"a.c": WRONG_C}, 1, "::error file=a.c,line=24,title=WA (regressed)::"),
        ({"a.c": WRONG_C}, 1, "::error file=a.c,line=24,title=WA (regressed)::"),
        ({"a.c": RIGHT_C}, 0, "Nothing got worse"),
    ]
    origin = tmp_path / "origin"
    options = "\n".join(map(str, first_boards(30)))
    for number, (changes, code, message) in enumerate(history):
        commit(origin, changes)
        checkout = tmp_path / f"checkout-{number}"
        git(origin, "clone", ".", checkout)
        for name, paths in [("whole", "."), ("changed", "\n".join(changes))]:
            reports = tmp_path / name
            report = reports / "report.json"
            done = run_action(
                checkout, baseline=str(report), reports=str(reports), options=options, paths=paths
            )
            assert (done.returncode, message in done.stdout + done.stderr) == (code, True), done
            stored = {one["path"] for one in json.loads(report.read_text())["submissions"]}
            assert stored == {path.name for path in checkout.glob("*.c")}


@pytest.mark.long
def test_without_a_baseline_the_base_commit_stands_in_and_a_rerun_still_fails(
    tmp_path, first_boards
):
    origin, checkout = tmp_path / "origin", tmp_path / "checkout"
    base = commit(origin, {"known.c": WRONG_C, "a.c": RIGHT_C})
    commit(origin, {"README.md": "Solutions"})
    git(origin, "clone", "--depth=1", f"file://{origin}", checkout)
    inputs = {"baseline": "out/report.json", "reports": "out"}
    inputs["options"] = "\n".join(map(str, ["--no-watch", *first_boards(30)]))
    assert [run_action(checkout, **inputs).returncode for _ in range(2)] == [1, 1]
    assert run_action(checkout, base="0" * 40, **inputs).returncode == 1
    assert "1 still failing" in run_action(checkout, base=base, **inputs).stdout
    shutil.rmtree(checkout / "out")
    write_files(checkout, {"a.c": WRONG_C})
    done = run_action(checkout, base=base, **inputs)
    assert done.returncode == 1 and "1 regressed, 1 still failing" in done.stdout


def test_a_verdict_is_kept_only_while_all_that_it_depends_on_is_the_same(tmp_path, first_boards):
    write_files(tmp_path, {f"work/{name}": text for name, text in C.items()})
    boards = first_boards(30)
    run("grade", "work", *boards, "--json", "old.json", cwd=tmp_path)

    def is_kept(*options, code=0):
        options = ["--baseline", "old.json", "--skip-unchanged", *options]
        report = report_of("grade", "work", *options, cwd=tmp_path, code=code)
        return "unchanged" in note_ids(report)

    assert is_kept(*boards)
    assert not is_kept(*first_boards(31))
    for option in ["--time-limit=2", "--lenient", "--flag=-DX", "--marks=marks.csv"]:
        assert not is_kept(*boards, option)
    write_files(tmp_path, {"work/board.h": C["board.h"].replace("to = 11", "to = 10")})
    assert not is_kept(*boards, "--no-watch", code=1) and not is_kept(*boards, code=1)
    assert "needs the --baseline" in run("grade", tmp_path, "--skip-unchanged", code=2).stderr


def test_naming_a_changed_or_deleted_module_regrades_its_solution(tmp_path, first_boards):
    write_files(tmp_path, PYTHON)
    options = [*first_boards(9), "--no-watch"]
    run("grade", ".", *options, "--json", "old.json", cwd=tmp_path)
    (tmp_path / "game/rules.py").unlink()
    options += ["--baseline", "old.json", "--skip-unchanged"]
    report = report_of("grade", "game/rules.py", *options, cwd=tmp_path, code=1)
    assert report["baseline"]["regressed"] == ["main.py"]


def test_nothing_to_grade_and_skipped_files_can_be_allowed(tmp_path, first_boards):
    files = {"README.md": "Text", "a.c": RIGHT_C, "A_1_assignsubmission_file/a.pdf": "x"}
    write_files(tmp_path, files)
    run("grade", "README.md", "deleted.c", cwd=tmp_path, code=2)
    run("grade", "README.md", "deleted.c", "--allow-empty", "--json", "no.json", cwd=tmp_path)
    run("report", "no.json", "--allow-empty", cwd=tmp_path)
    run("grade", "--allow-empty")
    run(
        "grade", "README.md", "gone.txt", "a.c", "--include=*.[cm]*", *first_boards(3), cwd=tmp_path
    )
    run("grade", ".", *first_boards(3), "--json", "all.json", cwd=tmp_path, code=3)
    run("grade", ".", *first_boards(3), "--allow-skipped", cwd=tmp_path)
    run("report", "all.json", "--allow-skipped", cwd=tmp_path)


def test_the_action_locks_in_a_fix_and_follows_a_rename_in_shallow_clones(tmp_path, first_boards):
    origin = tmp_path / "origin"
    base = commit(origin, {"a.c": WRONG_C, "b.c": RIGHT_C, "known.c": OTHER_WRONG_C})
    history = [
        ({"a.c": RIGHT_C, "b.c": "not code"}, 1, "1 regressed, 1 fixed, 1 still failing"),
        ({"a.c": WRONG_C, "b.c": RIGHT_C}, 1, "regressed:     a.c"),
        ({"a.c": RIGHT_C, "known.c": None, "c.c": "// Moved\n" + OTHER_WRONG_C}, 0, "1 renamed"),
    ]
    inputs = {"baseline": str(tmp_path / "cache/baseline.json"), "base": base}
    inputs["options"] = "\n".join(map(str, ["--no-watch", *first_boards(30)]))
    for number, (changes, code, message) in enumerate(history):
        commit(origin, changes)
        git(origin, "clone", "--depth=1", f"file://{origin}", tmp_path / str(number))
        done = run_action(tmp_path / str(number), **inputs)
        assert (done.returncode, message in done.stdout) == (code, True), done
        assert "::warning" not in done.stdout


def test_an_entry_waits_for_its_renamed_file_to_be_graded(tmp_path, first_boards):
    commit(tmp_path, {"in/a.c": RIGHT_C, "in/b b.c": "// b\n" + WRONG_C})
    options = {"cwd": tmp_path / "in"}
    run("grade", ".", *first_boards(1), "--json=../base.json", **options)
    update = [*first_boards(1), "--baseline=../base.json", "--update-baseline"]
    (tmp_path / "in/b b.c").unlink()
    write_files(tmp_path, {"in/c.c": "// c\n" + WRONG_C})
    for step in (["status"], ["add", "in"], ["commit", "--message=rename"]):
        git(tmp_path, *step)
        assert "recorded" not in run("grade", "a.c", *update, **options).stderr
    commit(tmp_path, {"README.md": "Text"})
    assert "renamed:       b b.c to c.c" in run("grade", "c.c", *update, **options).stdout


@pytest.mark.parametrize("status, code", [(200, 0), (404, 0), (401, 1), (403, 1), (500, 1)])
def test_the_gitlab_job_stops_at_a_refused_download(tmp_path, status, code):
    class Artifacts(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(b"{}")

    job = yaml.safe_load((ROOT / "docs/examples/gitlab-ci.yml").read_text())["grade"]
    (step,) = [line for line in job["script"] if "$(curl" in line]
    with http.server.HTTPServer(("127.0.0.1", 0), Artifacts) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        env = {"PATH": os.environ["PATH"], **job["variables"]}
        env["CI_API_V4_URL"] = f"http://127.0.0.1:{server.server_port}"
        done = subprocess.run(["bash", "-ec", step], cwd=tmp_path, env=env, capture_output=True)
    assert done.returncode == code and (status == 200 or b"HTTP %d" % status in done.stdout)
    assert code or (tmp_path / env["INPUT_BASELINE"]).exists() == (status == 200)


def install_hook(folder, options):
    """The manual's entry for pre-commit, in a new repository."""
    hooks, work = folder / "hooks", folder / "work"
    (hooks / "scripts").mkdir(parents=True)
    for name in (".pre-commit-hooks.yaml", "scripts/pre-commit-hook"):
        shutil.copy(ROOT / name, hooks / name)
    manual = (ROOT / "docs/ci.md").read_text().partition("## pre-commit")[2]
    (entry,) = yaml.safe_load(manual.split("```")[1].removeprefix("yaml"))
    entry.update(repo=str(hooks), rev=commit(hooks, {}))
    entry["hooks"][0]["args"] = options(entry["hooks"][0]["args"])
    commit(work, {".pre-commit-config.yaml": json.dumps({"repos": [entry]}), "other.c": "not code"})
    subprocess.run(["pre-commit", "install"], cwd=work, check=True)
    return work


@pytest.fixture
def hook_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("PUYOCHECK", PROGRAM)
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))


def try_commit(work, changes, *options):
    for name, text in changes.items():
        write_files(work, {name: text}) if text else (work / name).unlink()
        git(work, "add", "--", name)
    command = ["git", *IDENTITY, "commit", "--quiet", "--message=change", *options]
    done = subprocess.run(command, cwd=work, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def test_the_hook_without_a_baseline(tmp_path, first_boards, hook_environment):
    work = install_hook(tmp_path, lambda _: ["--no-watch", *map(str, first_boards(30))])
    for source, code in [(RIGHT_C, 0), (WRONG_C, 1)]:
        result, text = try_commit(work, {"-11559.c": source, "11559/README.md": "Text"})
        assert result == code and ("WA -11559.c" in text) == code, text


def test_the_hook_through_break_fix_break_again_and_rename(
    tmp_path, first_boards, hook_environment
):
    boards = list(map(str, first_boards(30)))
    work = install_hook(tmp_path, lambda documented: [*documented, *boards])
    a, b, c, d = (f"11559/{name}.c" for name in "abcd")
    write_files(work, {a: RIGHT_C, b: WRONG_C, "11559/old.c": OTHER_WRONG_C})
    run("grade", "11559", *boards, "--json", "puyocheck-baseline.json", cwd=work, code=1)
    git(work, "add", "--all")
    git(work, "commit", "--no-verify", "--message=start")
    moved = {a: None, c: "// Moved\n" + RIGHT_C}
    history = [
        ({a: WRONG_C}, 1, f"regressed:     {a}"),
        ({a: RIGHT_C + "// A comment\n"}, 0, "Since the baseline: 2 still failing\n"),
        ({b: RIGHT_C}, 0, "recorded in puyocheck-baseline.json: 1 fixed"),
        ({b: WRONG_C}, 1, f"regressed:     {b}"),
        ({}, 1, f"regressed:     {b}"),
        ({b: RIGHT_C, **moved}, 0, f"renamed:       {a} to {c}"),
        ({"11559/old.c": None, d: "// Moved\n" + OTHER_WRONG_C}, 0, "1 still failing, 1 renamed"),
        ({d: "not code"}, 1, "It compiled in the baseline."),
        ({d: None, c: RIGHT_C}, 0, "recorded in puyocheck-baseline.json: 1 gone"),
    ]
    for changes, code, message in history:
        result, text = try_commit(work, changes)
        assert (result, message in text) == (code, True) and text.count("\n") <= SCREEN, text
        assert code or git(work, "status", "--porcelain") == ""
    entries = json.loads(git(work, "show", "HEAD:puyocheck-baseline.json"))["submissions"]
    assert [(one["path"], one["verdict"]) for one in entries] == [(b, "AC"), (c, "AC")]


def test_the_hook_stages_nothing_where_work_could_be_lost(tmp_path, first_boards, hook_environment):
    boards = ["--no-watch", *map(str, first_boards(30))]
    work = install_hook(tmp_path, lambda documented: [*documented, *boards])
    baseline = work / "puyocheck-baseline.json"
    write_files(work, {"11559.c": WRONG_C})
    run("grade", "11559.c", *boards[1:], "--json", baseline, cwd=work, code=1)
    git(work, "add", "--all")
    git(work, "commit", "--no-verify", "--message=start")
    result, text = try_commit(work, {"11559.c": RIGHT_C}, "--", "11559.c")
    assert result == 0 and "out of date" in text and git(work, "status", "--porcelain") == ""

    run("grade", "11559.c", *boards[1:], "--baseline", baseline, "--update-baseline", cwd=work)
    write_files(work, {"other.c": "unstaged work"})
    unstaged = git(work, "diff")
    result, text = try_commit(work, {"11559.c": RIGHT_C + "// edited\n"})
    assert result == 0 and "out of date" in text and git(work, "diff") == unstaged
