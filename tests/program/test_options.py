"""Options that several commands share."""

import pytest
from program import CORPUS, SAMPLE, run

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
