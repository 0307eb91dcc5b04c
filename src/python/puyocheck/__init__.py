"""The rules of Baekjoon problem 11559, Puyo Puyo, and boards to test them on.

A board is text of 12 rows of 6 letters from .RGBPY, the top row first, with any white space or
none between the rows. Or it is a uint8 array of those letters, shaped (12, 6) or (72,).
"""

import operator
import typing

import numpy as np
from numpy.typing import NDArray

from . import _engine

__all__ = ["PROFILES", "Board", "Step", "answer", "answers", "generate", "steps", "to_text"]
__version__: str = _engine.VERSION

Board = str | bytes | NDArray[np.uint8]

PROFILES: tuple[str, ...] = tuple(_engine.profiles())

_SHAPES = ((12, 6), (72,))


class Step(typing.NamedTuple):
    """The board after a step's pop, with holes where the groups were, and after its fall."""

    popped: str
    fallen: str


def answer(board: Board) -> int:
    """The number of steps, 0 to 18, by the reference solver."""
    return _engine.answer(_bytes_of(board))


def answers(boards: NDArray[typing.Any] | typing.Iterable[Board]) -> NDArray[np.int32]:
    """Each board's answer, by the fastest kernel that the processor runs.

    Takes any iterable of boards, or a uint8 array shaped (n, 12, 6) or (n, 72), which is fastest.
    A bad board raises ValueError with its index and the cause.
    """
    if isinstance(boards, (str, bytes)):
        raise TypeError("answers() takes many boards; for one, use answer()")
    if isinstance(boards, np.ndarray) and boards.dtype.kind not in "OSTU":
        if boards.dtype != np.uint8 or boards.shape[1:] not in _SHAPES:
            raise ValueError(
                "an array of boards must be uint8 and shaped (n, 12, 6) or (n, 72), "
                f"not {boards.dtype} and {boards.shape}"
            )
        return np.asarray(_engine.answers_of_cells(np.asarray(boards).ravel().data))
    texts: list[bytes] = []
    for board in boards:
        try:
            texts.append(_bytes_of(board))
        except ValueError as error:
            raise ValueError(f"board {len(texts)}: {error}") from None
    return np.asarray(_engine.answers_of_texts(texts))


def steps(board: Board) -> list[Step]:
    """What happens to the board, by the reference solver. There are as many steps as its answer."""
    return [Step(*texts) for texts in _engine.steps(_bytes_of(board))]


def to_text(board: Board) -> str:
    """Twelve lines, each ending in a line feed: the problem's input."""
    return _engine.to_text(_bytes_of(board))


def generate(
    count: int = 1,
    profile: str | None = None,
    seed: int = 1,
    *,
    colours: int | str | None = None,
    height: int | None = None,
    chains: int | None = None,
    leftovers: bool | None = None,
) -> NDArray[np.uint8]:
    """The boards that `puyocheck gen` gives with the same options, shaped (count, 12, 6).

    profile: one of PROFILES; by default "random", or "chains" with `chains` or `leftovers`.
    colours: only the first so many of RGBPY, or these letters.
    height: column heights uniform in 0 to this, for "random".
    chains: exactly so many steps; no two boards are alike.
    leftovers: whether a chain leaves puyos; by default either.
    """
    if profile is not None and profile not in PROFILES:
        raise ValueError(f"unknown profile {profile!r}; choose from {', '.join(PROFILES)}")
    if leftovers not in (None, True, False):
        raise ValueError(f"leftovers must be True, False or None, not {leftovers!r}")
    if colours is not None and not isinstance(colours, str):
        colours = "RGBPY"[: _in_range("colours", colours, 1, 5)]
    boards = np.empty((_in_range("count", count, 0, 10**12), 12, 6), np.uint8)
    found = _engine.generate(
        boards.ravel().data,
        profile,
        _in_range("seed", seed, 0, 2**64 - 1),
        None if colours is None else _bytes_of(colours),
        None if height is None else _in_range("height", height, 0, 12),
        None if chains is None else _in_range("chains", chains, 0, 18),
        leftovers,
    )
    if found < count:
        raise ValueError(f"too few different boards of this kind could be found: {found:,}")
    return boards


def _in_range(name: str, number: int, least: int, most: int) -> int:
    number = operator.index(number)
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most:,}, not {number}")
    return number


def _bytes_of(board: object) -> bytes:
    if isinstance(board, str):
        return board.encode(errors="surrogatepass")
    if isinstance(board, bytes):
        return board
    if not isinstance(board, np.ndarray):
        raise ValueError(f"a board is text or an array, not {type(board).__name__}")
    if board.dtype != np.uint8 or board.shape not in _SHAPES:
        raise ValueError(
            "a board's array must be uint8 and shaped (12, 6) or (72,), "
            f"not {board.dtype} and {board.shape}"
        )
    cells = np.asarray(board).tobytes()
    return b"\n".join(cells[start : start + 6] for start in range(0, 72, 6))
