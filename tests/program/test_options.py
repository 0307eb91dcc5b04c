"""Options that several commands share."""

import json

import pytest
from program import CORPUS, ROOT, SAMPLE, run

EXAMPLES = CORPUS / "examples.txt"


def test_a_value_after_an_equals_sign_may_start_with_dashes(tmp_path):
    run("check", EXAMPLES, "--json=--report.json", cwd=tmp_path)
    assert (tmp_path / "--report.json").exists()
    run("check", EXAMPLES, "--variant", CORPUS / "variants/queue.c", "--flag=--std=c11")


@pytest.mark.parametrize(
    "words, cause",
    [
        ("check --json --pad", "--json needs a value"),
        ("check --json --unheard-of", "--json needs a value"),
        ("solve --format xml", "--format 'xml'; choose from text, csv, jsonl"),
        ("grade - --runner frseh", "did you mean 'fresh'?"),
        ("grade - --hints none", "--hints 'none'"),
        ("grade - --time-limit nan", "takes a number from 0.01 to 600"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(words, cause):
    assert cause in run(*words.split(), stdin=SAMPLE, code=2).stderr


def test_a_report_that_cannot_be_written_does_not_lose_the_corpus(tmp_path):
    options = ["--no-coverage", "--runs", 2000, "--corpus", tmp_path, "--json", "/dev/full"]
    done = run("fuzz", CORPUS / "variants/queue.c", *options, code=3)
    assert "/dev/full" in done.stderr and list(tmp_path.glob("*.in"))


def test_a_partial_page_is_in_the_chosen_language(tmp_path):
    stored = json.loads((ROOT / "tests/stored/release-1.1-grade.json").read_text())
    (tmp_path / "stopped.json").write_text(json.dumps({**stored, "partial": True}))
    run("report", "stopped.json", "--html", "page.html", "--locale", "ko", cwd=tmp_path, code=3)
    assert '<html lang="ko"' in (tmp_path / "page.partial.html").read_text()
