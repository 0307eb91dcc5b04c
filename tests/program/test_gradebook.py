"""From a saved run to marks, the filled sheet and Moodle's archive. The sheets' forms follow
Moodle's mod/assign/gradingtable.php and Canvas's lib/gradebook_exporter.rb."""

import csv
import io
import json
import zipfile

import pytest
from program import RIGHT_C, ROOT, run, write_files

STORED = json.loads((ROOT / "tests/stored/release-1.1-grade.json").read_text())
ENGLISH = (
    '\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum grade",'
    '"Grade can be changed","Last modified (grade)","Feedback comments"\n'
    '"Participant 101",Ann,a@x.org,Submitted,{},20.00,Yes,-,{}\n'
    '"Participant 102","Kim ""K"", Bo",b@x.org,Submitted,{},20.00,Yes,-,"two\nlines"\n'
    '"Participant 103",Cy,c@x.org,"No submission",{},20.00,Yes,-,\n'
)
KOREAN = (
    "식별자;전체 이름;학번;상태;성적;최고 성적;성적 변경 가능;최종 수정 (성적);피드백\r\n"
    "참여자 101;Ann;20260001;제출;{};20,00;예;-;{}\r\n"
    "참여자 102;김 Bo;20260002;제출;{};20,00;예;2026년 3월 2일 10:15;좋아요\r\n"
    "참여자 103;Cy;20260003;제출 안 함;{};20,00;예;-;\r\n"
)
GROUPS = (
    "ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Änderbar,Zuletzt geändert\n"
    'Teilnehmer/in7,Ann,Abgegeben,R&D_2,{},"10,00",Ja,-\n'
    'Teilnehmer/in8,Bo,Abgegeben,Team A,{},"10,00",Ja,-\n'
    'Teilnehmer/in9,Cy,Abgegeben,Team A,{},"10,00",Ja,-\n'
    'Teilnehmer/in10,Di,Keine Abgabe,Team C,,"10,00",Ja,-\n'
)
CANVAS = (
    "Student,ID,SIS User ID,Section,Quiz (41),Puyo (42),Current Score (2026)\n"
    ",,,,Manual Posting,,\n"
    "    Points Possible,,,,5.00,1.00,(read only)\n"
    '"Lee, Ann",101,s1,A,4.00,{},80\n'
    '"Kim, Bo",102,s2,A,,{},\n'
    '"Park, Cy",103,s3,A,,EX,\n'
)


def entry(name, number, score, verdict="WA", topic=None, **more):
    return {
        **STORED["submissions"][0],
        "path": f"{name}_{number}_assignsubmission_file/a.c",
        "student": name,
        "student_id": str(number),
        "verdict": "AC" if score == 100 else verdict,
        "score": score,
        "notes": [{"id": topic, "text": "a note"}] if topic else [],
        **more,
    }


CLASS = [entry("Ann", 101, 100), entry("Bo", 102, 24.6), entry("Zed", 999, 50)]
TEAMS = [entry("Team A", 7, 50), entry("Ramp;D 2", 3, 100)]


@pytest.fixture
def report(tmp_path):
    def render(sheet, *options, entries=CLASS, overrides=None, code=1):
        files = {"run.json": json.dumps({**STORED, "submissions": entries})}
        options = ["--marks=marks.csv", "--allow-skipped", *options]
        if sheet is not None:
            (tmp_path / "in.csv").write_bytes(sheet if type(sheet) is bytes else sheet.encode())
            options += ["--gradebook=in.csv", "--gradebook-out=out.csv"]
        if overrides is not None:
            files["over.csv"] = overrides
            options += ["--overrides=over.csv"]
        write_files(tmp_path, files)
        done = run("report", "run.json", *options, cwd=tmp_path, code=code)
        if code != 2:
            with open(tmp_path / "marks.csv", encoding="utf-8-sig", newline="") as file:
                done.marks = {row["student"]: row for row in csv.DictReader(file)}
            done.sheet = sheet and (tmp_path / "out.csv").read_bytes()
        return done

    return render


def blank(sheet):
    return sheet.replace("{}", "")


@pytest.mark.parametrize(
    "sheet, encoding, mark",
    [
        (ENGLISH, "utf-8", "."),
        (ENGLISH.replace(",\n", "\n").replace(",{}\n", "{}\n"), "utf-8", "."),
        (KOREAN, "utf-8", ","),
        ("sep=;\r\n\r\n" + KOREAN + ";;;;\r\n", "cp949", ","),
        (KOREAN.replace(";", "\t"), "utf-16", ","),
    ],
)
def test_only_the_grades_of_a_worksheet_change(report, sheet, encoding, mark):
    done = report(sheet.format("", "", "3", "7").encode(encoding))
    assert done.sheet == sheet.format(f"20{mark}00", "", f"4{mark}92", "7").encode(encoding)
    reviews = {name: (row["score"], row["review"]) for name, row in done.marks.items()}
    assert reviews == {
        "Ann": ("100", ""),
        "Bo": ("24.6", ""),
        "Zed": ("50", "not in the gradebook"),
        "Cy": ("", "no submission found"),
    }
    assert "Cy (103)" in done.stderr and "Zed (999)" in done.stderr and "1 grade" in done.stderr


def test_a_number_that_is_someone_elses_gives_nobody_the_score(report):
    done = report(blank(ENGLISH), entries=[entry("Ann", 101, 100), entry("Team A", 103, 50)])
    assert done.sheet == ENGLISH.format("20.00", "", "", "").encode()
    assert done.marks["Team A"]["review"] == "its number is Cy's in the gradebook"


@pytest.mark.parametrize("edited", [("18", "", "4.92", ""), ("20.00", "Good", "4.92", "")])
def test_a_filled_sheet_that_was_edited_by_hand_is_kept(report, tmp_path, edited):
    report(blank(ENGLISH))
    report(blank(ENGLISH))
    (tmp_path / "out.csv").write_text(ENGLISH.format(*edited))
    assert "has cells that this run would lose" in report(blank(ENGLISH), code=2).stderr
    assert (tmp_path / "out.csv").read_text() == ENGLISH.format(*edited)


@pytest.mark.parametrize("name, ours", [("marks.csv", b"24.6"), ("out.csv", b"4.92")])
def test_a_score_that_was_edited_in_our_own_style_is_kept(report, tmp_path, name, ours):
    report(blank(ENGLISH))
    assert "is kept" not in report(blank(ENGLISH)).stderr
    written = (tmp_path / name).read_bytes()
    edits = {f"{name}.bak": b"8.50", f"{name}.bak-2": b"9.50"}
    for backup, score in edits.items():
        (tmp_path / name).write_bytes(written.replace(ours, score))
        assert f"is kept as {backup}\n" in report(blank(ENGLISH)).stderr
    assert (tmp_path / name).read_bytes() == written
    kept = {path.name: path.read_bytes() for path in tmp_path.glob("*.bak*")}
    assert kept == {backup: written.replace(ours, score) for backup, score in edits.items()}


def test_each_member_gets_the_groups_score_and_its_number_is_nobodys(report):
    done = report(blank(GROUPS), entries=TEAMS)
    assert done.sheet.decode() == GROUPS.format('"10,00"', '"5,00"', '"5,00"')
    assert list(done.marks) == ["Team A", "Ramp;D 2", "Di"]


def test_groups_that_moodle_spells_alike_get_no_score(report):
    done = report(blank(GROUPS).replace("Team C", "Team_A"), entries=TEAMS)
    assert b"5,00" not in done.sheet and "several groups" in done.marks["Team A"]["review"]


def test_canvas_asks_for_the_column_and_keeps_an_excuse(report):
    people = [("leeann", 101, 100), ("kimbo", 102, 99.9), ("parkcy", 103, 5)]
    entries = [entry(*one, path=f"{one[0]}_{one[1]}_7_a.c") for one in people]
    refusal = report(blank(CANVAS), entries=entries, code=2).stderr
    assert "--gradebook-column: one of 'Quiz (41)', 'Puyo (42)'\n" in refusal
    for name in ("Puyo (42)", "puyo", "42"):
        done = report(blank(CANVAS), "--gradebook-column", name, entries=entries)
        assert done.sheet.decode() == CANVAS.format("1.00", "0.99")


def test_the_schools_own_numbers_find_their_column(report):
    entries = [entry("ann", 20260001, 100), entry("bo", 20260002, 50)]
    assert report(blank(KOREAN), entries=entries).sheet.decode() == KOREAN.format(
        "20,00", "", "10,00", ""
    )


def test_folders_without_ids_are_matched_by_name_or_number(report):
    entries = [entry(name, "", 50, path=f"{name}/a.c") for name in ("20260001", "김 Bo", "제출")]
    done = report(blank(KOREAN), entries=entries)
    assert done.sheet.decode() == KOREAN.format("10,00", "", "10,00", "")


def test_an_unsure_column_of_a_worksheet_is_asked_for(report):
    sheet = blank(KOREAN).replace("학번", "부서;기관").replace(";2026000", ";;5;x").replace(";x1", "")
    sheet = sheet.replace(";x2", "").replace(";x3", "")
    assert "one of '부서', '성적'" in report(sheet, code=2).stderr
    assert ";제출;4,92;" in report(sheet, "--gradebook-column=성적").sheet.decode()


@pytest.mark.parametrize(
    "sheet, overrides, message",
    [
        ("First name,ID number,Puyo\nAnn,1,\n", None, "in.csv: is neither Moodle's"),
        ("PK\3\4\0\0", None, "save it as CSV UTF-8"),
        (blank(ENGLISH).replace("20.00", "Pass"), None, "in.csv:2: no maximum grade"),
        (blank(ENGLISH).replace(" 10", " 50"), None, "such as Ann (101), is in this sheet"),
        (blank(ENGLISH).replace("103", "101"), None, "in.csv:5: an earlier row has the ID 101"),
        (blank(ENGLISH) + '"Participant 104,', None, "in.csv:6: a quotation mark is never"),
        (None, "101,50,late\n", "over.csv: must begin with the headings"),
        (None, "id,score,comment\n104,50,\n", "over.csv:2: nobody in this class has the ID"),
        (None, "id,score,comment\n101,120,\n", "over.csv:2: the score '120' is not"),
        (None, "id,score,comment\n101,8/10,\n", "over.csv:2: the score '8/10' is not"),
        (None, "id,score,comment\n101,85,5,good\n", "over.csv:2: this row has more cells"),
        (None, "id,score\n101,5\nAnn,6\n", "over.csv:3: an earlier row is about Ann"),
    ],
)
def test_a_sheet_that_does_not_fit_is_refused(report, tmp_path, sheet, overrides, message):
    assert message in report(sheet, overrides=overrides, code=2).stderr
    assert not (tmp_path / "marks.csv").exists()


def test_the_filled_sheet_replaces_only_an_earlier_filling(report, tmp_path):
    report(blank(ENGLISH), overrides="id,score,comment\n101,1,first\n")
    report(blank(ENGLISH), overrides="id,score,comment\n101,2,second\n")
    assert "would write over out.csv" in report(blank(ENGLISH), code=2).stderr
    write_files(tmp_path, {"out.csv": blank(ENGLISH).replace(" 10", " 20")})
    assert "would write over out.csv" in report(blank(ENGLISH), code=2).stderr
    same = ["--gradebook=in.csv", "--gradebook-out=in.csv"]
    assert "which this command reads" in report(None, *same, code=2).stderr


def pages_in(path):
    """Each page's data, by the participant that Moodle's importziplib.php would give it to."""
    pages = {}
    with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as archive:
        for name in archive.namelist():
            words = name.split("/")[0].split("_", 4)
            data = archive.read(name).decode().split('json">')[1].split("</script>")[0]
            if words[2:] == ["assignsubmission", "file", ""]:
                assert pages.setdefault(int(words[1]), data) is data
    return {number: json.loads(data) for number, data in pages.items()}


def test_the_teachers_word_reaches_marks_gradebook_and_page(report, tmp_path):
    overrides = 'ID;Score;Comment\r\n101;;"=a<b; 잘"\r\nBo;87,5 %;\r\n103;50;oral exam\r\n'
    done = report(blank(ENGLISH), "--feedback=f.zip", overrides=overrides)
    filled = ENGLISH.format("20.00", "&#61;a&#60;b; 잘", "17.50", "10.00")
    assert done.sheet.decode() == filled[:-1] + "oral exam\n"
    assert [done.marks["Cy"][key] for key in ("score", "comment", "review")] == [
        "50",
        "oral exam",
        "",
    ]
    pages = pages_in(tmp_path / "f.zip")
    assert list(pages) == [101, 102, 103] and pages[101]["comment"] == "=a<b; 잘"
    assert pages[102]["subtitle"].startswith("Score: 87.5 of 100, set by your teacher")
    assert "pass over 1 page" in done.stderr


def test_one_member_of_a_group_can_be_overridden(report, tmp_path):
    done = report(blank(GROUPS), entries=TEAMS, overrides="id,score\n7,1\n", code=2)
    assert "fits both Team A (7) and Ann (Teilnehmer/in7)" in done.stderr
    overrides = "id,score,comment\n9,20,absent\nTeam A,70,\n"
    done = report(blank(GROUPS), "--feedback=f.zip", entries=TEAMS, overrides=overrides)
    assert done.sheet.decode() == GROUPS.format('"10,00"', '"7,00"', '"2,00"')
    pages = pages_in(tmp_path / "f.zip")
    told = {number: (page["subtitle"][7:10], page["comment"]) for number, page in pages.items()}
    assert told == {7: ("100", ""), 8: ("70 ", ""), 9: ("20 ", "absent")}


def test_without_a_worksheet_the_archive_goes_by_the_download(report, tmp_path):
    report(None, "--feedback=f.zip", entries=[entry("김_보", 5, 1), entry("Ann", 6, 2, path="a.c")])
    assert list(pages_in(tmp_path / "f.zip")) == [5]
    assert zipfile.ZipFile(tmp_path / "f.zip").namelist()[0].startswith("김-보_5_")
    team = [entry("Team A", 7, 50, is_group=True)]
    assert "needs the --gradebook" in report(None, "--feedback=f.zip", entries=team, code=2).stderr


def test_what_a_person_should_look_at(report):
    repair = {"places": [], "patch": "", "boards": 1}
    unrun = {"verdict": "SKIPPED", "language": "", "groups": []}
    cases = [
        (entry("pdf", 1, None, topic="nothing-to-grade", **unrun), "0", "nothing gradable"),
        (entry("torn", 2, None, topic="unreadable", **unrun), "", "could not be opened"),
        (entry("ours", 3, None, topic="internal-error", **unrun), "", "could not be graded"),
        (entry("erratic", 4, 90, topic="erratic"), "90", "not repeatable"),
        (entry("memory", 5, 90, topic="uninitialised"), "90", "not repeatable"),
        (entry("chance", 6, 90, topic="by-chance"), "90", "not repeatable"),
        (entry("slip", 7, 3, repair=repair), "3", "after a small change"),
        (entry("rare", 8, 95, repair=repair), "95", ""),
        (entry("poor", 9, 3), "3", ""),
    ]
    marks = report(None, entries=[case[0] for case in cases]).marks
    for row, (_, score, reason) in zip(marks.values(), cases, strict=True):
        assert list(row)[-1] == "review" and row["score"] == score
        assert reason in row["review"] and bool(reason) == bool(row["review"])


def test_grade_refuses_before_the_work_and_then_fills_the_sheet(tmp_path, first_boards):
    files = {"class/Team A_7_assignsubmission_file/a.c": RIGHT_C, "in.csv": blank(GROUPS)}
    write_files(tmp_path, {**files, "over.csv": "id,score\n11,5\n"})
    arguments = [
        "grade",
        "class",
        *first_boards(9),
        "--gradebook=in.csv",
        "--gradebook-out=out.csv",
    ]
    assert run(*arguments, "--overrides=over.csv", cwd=tmp_path, code=2).stdout == ""
    run(*arguments, cwd=tmp_path)
    assert (tmp_path / "out.csv").read_text() == GROUPS.format("", '"10,00"', '"10,00"')
