"""Each format is read back by a parser that is not ours."""

import csv
import json
import re
import subprocess
import sys
from html.parser import HTMLParser
from xml.etree import ElementTree

import jsonschema
import pytest
from markdown_it import MarkdownIt
from program import CORPUS, NASTY_TEXT, PROGRAM, SAMPLE, SCHEMA, SUBMISSIONS
from program import board, report_of, run

ODD_NAME = '::error::<script>alert(1)<\\script> ]]> "|,%0A'


def test_json(nasty_class):
    report = json.loads((nasty_class / "report.json").read_text())
    jsonschema.validate(report, SCHEMA)
    odd, _, prints, _ = report["submissions"]
    assert odd["path"] == ODD_NAME + "\n\x1b[2J\\xff.c" and NASTY_TEXT in odd["compiler_output"]
    assert prints["counterexample"]["stderr"] == NASTY_TEXT + '\n::error::"\x1b[2J\0\\xff\n'
    odd["verdict"] = "OK"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(report, SCHEMA)


def test_junit(nasty_class):
    suite = ElementTree.parse(nasty_class / "report.junit").find("testsuite")
    assert [suite.get(name) for name in ("tests", "failures", "errors")] == ["4", "2", "1"]
    odd, right, prints, _ = suite
    assert odd.get("name") == ODD_NAME + "\\x0a\\x1b[2J\\xff.c"
    assert NASTY_TEXT in odd.find("error").text and right.find("failure") is None
    assert "\\x1b[2J\\x00\\xff" in prints.find("failure").text


def test_csv(nasty_class):
    assert (nasty_class / "report.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with open(nasty_class / "report.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["student"] for row in rows] == ["", "", "'=cmd()", "김 철수"]
    assert rows[0]["path"].startswith(ODD_NAME) and rows[1]["path"] == "'=cmd().c"
    assert run("solve", stdin=rows[3]["board"]).stdout == "2\n"


def test_only_our_own_annotations_are_workflow_commands(nasty_class):
    log = (nasty_class / "log").read_text()
    commands = [line for line in log.split("\n") if line.lstrip().startswith("::")]
    assert "##[" not in log and "\x1b" not in log and len(commands) == 3
    for command in commands:
        assert re.fullmatch(r"::error file=[^:,]+,line=\d+,title=(WA|CE)::.*", command)
    assert commands[0].startswith(
        '::error file=%3A%3Aerror%3A%3A<script>alert(1)<\\script> ]]> "|%2C%250A'
    )


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, _):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def test_job_summary(nasty_class):
    page = Page(MarkdownIt().enable("table").render((nasty_class / "summary.md").read_text()))
    assert ODD_NAME in page.text and "script" not in page.tags and page.tags.count("td") == 3 * 4


def test_a_large_class_stays_within_githubs_limits(nasty_class, tmp_path):
    report = json.loads((nasty_class / "report.json").read_text())
    report["submissions"] = [{**report["submissions"][3], "path": f"{n}.c"} for n in range(3000)]
    (tmp_path / "r.json").write_text(json.dumps(report))
    github = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md")}
    log = run("report", tmp_path / "r.json", env=github, code=1).stdout
    assert log.count("\n::error") == 10 and "2991 more" in log
    assert (tmp_path / "summary.md").stat().st_size < 2**20


def test_check_writes_json_and_junit(tmp_path):
    solvers = ["--solvers", "bfs,fault:closes-one-gap", "--junit", tmp_path / "r.xml"]
    report = report_of("check", CORPUS / "examples.txt", "-", *solvers, stdin=SAMPLE + "4", code=1)
    assert report["wrong_answers"][0]["stated"] == 4
    assert report["disagreements"][0]["opinions"][1]["phase"] == "falling"
    cases = ElementTree.parse(tmp_path / "r.xml").iter("testcase")
    assert [case.find("failure") is not None for case in cases] == [False, True, True]


@pytest.mark.parametrize("path", ["missing/r.html", ".", "/dev/null/r.html"])
def test_an_unwritable_path_is_refused_before_the_work(path, tmp_path):
    done = run("grade", SUBMISSIONS / "right/solution.c", "--html", path, cwd=tmp_path, code=2)
    assert "cannot write" in done.stderr and done.stdout == ""


def test_a_report_never_replaces_a_source(tmp_path):
    (tmp_path / "a.c").write_text("mine")
    run("grade", "--csv", "a.c", SUBMISSIONS / "right/solution.c", cwd=tmp_path, code=2)
    assert (tmp_path / "a.c").read_text() == "mine"


def test_a_file_is_written_whole_or_not_at_all(nasty_class, tmp_path):
    old = (nasty_class / "report.html").read_text()
    (tmp_path / "r.html").write_text(old)
    arguments = ["--fsize=4096", PROGRAM, "report", nasty_class / "report.json"]
    run(*arguments, "--html", "r.html", "--csv", "r.csv", program="prlimit", cwd=tmp_path, code=3)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["r.csv", "r.html"]
    assert (tmp_path / "r.html").read_text() == old


def test_exported_pairs_read_back(tmp_path):
    run("export", tmp_path / "test")
    assert (tmp_path / "test/0001.in").read_text() == SAMPLE
    assert "5,000 stated answers are right" in run("check", tmp_path / "test").stdout
    assert "not empty" in run("export", tmp_path / "test", code=2).stderr


def test_the_kattis_package_and_its_validator(tmp_path, first_boards):
    run("export", tmp_path, "--format", "kattis", *first_boards(20))
    run("grade", tmp_path / "submissions/accepted", "--boards", tmp_path / "data")

    def validate(text):
        command = [sys.executable, tmp_path / "input_validators/validate.py"]
        return subprocess.run(command, input=text.encode(), capture_output=True).returncode

    assert {validate(path.read_text()) for path in tmp_path.glob("data/*/*.in")} == {42}
    for wrong in (SAMPLE[:-1], SAMPLE + "\n", SAMPLE.lower(), board(".....R", "......")):
        assert validate(wrong) != 42


@pytest.mark.parametrize(
    "name, version", [("kattis", "2023-07-draft"), ("kattis-2025-09", "2025-09")]
)
def test_each_kattis_version_is_named_in_its_package(tmp_path, first_boards, name, version):
    run("export", tmp_path, "--format", name, *first_boards(2))
    assert f"problem_format_version: {version}\n" in (tmp_path / "problem.yaml").read_text()
