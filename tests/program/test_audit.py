import json
import re

from program import SAMPLE, board, run, write_files


def audit(folder, *arguments, code):
    done = run("audit", *arguments, "--json", "audit.json", cwd=folder, code=code)
    return done.stdout, json.loads((folder / "audit.json").read_text())


def test_duplicates_and_floating_boards_are_named_with_their_places(tmp_path):
    mirrored = "".join(row[::-1] + "\n" for row in SAMPLE.split()).replace("R", "P")
    write_files(tmp_path, {"a.txt": SAMPLE + board("R.....", "......"), "b.txt": mirrored})
    text, report = audit(tmp_path, "a.txt", "b.txt", code=1)
    assert (report["boards"], report["duplicates"], report["floating"]) == (3, 1, 1)
    assert "b.txt:1 repeats a.txt:1" in text and "  a.txt:13\n" in text
    assert "the chain has 4 or more steps" in text and "a group of R pops" not in text


def test_missed_faults_are_those_whose_answers_are_right(tmp_path):
    write_files(tmp_path, {"a.txt": run("gen", "--count", 12).stdout})
    right = run("solve", tmp_path / "a.txt").stdout
    faults = re.findall(r"^\S+", run("faults").stdout, re.M)
    missed = [
        name
        for name in faults
        if run("solve", tmp_path / "a.txt", "--solver", f"fault:{name}").stdout == right
    ]
    assert 0 < len(missed) < len(faults)
    assert audit(tmp_path, "a.txt", code=1)[1]["missed_faults"] == missed


def test_the_kept_boards_catch_what_all_of_them_do(tmp_path, boards_per_chain):
    boards = run("gen", "--profile", "mixed", "--count", 2 * boards_per_chain).stdout
    write_files(tmp_path, {"all.txt": boards})
    kept, of_all = audit(tmp_path, "all.txt", "--keep", 20, code=0)
    write_files(tmp_path, {"kept.txt": kept})
    of_kept = audit(tmp_path, "kept.txt", code=int(bool(of_all["missed_faults"])))[1]
    assert (of_kept["boards"], of_kept["missed_faults"]) == (20, of_all["missed_faults"])
    assert run("audit", "--keep", 5, stdin=SAMPLE * 3).stdout == SAMPLE
    assert "miss known faults" in run("audit", tmp_path / "all.txt", "--keep", 1).stderr
