import hashlib

import pytest
from program import SAMPLE, Terminal, board, run


def boards_of(text):
    return [text[at : at + 84] for at in range(0, len(text), 84)]


def essence(text):
    """The same for mirror images and recolourings."""

    def renamed(cells):
        colours = "".join(dict.fromkeys(cells.replace(".", "")))
        return cells.translate(str.maketrans(colours, "12345"[: len(colours)]))

    rows = text.split()
    return min(renamed("".join(rows)), renamed("".join(row[::-1] for row in rows)))


@pytest.mark.parametrize("steps", range(19))
def test_chains_are_exact_and_distinct(steps, boards_per_chain):
    text = run("gen", "--chains", steps, "--count", boards_per_chain).stdout
    assert run("solve", "--solver", "bfs", stdin=text).stdout == f"{steps}\n" * boards_per_chain
    assert len(set(map(essence, boards_of(text)))) == boards_per_chain


# The tests run under both clang and g++, which must agree on this.
@pytest.mark.parametrize("jobs", [1, 5])
def test_a_seed_gives_the_same_boards_everywhere(jobs):
    text = run("gen", "--profile", "mixed", "--count", 600, "--seed", 9, "--jobs", jobs).stdout
    text += run("gen", "--profile", "floating", "--count", 50, "--jobs", jobs).stdout
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "82a367ffe8ff84c8"


def test_colours_are_the_first_or_the_named_ones():
    for colours, letters in (("3", "RGB"), ("YG", "GY")):
        for kind in ("--count=50", "--every=3"):
            assert set(run("gen", kind, "--colours", colours).stdout) == set(letters + ".\n")


def test_it_ends_when_no_different_board_is_left():
    done = run("gen", "--chains", 0, "--colours", 1, "--count", 5000, code=2)
    assert f"only {len(boards_of(done.stdout)):,} different boards" in done.stderr


def test_answers_are_read_back():
    text = run("gen", "--count", 30, "--answers").stdout
    assert "30 stated answers are right" in run("check", stdin=text).stdout


@pytest.mark.parametrize(
    "options, cause",
    [
        ("--chains 19", "from 0 to 18, not '19'"),
        ("--chains 18 --leftovers yes", "no puyo can be left over"),
        ("--chains 0 --leftovers no --count 2", "--count must be 1"),
        ("--chains 2 --colours 1", "--chains can be at most 1\n"),
        ("--chains 7 --colours 2", "at most 6; longer chains exist"),
        ("--chains 3 --height 4", "--height does not go with the profile 'chains'"),
        ("--leftovers some", "choose from yes, no"),
        ("--profile gaps --colours R", "needs at least 2 colours"),
        ("--colours 6", "from 1 to 5, not '6'"),
        ("--colours RR", "each once; not 'RR'"),
        ("--colours RX", "letters RGBPY"),
        ("--profile x", "unknown profile 'x'"),
        ("5", "takes only options"),
    ],
)
def test_impossible_orders_are_refused(options, cause):
    done = run("gen", *options.split(), code=2)
    assert done.stdout == "" and cause in done.stderr


def test_explain_is_readable_without_colour():
    shown = run("explain", "--board", 2, stdin=board() + SAMPLE).stdout
    assert shown.startswith("stdin:13: board 2: the answer is 3")
    assert "  12  R*R*Y G G .    . Y*Y*G G .    . . G*G*G*.    . . . . . .\n" in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize("no_colour, coloured", [("", True), ("1", False)])
def test_explain_uses_colour_on_a_terminal(no_colour, coloured):
    with Terminal("explain", env={"NO_COLOR": no_colour}) as terminal:
        terminal.type(SAMPLE)
        terminal.wait_for("nothing falls")
        assert (b"\x1b[1;31" in terminal.shown) == coloured


def test_explain_refuses_a_board_past_the_end():
    assert "there is no board 2" in run("explain", "--board", 2, stdin=SAMPLE, code=2).stderr


def test_every_small_board_comes_once_and_the_fewest_first():
    boards = boards_of(run("gen", "--every", 4, "--colours", 3).stdout)
    puyos = [72 - text.count(".") for text in boards]
    assert puyos == sorted(puyos) and len(set(boards)) == len(boards)
    assert [puyos.count(number) for number in range(5)] == [1, 6, 21 * 2, 56 * 5, 126 * 14]
    assert "does not go with --every" in run("gen", "--every", 4, "--count", 2, code=2).stderr
