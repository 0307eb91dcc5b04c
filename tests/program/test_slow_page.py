import json

import pytest
from browser import emulate, open_browser
from program import NASTY_TEXT, SAMPLE, run
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys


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


def test_users_text_stays_text(page, nasty_class):
    page.get((nasty_class / "report.html").as_uri())
    for opener in find(page, ".opener"):
        opener.click()
    assert len(find(page, "script")) == 2 and "<script>alert(1)" in texts(page, ".opener")[0]
    assert sum(NASTY_TEXT in text for text in texts(page, "pre")) == 3


def test_a_student_steps_through_their_board_by_keyboard(page, nasty_class):
    page.get((nasty_class / "report.html").as_uri())
    find(page, ".opener")[3].send_keys(Keys.ENTER)
    assert texts(page, "figcaption") == ["By the rules", "With the fault closes-one-gap"]
    page.switch_to.active_element.send_keys(Keys.TAB)
    page.switch_to.active_element.send_keys(Keys.ARROW_RIGHT)
    assert len(find(page, ".pops")) >= 8 and find(page, ".differs") == []
    page.switch_to.active_element.send_keys(Keys.END)
    assert texts(page, ".caption") == ["The answer is 2.", "It says 1."] and find(page, ".differs")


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
    assert texts(page, "tbody:not([hidden]) .opener")[:2] == ["999.c", "995.c"]


def test_explain_shows_the_same_player(page, tmp_path):
    run("explain", "--html", tmp_path / "e.html", stdin=SAMPLE)
    page.get((tmp_path / "e.html").as_uri())
    assert "".join(texts(page, ".puyo")) == "".join(SAMPLE.replace(".", "").split())
    find(page, "[type=range]")[0].send_keys(Keys.END)
    assert texts(page, ".caption") == ["The answer is 3."] and find(page, ".puyo") == []
