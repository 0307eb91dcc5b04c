"""The Action's own steps, the options for changed files, and the pre-commit hook."""

import json
import os
import shutil
import subprocess

import yaml
from program import PROGRAM, RIGHT_C, ROOT, SUBMISSIONS, note_ids, report_of, run, write_files
from projects import C, PYTHON

WRONG_C = (SUBMISSIONS / "wrong/closes-one-gap.c").read_text()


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
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    command = ["git", "-C", folder, *identity, *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def commit(folder, changes):
    folder.mkdir(exist_ok=True)
    git(folder, "init")
    for name, text in changes.items():
        write_files(folder, {name: text}) if text else (folder / name).unlink()
    git(folder, "add", "--all")
    git(folder, "commit", "--allow-empty", "--message", "change")
    return git(folder, "rev-parse", "HEAD")


def test_a_history_of_commits_through_the_action(tmp_path, first_boards):
    odd, other = "b $(x).c", RIGHT_C + "// other\n"
    history = [
        ({"a.c": RIGHT_C, odd: other, "c.c": RIGHT_C}, 0, "There is no baseline yet"),
        ({"README.md": "Solutions"}, 0, "Nothing got worse"),
        ({"c.c": None}, 0, "Since the baseline: 1 gone\n"),
        ({odd: None, "b.c": other}, 0, "Since the baseline: no change\n"),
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


def test_pre_commit_runs_the_hook(tmp_path, first_boards):
    hooks, work = tmp_path / "hooks", tmp_path / "work"
    (hooks / "scripts").mkdir(parents=True)
    for name in (".pre-commit-hooks.yaml", "scripts/pre-commit-hook"):
        shutil.copy(ROOT / name, hooks / name)
    hook = {"id": "puyocheck", "args": list(map(str, first_boards(30)))}
    config = {"repos": [{"repo": str(hooks), "rev": commit(hooks, {}), "hooks": [hook]}]}
    commit(work, {".pre-commit-config.yaml": json.dumps(config), "other.c": "not code"})
    for source, code in [(RIGHT_C, 0), (WRONG_C, 1)]:
        write_files(work, {"-11559.c": source, "11559/README.md": "Text"})
        git(work, "add", "--all")
        env = {**os.environ, "PUYOCHECK": PROGRAM}
        done = subprocess.run(["pre-commit", "run"], cwd=work, env=env, capture_output=True)
        assert done.returncode == code and (b"WA -11559.c" in done.stdout) == code, done
