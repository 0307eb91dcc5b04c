import json

import pytest
from browser import emulate, open_browser
from program import NASTY_TEXT, ROOT, SAMPLE, SUBMISSIONS, board, run, write_files
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

GAP_SOURCE = (SUBMISSIONS / "wrong/closes-one-gap.c").read_text().splitlines()


@pytest.fixture(scope="module")
def chromium():
    with open_browser() as browser:
        yield browser


@pytest.fixture
def page(chromium):
    emulate(chromium, 1200, 900)
    yield chromium
    assert chromium.get_log("browser") == []


def find(page, selector):
    return page.find_elements(By.CSS_SELECTOR, selector)


def texts(page, selector):
    return [element.text for element in find(page, selector)]


def press(page, *keys):
    ActionChains(page).send_keys(*keys).perform()


def is_in_view(page, element):
    """Whether its middle is on the screen, and neither covered nor scrolled out of its pane."""
    script = """const box = arguments[0].getBoundingClientRect();
        const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        return arguments[0].contains(top);"""
    return page.execute_script(script, element)


def shown_rows(page):
    return texts(page, "tbody:not([hidden]) .opener")


def stored(command):
    return json.loads((ROOT / f"tests/stored/format-1-{command}.json").read_text())


@pytest.fixture
def gap(nasty_class):
    """The result of closes-one-gap.c, which was watched."""
    return json.loads((nasty_class / "report.json").read_text())["submissions"][3]


@pytest.fixture
def show(page, tmp_path):
    """Opens the page of a saved report with these submissions."""

    def open_page(*submissions, baseline=None, code=1):
        report = {**stored("grade"), "submissions": submissions, "baseline": baseline}
        (tmp_path / "r.json").write_text(json.dumps(report))
        run("report", "r.json", "--html", "r.html", cwd=tmp_path, code=code)
        page.get((tmp_path / "r.html").as_uri())

    return open_page


def row(path, verdict="CE", **fields):
    counts = {"passed": 0, "tried": 0, "total": 0}
    return {"path": path, "source": "", "language": "c", "verdict": verdict, **counts, **fields}


def noted(path, topic, verdict="CE"):
    return row(path, verdict, notes=[{"id": topic, "text": "a note"}])


def test_users_text_stays_text(page, nasty_class):
    page.get((nasty_class / "report.html").as_uri())
    for opener in find(page, ".opener"):
        opener.click()
    assert len(find(page, "script")) == 2 and "<script>alert(1)" in texts(page, ".opener")[0]
    assert sum(NASTY_TEXT in text for text in texts(page, "pre")) == 3


def test_a_source_and_its_repair_stay_text(page, show, gap):
    gap["source_text"] = f"{NASTY_TEXT}\x1b\r\n" * 60
    patch = f"--- a\n+++ b\n@@ -23,2 +23,2 @@\n same\n-old\n+{NASTY_TEXT}\n"
    show({**gap, "repair": {"places": [], "patch": patch, "boards": 50000}})
    assert texts(page, ".suspect")[0] == NASTY_TEXT + "\\x1b" and len(find(page, "script")) == 2
    assert texts(page, ".repair h3") == ["With this change it passes 50,000 boards"]
    assert texts(page, "del") == ["old"] and texts(page, "ins") == [NASTY_TEXT]
    assert find(page, "ins")[0].get_attribute("data-line") == "+"
    assert texts(page, ".repair div.line") == ["same"]


def test_a_watched_program_plays_line_by_line(page, show, gap):
    found = gap["counterexample"]
    show(gap)
    assert texts(page, "figcaption") == ["By the rules", "Its own board"]
    assert texts(page, ".wrong-step") == [found["departure"]["text"]]
    (place,) = found["places"]
    assert texts(page, ".suspect") == GAP_SOURCE[place["line"] - 1 : place["last_line"]]
    page.execute_script("document.querySelector('.stage').scrollIntoView()")
    page.execute_script("document.querySelector('.listing').style.height = '100px'")
    press(page, Keys.ARROW_RIGHT)
    assert len(found["moments"]) > 4
    for moment in found["moments"]:
        assert find(page, ".differs") == []
        press(page, Keys.ARROW_RIGHT)
        assert texts(page, ".caption")[1] == f"Step 1: line {moment['line']} changes the board"
        drawn = find(page, ".board")[1].get_attribute("aria-label").replace(" / ", "")
        assert drawn == moment["cells"][-len(drawn) :]
        (current,) = find(page, "[aria-current]")
        assert current.text == GAP_SOURCE[moment["line"] - 1] and is_in_view(page, current)
    assert texts(page, ".caption")[0] == "Step 1: fallen" and find(page, ".differs")


def test_one_button_leads_to_the_wrong_step_and_its_marks(page, show, gap):
    found = gap["counterexample"]
    found["departure"]["marked_cells"] = [5, 71]
    show(gap)
    assert find(page, ".mark") == []
    find(page, ".primary")[0].click()
    boards = ["".join(found[key]) for key in ("expected_board", "actual_board")]
    assert len(find(page, ".differs")) == sum(a != b for a, b in zip(*boards)) > 0
    assert texts(page, ".mark") == ["?", "?"]
    press(page, Keys.END)
    assert texts(page, ".caption") == ["The answer is 2.", "Not followed further. It says 1."]


def test_playing_pauses_at_the_wrong_step(page, show, gap):
    show(gap)
    find(page, ".primary")[0].click()
    press(page, Keys.ARROW_LEFT, Keys.ARROW_LEFT)
    play = find(page, ".controls button")[1]
    play.click()
    WebDriverWait(page, 10).until(lambda _: play.text == "Play")
    assert find(page, ".is-wrong")


def test_an_unwatched_program_shows_its_fault_by_keyboard(page, show):
    show(*stored("grade")["submissions"])
    find(page, ".opener")[4].send_keys(Keys.ENTER)
    assert texts(page, "figcaption") == ["By the rules", "With the fault closes-one-gap"]
    press(page, Keys.ARROW_RIGHT)
    assert len(find(page, ".pops")) >= 8 and find(page, ".differs") == []
    find(page, "[type=range]")[0].send_keys(Keys.END)
    assert texts(page, ".caption") == ["The answer is 2.", "It says 1."] and find(page, ".differs")


@pytest.mark.parametrize("fault", ["falls-mid-step", "shifts-after-each-cell"])
def test_puyos_that_only_fall_are_not_ringed(page, tmp_path, fault):
    start = board("R.....", "GGGG..", "RRRR..")
    run("explain", "--solver", f"fault:{fault}", "--html", tmp_path / "e.html", stdin=start)
    page.get((tmp_path / "e.html").as_uri())
    for _ in range(3):
        press(page, Keys.ARROW_RIGHT)
        assert find(page, "figure:last-child .pops") == []
        assert "nothing falls" not in texts(page, ".caption")[1]
    assert texts(page, ".caption")[0] == "Step 1: fallen"


@pytest.mark.parametrize(
    "fields, heading",
    [
        ({"board_matters": False}, "Your program fails without reading"),
        ({"board": ["......"] * 12}, "Your program fails even on an empty"),
    ],
)
def test_a_board_that_tells_nothing_is_not_drawn(page, show, gap, fields, heading):
    show({**gap, "counterexample": {**gap["counterexample"], **fields}})
    assert texts(page, ".finding h3")[0].startswith(heading)
    assert find(page, ".board, textarea") == [] and find(page, ".suspect")


def test_a_reload_keeps_the_row_the_search_and_the_filter(page, show, gap):
    show(row("a.c"), {**gap, "path": "b.c", "student": None}, {**gap, "path": "c.py"})
    find(page, ".measure")[0].click()
    find(page, "[type=search]")[0].send_keys("b.c")
    find(page, ".opener")[1].click()
    page.refresh()
    assert shown_rows(page) == ["b.c"] and find(page, ".board")
    assert find(page, "[type=search]")[0].get_attribute("value") == "b.c"
    assert texts(page, ".chip") == ["wrong answer"]


def test_a_link_leads_to_its_row(page, show, gap):
    show(*(row(f"{n}.c") for n in range(60)), {**gap, "path": "과제 #1/a&b=%.c"})
    find(page, ".opener")[-1].click()
    link = find(page, ".row-link a")[0].get_attribute("href")
    page.get("about:blank")
    page.get(link)
    assert len(find(page, ".open")) == 1 and is_in_view(page, find(page, ".finding h3")[0])


@pytest.mark.parametrize("way, bottom", [("button", "RRRR.."), ("keyboard", "GGGG..")])
def test_the_board_is_copied(page, show, way, bottom):
    found = {"kind": "answer", "board": board(bottom).split(), "expected": 1, "output": "0"}
    show(row("a.c", "WA", counterexample=found))
    if way == "button":
        find(page, ".copy")[0].click()
        WebDriverWait(page, 10).until(lambda _: texts(page, ".input .hint") == ["Copied"])
    else:
        find(page, "[type=range]")[0].send_keys(Keys.TAB)
        page.switch_to.active_element.send_keys(Keys.CONTROL, "c")
    page.execute_script("document.body.append(document.createElement('textarea'))")
    field = find(page, "textarea")[-1]
    field.send_keys(Keys.CONTROL, "v")
    assert field.get_attribute("value") == board(bottom)


def test_arrows_in_the_search_field_leave_the_player_alone(page, show, gap):
    show(gap, row("b.c"))
    find(page, ".opener")[0].click()
    find(page, "[type=search]")[0].send_keys(Keys.ARROW_RIGHT)
    assert texts(page, ".caption") == ["The start"] * 2


def test_a_phone_shows_the_pass_count_and_what_a_chart_filters(page, show, gap):
    emulate(page, 360, 480)
    show(gap, noted("b.c", "missing-include"), noted("c.c", "needs-cpp14"))
    find(page, ".measure")[1].click()
    count = find(page, "td.number")[0]
    assert count.text == f"{gap['passed']} / {gap['tried']}" and is_in_view(page, count)
    assert texts(page, "[role=status]") == ["1 of 3 shown"]
    find(page, ".chip")[0].click()
    assert len(shown_rows(page)) == 3


def test_the_chart_counts_every_student_once_and_ids_are_searched(page, show, gap):
    def of(number, file, **more):
        return {**gap, "path": f"{number}/{file}", "student": "Kim", "student_id": number, **more}

    show(of("701", "a.c"), of("701", "b.c"), of("802", "a.c"), of("903", "a.c", diagnosis=None))
    counts = dict(zip(texts(page, ".cause-chart .label"), texts(page, ".cause-chart b")))
    assert counts.pop("Leaves a gap") == "3" and list(counts.values()) == ["2"]
    find(page, "input[type=search]")[0].send_keys("802")
    assert texts(page, "tbody:not([hidden]) td.id") == ["802"]


def test_a_students_page_gives_the_rule_a_failing_board_and_the_teachers_word(page, gap, tmp_path):
    failure = {**gap["counterexample"], "board": SAMPLE.split(), "expected": 3, "output": "2"}
    counts = {"tried": 4, "total": 4, "paired": True}
    groups = [
        {"name": "one step", "passed": 4, "share": 1, **counts},
        {"name": "nothing pops", "passed": 4, "share": 0.75, **counts},
        {"name": "gravity", "passed": 3, "share": 0.5, "failure": failure, **counts},
    ]
    report = {**stored("grade"), "submissions": [{**gap, "groups": groups, "score": 75}]}
    write_files(tmp_path, {"r.json": json.dumps(report), "o.csv": "id,score,comment\n1,80,<b>ok"})
    done = run("report", "r.json", "--feedback=pages", "--overrides=o.csv", cwd=tmp_path, code=1)
    assert "75 of 100 (one step 100%, nothing pops 75%, gravity 50%)" in done.stdout
    page.get(next((tmp_path / "pages").iterdir()).as_uri())
    assert texts(page, "header p")[1:] == [
        "Score: 80 of 100, set by your teacher. The boards alone gave 75.",
        "Your teacher writes: <b>ok",
    ]
    (rule,) = texts(page, ".rule")
    assert rule.count(".") == 3 and "paired with another board" in rule
    assert texts(page, ".failing > p") == ["Gravity", "The answer is 3, but it says 2."]
    assert find(page, ".failing textarea")[0].get_attribute("value") == SAMPLE
    assert find(page, "table") == []
    assert find(page, ".place")[0].rect["y"] < find(page, ".groups")[0].rect["y"]
    emulate(page, 320, 640)
    assert page.execute_script("return document.documentElement.scrollWidth") == 320
    page.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    page.execute_script("dispatchEvent(new Event('beforeprint'))")
    assert find(page, ".differs") and not find(page, ".controls")[0].is_displayed()
    listing = find(page, ".listing")[0]
    assert listing.get_property("scrollHeight") == listing.get_property("clientHeight")


def test_commonest_faults_are_mistakes_in_words_and_none_is_lost(page, show, gap):
    topics = "missing-include needs-cpp14 needs-cpp20 windows-only too-large empty-file from-later"
    skipped = [noted(f"{n}.kt", "no-toolchain", "SKIPPED") for n in range(3)]
    mistaken = [noted(f"{topic}.c", topic) for topic in topics.split()]
    show(gap, *mistaken, *skipped, row("unknown.c"), code=3)
    assert texts(page, ".cause-chart summary") == ["4 more"]
    find(page, ".cause-chart summary")[0].click()
    labels = texts(page, ".cause-chart .label")
    assert labels[0].startswith("Like a known fault: it closes only") and len(labels) == 9
    assert "Lacks an #include" in labels and labels[-1] == "From later"
    assert texts(page, ".cause-chart .hint") == ["1 failure has none of these."]


def test_search_matches_what_the_rows_show(page, show):
    show(row("a.py", compiler_output="SyntaxError: invalid syntax"), noted("b.c", "too-large"))
    search = find(page, "[type=search]")[0]
    for words, rows in {"syntaxerror": ["a.py"], "large file": ["b.c"], "too-large": []}.items():
        search.clear()
        search.send_keys(words)
        assert shown_rows(page) == rows


def test_a_students_files_are_told_apart(page, show):
    show(*(row(f"class/A/{name}", student="A") for name in ("1/a.c", "2/a.c", "b.c")))
    assert shown_rows(page) == ["A\n1/a.c", "A\n2/a.c", "A\nb.c"]


def test_it_tells_of_a_batch(page, show):
    show(stored("fuzz")["submissions"][0])
    assert " of a batch of " in texts(page, ".finding h3")[0]
    assert find(page, ".finding:first-of-type .copy") == []


def test_a_variant_plays_up_to_its_wrong_step(page, show):
    show(stored("fuzz")["submissions"][1])
    find(page, ".primary")[0].click()
    assert texts(page, ".caption")[0] == "Step 1: nothing falls" and find(page, ".differs")


def test_it_tells_of_a_changed_verdict(page, show, gap):
    lists = {key: [] for key in ("regressed", "fixed", "still_failing", "new", "gone")}
    show(row("new.c"), {**gap, "change": "still-failing", "was": "TLE"}, baseline=lists)
    assert texts(page, "td.change")[1] == "still failing\nwas TLE"
    assert "Since the baseline: 1 still failing" in texts(page, "header")[0]


def test_too_much_memory_reads_as_a_failure(page, show, gap):
    found = {"kind": "memory-limit", "board": gap["counterexample"]["board"], "expected": 2}
    show(row("a.c", "MLE", counterexample=found))
    assert texts(page, ".finding h3")[0].endswith("but it uses too much memory.")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_fits_a_phone(page, nasty_class, scheme):
    emulate(page, 360, 740, scheme)
    page.get((nasty_class / "report.html").as_uri())
    for opener in find(page, ".opener"):
        opener.send_keys(Keys.ENTER)
    assert page.execute_script("return document.documentElement.scrollWidth") == 360


def test_a_thousand_rows_sort_and_filter(page, nasty_class, tmp_path):
    report = json.loads((nasty_class / "report.json").read_text())
    kinds = report["submissions"]
    report["submissions"] = [
        {**kinds[n % 4], "path": f"{n}.c", "student": None} for n in range(1000)
    ]
    (tmp_path / "r.json").write_text(json.dumps(report))
    run("report", "r.json", "--html", "r.html", cwd=tmp_path, code=1)
    page.get((tmp_path / "r.html").as_uri())
    for _ in range(2):
        find(page, "th button")[0].click()
    assert texts(page, "tbody:first-of-type .opener") == ["999.c"]
    find(page, ".measure")[0].click()
    assert texts(page, "[role=status]") == ["500 of 1,000 shown"]
    find(page, "[type=search]")[0].send_keys("99 closes")
    assert shown_rows(page)[:2] == ["999.c", "995.c"]


def test_explain_shows_the_same_player(page, tmp_path):
    run("explain", "--html", tmp_path / "e.html", stdin=SAMPLE)
    page.get((tmp_path / "e.html").as_uri())
    assert "".join(texts(page, ".puyo")) == "".join(SAMPLE.replace(".", "").split())
    find(page, "[type=range]")[0].send_keys(Keys.END)
    assert texts(page, ".caption") == ["The answer is 3."] and find(page, ".puyo") == []
