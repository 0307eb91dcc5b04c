"""--hints and --locale, in the terminal and on students' pages."""

import json
import re

import pytest
from program import ROOT, SAMPLE, SUBMISSIONS, run, write_files

WRONG = (SUBMISSIONS / "wrong/shifts-after-each-group.py").read_text()
TOLD = {
    "board": ["fails on this board"],
    "step": ["In step 1, it moves puyos"],
    "line": ["Look at line 38", "fall()", "coordinates go stale"],
    "fix": ["With this change", "Erase all groups"],
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory, first_boards):
    folder = write_files(tmp_path_factory.mktemp("hints"), {"a.py": WRONG})
    options = ["--hints=fix", "--locale=ko", "--json=a.json", "--csv=a.csv", "--marks=marks.csv"]
    options.append("--students=files")
    done = run("grade", "a.py", *options, *first_boards(200), cwd=folder, code=1, explain=True)
    (folder / "shown").write_text(done.stdout)
    return folder


def told(graded, tmp_path, *options, **more):
    done = run("report", graded / "a.json", "--feedback", tmp_path, *options, code=1, **more)
    (page,) = tmp_path.glob("*.html")
    data = json.loads(re.search(r'type="application/json">(.*?)</script>', page.read_text())[1])
    return " ".join(done.stdout.split()), json.dumps(data["submissions"], ensure_ascii=False)


@pytest.mark.parametrize("level", [*TOLD, None])
def test_each_level_tells_its_own_and_no_more(graded, tmp_path, level):
    allowed = list(TOLD)[: list(TOLD).index(level or "line") + 1]
    for text in told(graded, tmp_path, *[f"--hints={level}"] * bool(level)):
        shown = {word for words in TOLD.values() for word in words if word in text}
        assert shown == {word for name in allowed for word in TOLD[name]}
        assert ('"line"' in text or "line 38" in text) == ("line" in allowed)


def test_github_is_told_no_more(graded, tmp_path):
    github = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(tmp_path / "summary")}
    log = run("report", graded / "a.json", "--hints=board", env=github, code=1).stdout
    assert "::error" in log
    assert not re.search("line=38|fall|stale", log + (tmp_path / "summary").read_text())


def test_a_stored_report_of_an_earlier_release_gives_no_remedy_away():
    report = ["report", ROOT / "tests/stored/format-1-grade.json"]
    default, full = (run(*report, *more, code=1).stdout.split() for more in ([], ["--hints=fix"]))
    assert "go on to the top" in " ".join(full)
    assert "can have several." in " ".join(default) and "go on to the top" not in " ".join(default)


def test_korean_is_for_people_and_not_for_programs(graded, tmp_path):
    shown = (graded / "shown").read_text()
    assert shown.startswith("WA 틀렸습니다 a.py (a.py): 필드 ") and "38번째 줄을 보세요" in shown
    assert not re.search(r"[a-z]+ [a-z]+ [a-z]+ [a-z]+ [a-z]+", shown)
    for name in ("a.json", "a.csv", "marks.csv"):
        assert not re.search("[가-힣]", (graded / name).read_text())
    for text in told(graded, tmp_path, env={"LC_ALL": "", "LC_MESSAGES": "ko_KR.UTF-8"}):
        assert "좌표가 어긋납니다" in text and "모든 그룹을 지운 뒤" not in text and "중력" in text


def test_a_stored_note_is_translated_with_its_arguments(tmp_path):
    write_files(tmp_path, {"big.c": "/" * (2**20 + 1)})
    run("grade", "big.c", "--json=a.json", cwd=tmp_path, code=1)
    assert (
        "big.c 파일이 제한인 1MiB보다" in run("report", tmp_path / "a.json", "--locale=ko", code=1).stdout
    )


def test_the_table_of_verdicts_has_korean_headings() -> None:
    shown = run("report", ROOT / "tests/stored/format-1-fuzz.json", "--locale=ko", code=1).stdout
    assert re.search("^결과 +통과 +언어 +제출 +이유$", shown, re.MULTILINE)


def test_the_environment_chooses_the_language_and_the_option_wins():
    korean = {"LC_ALL": "", "LC_MESSAGES": "", "LANG": "ko_KR.UTF-8"}
    assert "1연쇄: R 4개가 터지고" in run("explain", stdin=SAMPLE, env=korean).stdout
    assert "step 1: 4 R pop" in run("explain", "--locale=en", stdin=SAMPLE, env=korean).stdout
    assert "step 1" in run("explain", stdin=SAMPLE, env={**korean, "LC_ALL": "C"}).stdout
    assert "unknown locale 'fr'" in run("explain", "--locale=fr", stdin=SAMPLE, code=2).stderr
