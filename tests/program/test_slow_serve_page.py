"""The page of `serve`, in Chromium. PUYOCHECK_PICTURES names a folder for screenshots."""

import os
import re
import subprocess

import pytest
from browser import emulate, open_browser
from program import NASTY_TEXT, PROGRAM, right_c_after
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait
from serving import Server

ONLY_FOUR = right_c_after("").replace(">= 4", "== 4")
EASY = right_c_after("").replace(">= 4", "> 4")
WORDS = {
    "en": {"WA": "Wrong answer", "AC": "Accepted", "step": "should pop", "line": "Look at line"},
    "ko": {"WA": "틀렸습니다", "AC": "맞았습니다!!", "step": "터져야 하는데", "line": "번째 줄을 보세요"},
}


@pytest.fixture(scope="module")
def server():
    with Server(PROGRAM, "--hints=fix", "--time-limit=0.2") as running:
        yield running


@pytest.fixture(scope="module")
def chromium():
    with open_browser() as browser:
        yield browser


class Page:
    def __init__(self, browser, address):
        self.browser = browser
        browser.switch_to.new_window("tab")
        emulate(browser, 1280, 900)
        browser.get(address)

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def wait_for(self, selector, text=""):
        wait = WebDriverWait(self.browser, 90, 0.05, [StaleElementReferenceException])
        return wait.until(
            lambda _: next((one for one in self.all(selector) if text in one.text), None)
        )

    def paste(self, source, language):
        script = "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))"
        self.browser.execute_script(script, self.find(".editor textarea"), source)
        Select(self.find("#language")).select_by_value(language)

    def submit(self, source, language="c"):
        self.paste(source, language)
        self.find(".submit").click()
        return self.wait_for(".result .verdict").text

    def marked_lines(self):
        return [int(row.get_attribute("data-line")) for row in self.all(".editor .suspect")]

    def picture(self, name):
        if folder := os.environ.get("PUYOCHECK_PICTURES"):
            self.browser.save_screenshot(f"{folder}/{name}.png")


@pytest.fixture
def page_in(chromium, server):
    yield lambda locale: Page(chromium, f"{server.address}?locale={locale}")
    logged = [entry["message"] for entry in chromium.get_log("browser")]
    assert [line for line in logged if "ERR_INTERNET_DISCONNECTED" not in line] == []
    chromium.close()
    chromium.switch_to.window(chromium.window_handles[0])


@pytest.mark.parametrize("locale", WORDS)
def test_a_wrong_program_goes_through_every_hint_to_accepted(page_in, locale):
    page, words = page_in(locale), WORDS[locale]
    page.picture(f"start-{locale}")
    page.find(".problem-text summary").click()
    assert words["WA"] in page.submit(EASY)
    assert page.all(".result .board") == []
    page.find(".next-hint").send_keys(Keys.ENTER)
    page.wait_for(".result .board")
    assert page.all(".result .wrong-step") == []
    page.browser.switch_to.active_element.send_keys(Keys.ENTER)
    page.wait_for(".result .wrong-step", words["step"])
    assert page.marked_lines() == []
    page.find(".next-hint").click()
    page.wait_for(".result .where", words["line"])
    (line,) = page.marked_lines()
    assert "> 4" in EASY.splitlines()[line - 1] and page.all(".repair") == []
    page.picture(f"line-{locale}")
    page.find(".next-hint").click()
    lines = EASY.splitlines()
    lines[line - 1] = page.wait_for(".repair ins").text
    assert page.all(".next-hint") == []
    if locale == "ko":
        assert subprocess.run(["fc-list", ":lang=ko"], capture_output=True).stdout
        prose = " ".join(
            one.text for one in page.all("main :is(p, h1, h2, h3, button, figcaption)")
        )
        assert not re.search(r"[a-z]+ [a-z]+ [a-z]+", prose)
    emulate(page.browser, 375, 1500, "dark")
    page.picture(f"phone-{locale}")
    assert page.browser.execute_script("return document.documentElement.scrollWidth") <= 375
    assert words["AC"] in page.submit("\n".join(lines))
    assert page.marked_lines() == []


@pytest.mark.parametrize(
    "locale, source, verdict, shown",
    [
        ("en", f"\n#error {NASTY_TEXT}\n", "Compile error", NASTY_TEXT),
        ("ko", "int main() {\n  return x;\n}\n", "컴파일 에러", "컴파일되지 않아"),
        (
            "en",
            right_c_after('fputs("<img src=x>", stderr); return 3;'),
            "Runtime error",
            "<img src=x>",
        ),
        ("ko", right_c_after("*(volatile int*)0 = 1;"), "런타임 에러", "SIGSEGV"),
        ("ko", "int main() { for (;;); }", "시간 초과", "제한 시간 안에 끝나지 않습니다"),
    ],
    ids=["CE", "CE-ko", "RE", "RE-ko", "TLE-ko"],
)
def test_other_verdicts(page_in, locale, source, verdict, shown):
    page = page_in(locale)
    assert verdict in page.submit(source)
    if page.all(".next-hint"):
        page.find(".next-hint").click()
    else:
        assert page.marked_lines() == [2]
    page.wait_for(".result .details", shown)
    assert page.all("img") == []


def test_the_code_and_the_run_survive_a_reload_and_a_lost_connection(page_in):
    page, source = page_in("en"), "// 뿌요\nint main() { for (;;); }"
    page.paste(source, "cpp")
    page.find(".editor textarea").send_keys(Keys.CONTROL, Keys.ENTER)
    page.wait_for(".result .status", "your program")
    page.browser.refresh()
    assert page.find(".editor textarea").get_attribute("value") == source
    assert page.find("#language").get_attribute("value") == "cpp"
    page.wait_for(".result .verdict", "Too slow")
    network = {"latency": 0, "throughput": -1}
    page.browser.set_network_conditions(offline=True, **network)
    page.find(".next-hint").click()
    page.wait_for(".result .status", "cannot be reached")
    page.browser.set_network_conditions(offline=False, **network)
    page.wait_for(".result .finding", "does not finish in time")
    page.find(".editor textarea").send_keys(" ")
    page.wait_for(".result .old", "You have edited it since")
    page.find(".forget").click()
    page.browser.switch_to.alert.accept()
    page.wait_for(".result", "Submit your code")
    assert page.find(".editor textarea").get_attribute("value") == ""


def test_a_file_is_opened_and_run_on_a_drawn_board(page_in, tmp_path):
    page = page_in("en")
    (tmp_path / "a.c").write_bytes(("// 뿌요\n" + ONLY_FOUR).encode("cp949"))
    page.find("[type=file]").send_keys(str(tmp_path / "a.c"))
    editor, rows = page.find(".editor textarea"), page.find(".own textarea")
    WebDriverWait(page.browser, 30).until(
        lambda _: editor.get_attribute("value").startswith("// 뿌요")
    )
    assert page.find("#language").get_attribute("value") == "c"
    page.find(".run").click()
    page.wait_for(".own .finding", "says 3, which is right")
    assert len(page.all(".own figure")) == 2

    rows.clear()
    rows.send_keys("R.....\n..X")
    assert page.all(".own .finding") == []
    assert "Line 2 is not a row" in page.find(".own p.problem").text
    rows.send_keys(Keys.BACKSPACE, "....")
    assert "floating" in page.find(".own p.problem").text
    rows.clear()
    rows.send_keys("rrrr..")
    page.all(".drawn .cell")[1].click()
    assert rows.get_attribute("value").endswith(".R....\nRRRR..")
    page.find(".run").click()
    page.wait_for(".own .finding", "The answer is 1, but it says 0.")
    page.find(".own").location_once_scrolled_into_view
    page.picture("own-board")
