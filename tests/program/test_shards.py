import subprocess

import pytest
from program import PROGRAM, RIGHT_C, SUBMISSIONS, report_of, run, write_files

WRONG_C = (SUBMISSIONS / "wrong/counts-depth.c").read_text()


@pytest.fixture(scope="module")
def folder(tmp_path_factory, first_boards):
    folder = tmp_path_factory.mktemp("shards")
    write_files(folder / "class", {f"{n}.c": RIGHT_C if n % 4 else WRONG_C for n in range(12)})

    def save(name, *options):
        command = [PROGRAM, "grade", "class", "--no-watch", *options, "--json", f"{name}.json"]
        assert subprocess.run(command, cwd=folder, capture_output=True).returncode in (0, 1)

    for shard in (1, 2, 3):
        save(shard, *first_boards(5), "--shard", f"{shard}/3")
    save("whole", *first_boards(5))
    save("other-count", *first_boards(5), "--shard", "3/4")
    save("other-suite", *first_boards(4), "--shard", "3/3")
    save("other-files", *first_boards(5), "--shard", "3/3", "--exclude", "7.c")
    return folder


def test_shards_merge_to_the_unsharded_run(folder):
    merged = report_of("report", "3.json", "1.json", "2.json", cwd=folder, code=1)
    whole = report_of("report", "whole.json", cwd=folder, code=1)
    for one in merged["submissions"] + whole["submissions"]:
        one["seconds"] = 0
    assert merged == whole and len(whole["submissions"]) == 12


@pytest.mark.parametrize(
    "names, message",
    [
        ("1 3", "missing 1 shard: 2/3"),
        ("1 2 3 2", "shard 2/3 is given twice: 2.json and 2.json"),
        ("1 2 other-count", "other-count.json does not belong with 1.json"),
        ("1 2 other-suite", "different suites"),
        ("1 2 other-files", "different sets of files"),
        ("1 2 3 whole", "only one is a shard"),
        ("whole whole", "class/0.c is in both"),
    ],
)
def test_missing_repeated_or_mismatched_shards_are_refused(folder, names, message):
    files = [f"{name}.json" for name in names.split()]
    assert message in run("report", *files, cwd=folder, code=2).stderr


def test_an_empty_shard_is_no_error(folder):
    assert "0 submissions" in run("grade", "class", "--shard", "1/99999", cwd=folder).stdout


@pytest.mark.parametrize("shard", ["0/3", "4/3", "3", "1/2x", "/"])
def test_a_bad_shard(folder, shard):
    assert "K/N" in run("grade", "class", "--shard", shard, cwd=folder, code=2).stderr


def test_searches_add_up(folder):
    tried = 0
    for shard in (1, 2):
        options = ["--no-coverage", "--runs", 50, "--shard", f"{shard}/2", "--json", f"f{shard}"]
        tried += int(
            run("fuzz", "class/1.c", *options, cwd=folder).stdout.split()[3].replace(",", "")
        )
    (one,) = report_of("report", "f1", "f2", cwd=folder)["submissions"]
    assert one["tried"] == tried > 2400
