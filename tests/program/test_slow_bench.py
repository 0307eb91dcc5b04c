from program import CORPUS, report_of, run, write_files

QUEUE = CORPUS / "variants/queue.c"


def variant(folder, statements):
    source = QUEUE.read_text().replace("int answer = 0;", "int answer = 0;" + statements)
    return write_files(folder, {"a.c": source}) / "a.c"


def test_variants_and_built_in_solvers_get_a_row_each(first_boards):
    options = [*first_boards(50), "--time", 0.1, "--colours", "RGBY"]
    report = report_of("bench", QUEUE, "simd", QUEUE, *options)
    first, simd, again = report["solvers"]
    assert (first["ratio"], first["interval"]) == (1, [1, 1])
    assert simd["name"] == "simd" and again["name"] == first["name"]
    assert simd["interval"][0] < simd["ratio"] < simd["interval"][1]
    assert report["rounds"] >= 16 and report["boards"] < 50 and report["colours"] == "RGBY"
    assert [one["verdict"] for one in report["submissions"]] == ["AC"]


def test_a_wrong_variant_is_shown_and_not_timed(tmp_path, first_boards):
    path = variant(tmp_path, "if (cells[66] == 'R') return 7;")
    shown = run("bench", "bfs", path, *first_boards(50), code=1).stdout
    assert shown.startswith("WA ") and "No times are given" in shown and "ns a board" not in shown


def test_answers_are_checked_while_it_is_timed(tmp_path, first_boards):
    path = variant(tmp_path, "static int calls; if (++calls > 3000) return 0;")
    report = report_of("bench", path, *first_boards(50), code=1)
    assert report["solvers"] == [] and report["notes"][0]["id"] == "erratic"


def test_what_cannot_be_timed_is_refused():
    assert "none of the built-in solvers: bfs" in run("bench", "smid", code=2).stderr
    assert "use grade" in run("bench", CORPUS / "submissions/right/solution.c", code=2).stderr
    assert "bench needs" in run("bench", code=2).stderr
