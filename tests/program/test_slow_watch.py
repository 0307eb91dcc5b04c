"""Looking inside real programs, in each language that has a watcher."""

import pytest
from program import RIGHT_C, SAMPLE, SUBMISSIONS, board, grade, note_ids, report_of, run
from program import explained, right_c_after, write_files

RIGHT_PYTHON = (SUBMISSIONS / "right/solution.py").read_text()
RIGHT_JAVA = (SUBMISSIONS / "right/Main.java").read_text()
RIGHT_CPP = (SUBMISSIONS / "right/solution.cpp").read_text()


def line_where_it_stopped(result):
    (place,) = [one for one in result["counterexample"]["places"] if one["basis"] == "stopped"]
    return place["code"].split("\n")[0]


@pytest.fixture
def sample(tmp_path_factory):
    return ["--boards", write_files(tmp_path_factory.mktemp("sample"), {"1.in": SAMPLE})]


def test_each_language_shows_its_first_wrong_step(first_boards):
    expected = {
        "closes-one-gap.c": ({"leaves-a-gap"}, "falling", range(19, 27)),
        "scan-breaks-at-empty.cpp": ({"leaves-a-group", "stops-early"}, "popping", [33]),
        "falls-mid-step.java": ({"falls-too-early"}, "falling", [42]),
        "shifts-after-each-cell.py": ({"falls-too-early"}, "falling", range(35, 41)),
    }
    files = [SUBMISSIONS / "wrong" / name for name in expected]
    for name, result in explained(*files, *first_boards(100)).items():
        found = result["counterexample"]
        assert found["departure"]["id"] in expected[name][0], name
        assert (found["watched"], found["phase"]) == (True, expected[name][1]), name
        assert found["actual_board"] != found["expected_board"], name
        assert found["places"][0]["line"] in expected[name][2], name


def test_right_boards_are_never_blamed_for_a_wrong_count(tmp_path, sample):
    files = {
        "a.c": RIGHT_C.replace("steps += popped", "steps += popped * (1 + (steps == 2))"),
        "a.py": RIGHT_PYTHON.replace("steps += 1", "steps += 2 if steps == 2 else 1"),
        "a.java": RIGHT_JAVA.replace("popped ? 1 : 0", "popped ? 1 + steps / 2 : 0"),
    }
    for name, result in explained(write_files(tmp_path, files), *sample).items():
        found = result["counterexample"]
        assert found["watched"] and "step" not in found, name
        assert found["departure"]["id"] == "miscounts", name


@pytest.mark.long
def test_a_hang_names_its_loop(tmp_path, sample):
    files = {
        "a.c": right_c_after("volatile int n = 0;\nwhile (1) {\n  n = n + 1;\n}"),
        "a.py": "n = 0\nwhile n >= 0:\n    n += 1\n",
        "a.java": "class A { public static void main(String[] a) {\nint n = 0;\nwhile (n < 1)\nn *= 2; } }",  # noqa: E501
    }
    limits = '{"languages": {"python": {"time": [1, 0]}, "java": {"time": [1, 0]}}}'
    config = write_files(tmp_path, {".config": limits, **files}) / ".config"
    for name, result in explained(tmp_path, *sample, "--config", config).items():
        assert result["verdict"] == "TLE" and line_where_it_stopped(result).startswith(
            "while"
        ), name


def test_a_crash_names_its_line(tmp_path, sample):
    files = {
        "null.c": right_c_after("int* volatile p = 0;\n*p = 1; // here"),
        "early.c": right_c_after("volatile int n = 1;\nif (n)\n  return 1; // here"),
        "throws.cpp": "#include <vector>\nint main() {\n std::vector<int> v;\n v.at(1); // here\n}",
        "a.py": "def f():\n    return [][0]  # here\n\nf()\n",
        "a.java": "class A {\n public static void main(String[] a) {\n a[0] = null; // here\n}}",
    }
    for name, result in explained(write_files(tmp_path, files), *sample, "--lenient").items():
        assert (result["verdict"], note_ids(result)) == ("RE", ["fails-sample"]), name
        assert line_where_it_stopped(result).endswith("here"), name


@pytest.mark.long
def test_a_wrong_answer_and_a_later_hang_are_both_reported(tmp_path):
    faulty = RIGHT_C.replace("printf(", "while (steps == 3) {}\nsteps *= steps != 1;\nprintf(")
    write_files(tmp_path, {"a.c": faulty, "boards.txt": board() + board("RRRR..") + SAMPLE})
    result = explained(tmp_path / "a.c", "--boards", tmp_path / "boards.txt")["a.c"]
    assert [result["verdict"], result["further_findings"][0]["kind"]] == ["WA", "time-limit"]
    assert result["further_findings"][0]["loop"]


@pytest.mark.long
def test_the_annotation_is_on_the_line_and_no_watch_finds_none(first_boards):
    arguments = [SUBMISSIONS / "wrong/shifts-after-each-cell.py", *first_boards(40)]
    (result,) = explained(*arguments).values()
    shown = run("grade", *arguments, env={"GITHUB_ACTIONS": "true"}, code=1, explain=True).stdout
    assert f",line={result['counterexample']['places'][0]['line']}," in shown
    (result,) = grade(*arguments, "--no-watch", code=1).values()
    assert not result["counterexample"]["watched"] and result["counterexample"]["places"] == []


def test_fuzz_watches_too():
    wrong = SUBMISSIONS / "wrong/closes-one-gap.c"
    (result,) = report_of("fuzz", wrong, "--no-coverage", "--runs", 1, code=1, explain=True)[
        "submissions"
    ]
    assert result["counterexample"]["departure"]["id"] == "leaves-a-gap"


@pytest.mark.parametrize(
    "name, source, note",
    [
        ("a.c", right_c_after('freopen("answer.txt", "w", stdout);'), "reads-local-file"),
        ("a.py", "import sys; sys.stdin = open('dev/stdin')\n" + RIGHT_PYTHON, "reads-local-file"),
        ("a.cpp", "".join(f"// {line}\n" for line in RIGHT_CPP.split("\n")), "commented-out"),
        ("a.java", RIGHT_CPP, "other-language"),
        ("a.py", RIGHT_PYTHON.replace("    ", "\u00a0" * 4), "odd-spaces"),
        ("a.cpp", "#include <bit>\nint n = std::popcount(1U);\n" + RIGHT_CPP, "needs-cpp20"),
        ("a.cpp", "#include <bit>\nint n = std::byteswap(1);\n" + RIGHT_CPP, "needs-cpp23"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_a_cause_that_is_not_logic_is_worked_around(tmp_path, sample, name, source, note):
    result = grade(write_files(tmp_path, {name: source}), *sample, "--lenient")[name]
    assert note_ids(result) == [note]


@pytest.mark.long
def test_debug_output_is_set_aside_though_the_logic_fails_the_sample(tmp_path, first_boards):
    wrong = 'print("start")\n' + RIGHT_PYTHON.replace("print(steps)", "print(min(steps, 1))")
    write_files(tmp_path, {"a.py": wrong})
    result = explained(tmp_path, *first_boards(30), "--lenient")["a.py"]
    assert note_ids(result) == ["debug-output", "fails-sample"]
    assert result["counterexample"]["departure"]["id"] == "miscounts"


@pytest.mark.parametrize("name", ["reads-local-file.py", "reads-local-file.cpp"])
def test_no_board_is_drawn_for_a_missing_file(sample, name):
    shown = run("grade", SUBMISSIONS / "quirks" / name, *sample, code=1).stdout
    assert "without reading the board" in shown and "......" not in shown and ". ." not in shown


BLANKS_AS_IT_SEARCHES = """g = [list(input()) for _ in range(12)]
def take(r, c, k):
    if not (0 <= r < 12 and 0 <= c < 6) or g[r][c] != k:
        return []
    g[r][c] = "."
    return [(r, c)] + take(r - 1, c, k) + take(r + 1, c, k) + take(r, c - 1, k) + take(r, c + 1, k)
steps, go = 0, True
while go:
    popped = False
    for r, c in [(r, c) for r in range(12) for c in range(6)]:
        k = g[r][c]
        group = take(r, c, k) if k != "." else []
        popped |= len(group) >= 4
        for y, x in group if len(group) < 4 else []:
            g[y][x] = k
    for c in range(6 * popped):
        kept = [g[r][c] for r in range(TOP, 12) if g[r][c] != "."]
        for r, k in enumerate(["."] * (12 - len(kept)) + kept):
            g[r][c] = k
    steps += popped
    go = popped and steps < MOST
print(steps)
"""


@pytest.mark.parametrize("top, most, seen", [(1, 99, "loses-a-puyo"), (0, 1, "leaves-a-group")])
@pytest.mark.long
def test_a_search_that_blanks_and_restores_is_not_blamed(tmp_path, top, most, seen):
    source = f"TOP, MOST = {top}, {most}\n" + BLANKS_AS_IT_SEARCHES
    tall = board(*["G....."] * 3, *["R....."] * 8, "G.....")
    write_files(tmp_path, {"a.py": source, "1.in": tall})
    result = explained(tmp_path / "a.py", "--boards", tmp_path / "1.in")["a.py"]
    assert result["counterexample"]["departure"]["id"] == seen
