"""Boards as CSV and JSONL, in and out, and the answers of `check --expect`."""

import csv
import io
import json
import random
import re
import subprocess

import pytest
from program import NASTY_TEXT, PROGRAM, SAMPLE, board, report_of, run, write_files

CELLS = SAMPLE.replace("\n", "")
ROWS = SAMPLE.split()
ONE_STEP = board("RRRR..").replace("\n", "")


def as_csv(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


def as_jsonl(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def solved(*arguments, **options):
    lines = run("solve", "--format=jsonl", *arguments, **options).stdout.splitlines()
    return [json.loads(line) for line in lines]


@pytest.fixture(scope="module")
def many():
    """Enough for several threads, each on its own stretch."""
    rows = run("gen", "--count=9000", "--profile=mixed").stdout.split()
    return [rows[at : at + 12] for at in range(0, len(rows), 12)]


TWO = [["id", "board", "answer"], ["뿌요", SAMPLE, 3], ["007", ONE_STEP, ""]]
TYPED = " ".join(ROWS).lower().replace("...", "…")
SAVED = {
    "plain": as_csv(TWO).encode(),
    "with a byte order mark": as_csv(TWO, quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "Korean Excel": as_csv(TWO).encode("cp949"),
    "Unicode text": as_csv(TWO, delimiter="\t").encode("utf-16"),
    "old Mac": as_csv(TWO, lineterminator="\n").replace("\n", "\r").encode(),
    "titled": ("sep=;\nWeek 3;;\n;;\n" + as_csv(TWO, delimiter=";") + ";;\n").encode(),
    "pandas": f',Board,ID,answer\n0,"{ROWS}",뿌요,3.0\n1,{ONE_STEP},007,'.encode(),
    "typed": f"id, board\n뿌요, {TYPED}\n007, {ONE_STEP}".encode(),
    "JSONL": as_jsonl(
        [{"id": "뿌요", "board": SAMPLE, "answer": 3}, {"board": ONE_STEP, "id": "007"}]
    ).encode(),
    "JSONL with a byte order mark": as_jsonl(
        [{"id": "뿌요", "board": SAMPLE, "answer": 3}, {"board": ONE_STEP, "id": "007"}]
    ).encode("utf-8-sig"),
    "JSONL with lists": as_jsonl(
        [
            {"more": {"board": "}"}, "id": "뿌요", "board": ROWS, "answer": 3.0},
            {"id": "007", "board": ONE_STEP, "answer": None},
        ]
    ).encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_boards_keep_their_ids_however_they_were_saved(tmp_path, form):
    (tmp_path / "boards").write_bytes(SAVED[form])
    got = [(one["id"], one["answer"], one["board"]) for one in solved(tmp_path / "boards")]
    assert got == [("뿌요", 3, CELLS), ("007", 1, ONE_STEP)]
    assert report_of("check", tmp_path / "boards")["stated_answers"] == (form != "typed")


# The second byte of 똠 is an ASCII letter.
@pytest.mark.parametrize("name, encoding", [("café", "cp1252"), ("똠", "cp949")])
def test_an_id_in_a_code_page_keeps_its_letters(tmp_path, name, encoding):
    boards = f"id,board\n{name},{CELLS}\n"
    (tmp_path / "boards").write_bytes(boards.encode(encoding))
    (tmp_path / "answers").write_bytes(f"{name},3\n".encode(encoding))
    assert solved(tmp_path / "boards")[0]["id"] == name
    run("check", "--expect", tmp_path / "answers", stdin=boards)


@pytest.mark.parametrize("title", ["board", "board,answer"])
def test_rows_of_text_under_such_a_title_are_still_text(tmp_path, title):
    write_files(tmp_path, {"a.csv": f"{title}\n" + "".join(",".join(row) + "\n" for row in ROWS)})
    assert run("solve", tmp_path / "a.csv").stdout == "3\n"


@pytest.mark.parametrize(
    "text",
    [
        '{"problem": 11559}\n' + SAMPLE,
        "board, answer\nCase 1\n" + SAMPLE,
        "Input; Board\n1\n" + SAMPLE,
        "board, answer\n" + "".join(f'"{row}",\n' for row in ROWS),
        f"board, answer\n{CELLS}\n3\n",
        f"board\n{CELLS}\nanswer: 3\n",
    ],
)
def test_a_title_that_looks_like_a_header_leaves_text_as_text(text):
    assert run("solve", stdin=text).stdout == "3\n"


@pytest.mark.parametrize("text", [f"id,board\na,{CELLS[1:]}\n", as_jsonl([{"board": CELLS[1:]}])])
def test_a_bad_first_record_is_not_passed_over(text):
    good = text.splitlines()[-1].replace(CELLS[1:], CELLS)
    assert "71 cells" in run("solve", stdin=text + good, code=2).stderr


GOOD_CSV = f'id,board,answer\na,"{SAMPLE.strip()}",3\n'
GOOD_JSON = as_jsonl([{"board": CELLS}])


@pytest.mark.parametrize(
    "text, message",
    [
        (GOOD_CSV + f"b,{CELLS[1:]},3\n", ":14: the board has 71 cells, not 72"),
        (GOOD_CSV + f"b,{CELLS[6:]},3\n", "use --pad"),
        (GOOD_CSV + f"b,{CELLS[:-1]}X,3\n", ":14: the board has 'X' after 71 cells"),
        (GOOD_CSV + f"b,{CELLS[:5]} {CELLS[5:]},3\n", ":14: row 1 of the board has 5 cells"),
        (GOOD_CSV + "b,,3\n", ":14: this record has no board"),
        (GOOD_CSV + f"b,{CELLS},3.5\n", ":14: the answer '3.5' is not a whole number"),
        (GOOD_CSV + f"b,{CELLS},3,4\n", ":14: this record has 4 fields, but the header has 3"),
        (GOOD_CSV + f'"b,{CELLS},3\n', ":14: a quotation mark is never closed"),
        (GOOD_CSV + f'"b,{CELLS}\nc",{CELLS}\n', ":14: the id has a line break"),
        (GOOD_CSV + f'b,{CELLS},"5 in\nc,{CELLS},"6 in\n', ":14: a quoted field runs over"),
        (GOOD_CSV + '"' + "\n" * 5000, ":14: a quotation mark is not closed within the limit"),
        (f"id,grid\na,{CELLS}\n", "In CSV, a column must be named board"),
        ("id,board,Board\n", ":1: two columns are named board"),
        (GOOD_JSON + GOOD_JSON[:-2] + "\n", ":2: not JSON"),
        (GOOD_JSON + GOOD_JSON[:-2] + ', "n": 01}\n', ":2: not JSON"),
        (GOOD_JSON + GOOD_JSON[:-1] + GOOD_JSON, ":2: not JSON"),
        (GOOD_JSON + f'["{CELLS}"]\n', ":2: this line is not a JSON object"),
        (GOOD_JSON + f'{{"grid": "{CELLS}"}}\n', ":2: this record has no board"),
        (GOOD_JSON + GOOD_JSON[:-2] + ', "board": ""}\n', ':2: this record has "board" twice'),
    ],
    ids=lambda text: text[-30:].strip(),
)
def test_a_bad_record_is_refused_with_its_line_and_cause(text, message):
    error = run("check", stdin=text, code=2).stderr
    assert "stdin:" in error and message in error


@pytest.mark.parametrize("gap", ["", "\n", "\r\n", "/"])
@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_a_long_file_reads_as_its_text_does_up_to_a_bad_record(tmp_path, many, form, gap):
    # A note of many lines that reads as records must not be taken for them.
    decoy = f"\n0,{ONE_STEP},\n" * 40
    rows = [[n, gap.join(one), decoy * (n % 9 == 0)] for n, one in enumerate(many)]
    names = ["id", "board", "note"]
    text = as_csv([names, *rows]) if form == "csv" else as_jsonl(dict(zip(names, r)) for r in rows)
    (tmp_path / "boards").write_bytes(text.encode() + b"oops\n")
    done = run("solve", "--format=csv", "--jobs=3", tmp_path / "boards", code=2)
    got = [(row["id"], row["board"]) for row in csv.DictReader(done.stdout.splitlines())]
    assert got == [(str(n), "".join(one)) for n, one in enumerate(many)]
    assert f"boards:{text.count(chr(10)) + 1}: " in done.stderr


@pytest.mark.parametrize(
    "number, old, new",
    [(17, "R", "X"), (17, "17", "07"), (17, "ab", 'a"'), (17, "3}", "x}"), (1e100, "100", "999")],
)
def test_a_slip_is_seen_among_records_of_one_shape(number, old, new):
    line = as_jsonl([{"n": number, "id": "ab", "board": CELLS, "answer": 3}])
    assert (
        "stdin:6: " in run("solve", stdin=line * 5 + line.replace(old, new) + line, code=2).stderr
    )


def test_a_record_has_the_traits_of_its_board():
    (record,) = solved(stdin=SAMPLE)
    wanted = {"id": 1, "answer": 3, "floating": 0, "puyo_count": 12, "colour_count": 3}
    assert {name: record[name] for name in wanted} == wanted
    assert (record["board_ends_empty"], record["blue_pops"], record["column_height"]) == (1, 0, 4)
    (row,) = csv.DictReader(run("solve", "--format=csv", stdin=SAMPLE).stdout.splitlines())
    assert row == {name: str(value) for name, value in record.items()}


def test_the_traits_are_those_of_the_steps():
    boards = run("gen", "--count=300", "--profile=mixed").stdout + board("R.....", ".GGGG.")
    played = run("explain", "--format=jsonl", stdin=boards).stdout.splitlines()
    for record, one in zip(solved(stdin=boards), map(json.loads, played), strict=True):
        before, popped, gaps = one["board"], [0], [0]
        for step in one["steps"]:
            popped.append(step["popped"].count(".") - before.count("."))
            gaps += [len(re.findall(r"\w\.", step["popped"][column::6])) for column in range(6)]
            before = step["fallen"]
        got = [record[name] for name in ("chain_length", "popped_in_a_step", "gaps_in_a_column")]
        assert got == [one["answer"], max(popped), max(gaps)]
        assert record["board_ends_empty"] == (before == "." * 72)


def test_boards_of_several_files_are_numbered_through_and_say_where_they_are(tmp_path):
    write_files(tmp_path, {"1.in": SAMPLE * 2, "2.in": SAMPLE})
    got = [(one["id"], one["file"], one["line"]) for one in solved("1.in", "2.in", cwd=tmp_path)]
    assert got == [(1, "1.in", 1), (2, "1.in", 13), (3, "2.in", 1)]


def test_ids_stay_text_and_still_find_their_boards(tmp_path):
    ids = ["=1+1", 'a,"b"', NASTY_TEXT, -5, 2**70, "\x1b[2J"]
    write_files(tmp_path, {"a.jsonl": as_jsonl({"id": one, "board": CELLS} for one in ids)})
    assert [one["id"] for one in solved(tmp_path / "a.jsonl")] == ids
    head, *lines = run("solve", "--format=csv", tmp_path / "a.jsonl").stdout.splitlines()
    shown = [row[0] for row in csv.reader(lines)]
    assert shown == ["'=1+1", *map(str, ids[1:5]), "\\x1b[2J"]
    run("check", tmp_path / "a.jsonl", "--expect=-", stdin="\n".join([head, *lines[::-1]]))


def test_explain_gives_the_steps_as_data():
    text = SAMPLE + board()
    first, second = map(json.loads, run("explain", "--format=jsonl", stdin=text).stdout.split())
    assert (first["answer"], first["board"], second["id"], second["steps"]) == (3, CELLS, 2, [])
    assert first["steps"][0]["popped"].endswith(".Y.....YG.....YG....YGG.")
    assert first["steps"][0]["fallen"].endswith("........G....YYG...YYGG.")
    rows = run("explain", "--format=csv", "--board=2", stdin=text).stdout.splitlines()
    assert rows == ["id,step,popped,fallen", "2,0,," + "." * 72]


def test_each_record_of_a_pipe_is_answered_before_the_next_is_sent():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen([PROGRAM, "solve", "--format=jsonl"], **pipes) as process:
        for name in "abc":
            process.stdin.write(as_jsonl([{"id": name, "board": SAMPLE}]))
            assert json.loads(process.stdout.readline())["id"] == name


NAMED = f"id,board\na,{CELLS}\nb,{ONE_STEP}\n"
UNNAMED = f"{CELLS}\n{ONE_STEP}\n"


@pytest.mark.parametrize(
    "boards, answers, code, message",
    [
        (NAMED, "b,1\na,3\n", 0, "2 stated answers are right"),
        (NAMED, "\ufeffb,1\na,3\n", 0, "2 stated answers are right"),
        (NAMED, "answer;id\n1.0;b\n3;a\n", 0, "2 stated answers are right"),
        (NAMED, '{"id": "b", "answer": 1}\n{"id": "a", "answer": 3}\n', 0, "are right"),
        (NAMED, "Case #2: 1\nCase #1: 3\n", 0, "are right"),
        (UNNAMED, "0,3\n1,1\n", 0, "are right"),
        (UNNAMED, "id,answer\n2,1\n1,3\n", 0, "are right"),
        (UNNAMED, "y,1\nx,3\n", 2, "answers:1: the ID y fits no board"),
        (NAMED.replace("\na,", "\n,"), "b,1\n1,3\n", 2, "the ID b fits no board up to stdin:2,"),
        (NAMED, "Case #0: 3\nCase #1: 1\n", 0, "are right"),
        (NAMED, "a,ERROR\nb,1\n", 1, '(id a): the answer is 3, but answers:1 states "ERROR"'),
        (NAMED, "ERROR, too slow\n1\n", 1, 'answers:1 states "ERROR, too slow"'),
        (NAMED, "id,answer\na,3\nb,\n", 1, "answers:3 states nothing"),
        (NAMED, "a,3\nb,\n", 1, "answers:2 states nothing"),
        (UNNAMED, "Case #1: 3\nCase #2: -1\n", 1, "1 of 2 stated answers is wrong"),
        (NAMED, "a,3\nc,1\n", 2, "no answer has the ID b, which is the ID of the board at stdin:3"),
        (NAMED, "c,1\na,3\nb,1\n", 2, "answers:1: no board is left for the ID c"),
        (NAMED, "Run 7\nid,answer\nb,1\n", 2, "answers:2: a header must be the first line"),
        (NAMED, "b,1\nb,2\na,3\n", 2, "answers:2: line 1 has the ID b too"),
        (NAMED, "b,1\nERROR\n", 2, "answers:2: this line has no ID"),
        (NAMED, "b,timeout\na,3\n", 1, 'answers:1 states "timeout"'),
        (NAMED, "Case #1: 3\nERROR, too slow\n", 1, "1 of 2 stated answers is wrong"),
        (UNNAMED, "2.0,1\n1.0,3\n", 0, "are right"),
        (f"id,board\n,{CELLS}\n3,{CELLS}\n2,{ONE_STEP}\n", "1,3\n3,3\n2,1\n", 0, "are right"),
        (NAMED, "name,answer\nb,1\na,3\n", 2, "answers:2: the boards have IDs, but no column"),
        (NAMED, "id,result\na,3\nb,1\n", 2, "answers:1: this header has no column named answer"),
        (UNNAMED, f"board,answer\n{ONE_STEP},1\n{CELLS},3\n", 2, "is not the one at stdin:1"),
        (NAMED, f"board,answer\n{ONE_STEP.lower()},1\n{TYPED},3\n", 2, "is not the one at stdin:2"),
        (NAMED, "board,answer\nRRRR..,1\n.Y..../.YG.../RRYG../RRYGG.,3\n", 2, "is not the one at"),
        (NAMED, f"board,answer\n{TYPED},3\nRRRR..,1\n", 0, "2 stated answers are right"),
        (UNNAMED, f"board,answer\n({'-'.join(ONE_STEP)}),1\n{CELLS},3\n", 2, "is not the one at"),
        (NAMED, "board,answer\nB2,1\nB1,3\n", 2, "answers:2: the boards have IDs, but no column"),
        (UNNAMED, "answer: 3 answer: 4\n1\n", 1, 'answers:1 states "answer: 3 answer: 4"'),
        (UNNAMED, "debug\n3\n1\n", 2, "line 1 is not a number"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_expect_takes_answers_by_id(tmp_path, boards, answers, code, message):
    write_files(tmp_path, {"answers": answers})
    done = run("check", "--expect=answers", stdin=boards, cwd=tmp_path, code=code)
    assert message in done.stdout + done.stderr


def test_answers_that_may_belong_to_another_board_of_their_id_come_with_a_note(tmp_path):
    write_files(tmp_path, {"shared": NAMED.replace("\nb,", "\na,"), "own": NAMED})

    def notes(boards: str, answers: str, code: int) -> str:
        return run("check", boards, "--expect=-", stdin=answers, cwd=tmp_path, code=code).stderr

    assert "shared:3: an earlier board has this ID too" in notes("shared", "a,1\na,3\n", 1)
    assert notes("shared", "a,3\na,1\n", 0) == notes("shared", "1\n3\n", 1) == ""
    assert notes("own", "a,1\nb,3\n", 1) == ""


def test_wrong_answers_are_explained(tmp_path, many):
    path = (
        write_files(tmp_path, {"a.txt": "".join("\n".join(one) + "\n" for one in many)}) / "a.txt"
    )
    right = list(map(int, run("solve", path).stdout.split()))
    theirs = run("solve", path, "--solver=fault:closes-one-gap").stdout.split()
    wrong = [n for n in range(len(many)) if int(theirs[n]) != right[n]]
    check = ["check", path, "--solvers=simd", "--reference=simd", "--expect=-"]

    report = report_of(*check, stdin="\n".join(theirs), code=1)
    assert report["diagnosis"]["id"] == "closes-one-gap"
    smallest = sorted(wrong, key=lambda n: -"".join(many[n]).count("."))[:10]
    assert [one["number"] - 1 for one in report["wrong_answers"]] == smallest
    threes = right.count(3)
    assert report["stated_by_answer"][3] == threes
    assert report["right_by_answer"][3] == threes - sum(right[n] == 3 for n in wrong)
    shown = run(*check, stdin="\n".join(theirs), code=1).stdout
    assert shown.endswith(f"FAILED: {len(wrong):,} of 9,000 stated answers are wrong\n")
    assert "100.0%" in shown and "closes-one-gap" in shown

    theirs[random.Random(1).choice(wrong)] = "40"
    assert report_of(*check, stdin="\n".join(theirs), code=1)["diagnosis"] is None
