"""Zip and tar files, as a download site and its students make them."""

import io
import resource
import tarfile
import zipfile

import pytest
from archives import zipped
from program import PROGRAM, RIGHT_C, note_ids, report_of, run, write_files

ANN, BOB = "Ann_1_assignsubmission_file", "Bob_2_assignsubmission_file"


@pytest.fixture
def rows(tmp_path, first_boards):
    def grade_archive(name, data, *options, code=0):
        (tmp_path / name).write_bytes(data)
        report = report_of("grade", name, *first_boards(3), *options, cwd=tmp_path, code=code)
        return {one["path"]: one for one in report["submissions"]}

    return grade_archive


def test_korean_names_in_either_encoding(rows):
    legacy = zipped({"XXXX.c": RIGHT_C}).replace(b"XXXX", "뿌요".encode("cp949"))
    data = zipped({"김 철수_1_assignsubmission_file/과제.zip": legacy, "__MACOSX/a.c": "x"})
    ((path, result),) = rows("class.zip", data).items()
    assert path == "class.zip/김 철수_1_assignsubmission_file/과제.zip/뿌요.c"
    assert (result["student"], result["verdict"]) == ("김 철수", "AC")


def test_no_member_is_written_elsewhere_and_no_link_is_followed(tmp_path, rows, monkeypatch):
    scratch, victim = tmp_path / "scratch", tmp_path / "victim"
    scratch.mkdir(), victim.mkdir()
    (victim / "secret.c").write_text(RIGHT_C)
    monkeypatch.setenv("TMPDIR", str(scratch))
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as tar:
        for name, kind in [("out", tarfile.SYMTYPE), ("soft.c", tarfile.SYMTYPE), ("hard.c", b"1")]:
            link = tarfile.TarInfo(name)
            link.type, link.linkname = kind, str(victim if name == "out" else victim / "secret.c")
            tar.addfile(link)
        for name in ["out/a.c", "../../../victim/b.c", f"{victim}/c.c", "twice.c", "twice.c"]:
            member = tarfile.TarInfo(name)
            member.size = len(RIGHT_C)
            tar.addfile(member, io.BytesIO(RIGHT_C.encode()))
    found = rows("a.tar.gz", data.getvalue())
    assert len(found) == 5 and all(path.startswith("a.tar.gz/") for path in found)
    assert [path.name for path in victim.iterdir()] == ["secret.c"] and not any(scratch.iterdir())


def nested(depth):
    return zipped({"a.c": RIGHT_C}) if depth == 1 else zipped({"in.zip": nested(depth - 1)})


def stating_too_much():
    data = bytearray(zipped({"a.c": RIGHT_C}))
    for header, offset in [(b"PK\3\4", 22), (b"PK\1\2", 24)]:
        at = data.index(header) + offset
        data[at : at + 4] = (3 << 30).to_bytes(4, "little")
    return bytes(data)


@pytest.mark.parametrize(
    "bad, cause",
    [
        (lambda: nested(3), "limit of 3 archives"),
        (stating_too_much, "limit of 2 GiB"),
        (lambda: nested(1)[:-30], "damaged archive"),
        (lambda: zipped({"a.c": RIGHT_C}, zipfile.ZIP_STORED).replace(b"main", b"mian"), "CRC"),
        (lambda: zipped({"a.pdf": "x"}), "is not a source file"),
        (lambda: zipped({}), "archive"),
    ],
)
def test_a_bad_archive_is_only_its_students_row(rows, bad, cause):
    data = zipped({f"{ANN}/a.zip": bad(), f"{BOB}/a.zip": nested(2)})
    ann, bob = rows("class.zip", data, code=3).values()
    assert (ann["student"], ann["verdict"], bob["verdict"]) == ("Ann", "SKIPPED", "AC")
    assert cause in ann["notes"][0]["text"]


@pytest.mark.parametrize("first", ["a.c", "a.c/main.c"])
def test_a_damaged_member_costs_no_other_of_its_name(rows, first):
    data = zipped({first: RIGHT_C, "XXX": "intact"}, zipfile.ZIP_STORED)
    data = data.replace(b"XXX", b"a.c").replace(b"intact", b"broken")
    found = rows("class.zip", zipped({f"{ANN}/a.zip": data}), code=3)
    verdicts = {path.split("/a.zip/")[1]: one["verdict"] for path, one in found.items()}
    assert verdicts == {first: "AC", "a (2).c": "SKIPPED"}


@pytest.mark.skipif("sanitize" in PROGRAM, reason="ASan cannot start under a cap on memory")
def test_too_many_members_are_refused_in_little_memory(tmp_path):
    members = {f"{number}.c": "" for number in range(100_001)}
    (tmp_path / "a.zip").write_bytes(zipped(members, zipfile.ZIP_STORED))

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (300 << 20, 300 << 20))

    done = run("grade", tmp_path / "a.zip", preexec_fn=cap, code=2)
    assert "a.zip: has more than the limit of 100,000 members" in done.stderr


def test_shards_and_baselines_work_on_members(tmp_path, rows):
    files = {f"{name}/a.c": RIGHT_C for name in "abcd"}
    for shard in (1, 2):
        rows("a.zip", zipped(files), f"--shard={shard}/2", "--out", "found")
        run("grade", "a.zip", f"--shard={shard}/2", f"--json={shard}.json", cwd=tmp_path)
    run("report", "1.json", "2.json", "--json", "all.json", cwd=tmp_path)
    found = rows("a.zip", zipped({**files, "c/a.c": "broken"}), "--baseline", "all.json", code=1)
    assert [one["change"] == "regressed" for one in found.values()] == [0, 0, 1, 0]
    assert note_ids(found["a.zip/a/a.c"]) == []


def test_a_baseline_finds_an_archive_whose_path_has_a_hash_sign(tmp_path, first_boards):
    write_files(tmp_path, {"b.c": RIGHT_C})
    (tmp_path / "hw#1.zip").write_bytes(nested(1))
    run("grade", "hw#1.zip", "b.c", *first_boards(3), "--json=old.json", cwd=tmp_path)
    options = [*first_boards(3), "--baseline=old.json", "--skip-unchanged"]
    report = report_of("grade", "b.c", *options, cwd=tmp_path)
    assert {one["path"] for one in report["submissions"]} == {"b.c", "hw#1.zip/a.c"}


def test_choosing_one_student_gives_no_other_a_row(rows):
    data = zipped({f"{ANN}/a.zip": nested(1), f"{ANN}/b.zip": "torn", f"{BOB}/a.zip": nested(1)})
    assert [one["student"] for one in rows("a.zip", data, "--include=*Bob*").values()] == ["Bob"]
