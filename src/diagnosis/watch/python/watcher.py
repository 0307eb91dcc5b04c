"""Runs the source that PUYOCHECK_SOURCE names, and follows its variables from line to line.

diagnosis/watch/watcher.h has the protocol. An address is a path from a variable, so a row that is
replaced is still followed. A local variable is that of the function's latest call.
"""

from __future__ import annotations

import atexit
import os
import sys
import threading
import traceback
from collections import deque
from functools import lru_cache
from types import FrameType, ModuleType
from typing import Any, NoReturn
from zlib import crc32

SOURCE = os.environ["PUYOCHECK_SOURCE"]
FOLDER = os.path.dirname(SOURCE) + "/"
SEQUENCES = (list, tuple, deque, str, bytes, bytearray)
MOST_WRITES, VISITS_KEPT = 20_000, 40  # as the protocol says
MOST_ITEMS, MOST_LEVELS = 256, 4  # an address has a byte for each of four indices
# These end the walk through a large or cyclic value, and keep the log short.
MOST_ADDRESSES, LONGEST_SHAPE, MOST_CALLERS = 50_000, 80, 40
# Traced frames are large, so endless recursion is stopped here, before it fills the memory.
DEEPEST, LAST_VISITS = 20_000, 2_000
ROOT_SHIFT, SHAPE_SHIFT = 47, 32


def number_of(name: str, bits: int) -> int:
    return crc32(name.encode("utf-8", "replace")) % (1 << bits)


def is_own(file: str) -> bool:
    return file.startswith(FOLDER) and not file.startswith(FOLDER + "puyocheck/")


def fields_of(value: object) -> dict[str, Any]:
    kind = value if isinstance(value, type) else type(value)
    if not is_own(getattr(sys.modules.get(kind.__module__), "__file__", None) or ""):
        return {}
    names = [*getattr(value, "__dict__", ()), *getattr(kind, "__slots__", ())]
    return {name: getattr(value, name, None) for name in names if not name.startswith("__")}


def flatten(value: Any, shape: str, indices: tuple[int, ...], into: dict[int, int]) -> None:
    if len(indices) > MOST_LEVELS or len(shape) > LONGEST_SHAPE or len(into) > MOST_ADDRESSES:
        return
    if isinstance(value, int):
        address = int.from_bytes(bytes(indices), "big") | number_of(shape, 15) << SHAPE_SHIFT
        into[address] = value % (1 << 30) + 1
    elif isinstance(value, SEQUENCES):
        items = map(ord, value) if isinstance(value, str) else value
        for index, item in zip(range(MOST_ITEMS), items):
            flatten(item, shape + "[]", (*indices, index), into)
    elif isinstance(value, dict):
        for key, item in value.items():
            parts = key if isinstance(key, tuple) else (key,)
            if all(isinstance(part, int) and 0 <= part < MOST_ITEMS for part in parts):
                flatten(item, shape + "{}", (*indices, *parts), into)
    else:
        for name, item in fields_of(value).items():
            flatten(item, f"{shape}.{name}", indices, into)


def frozen(value: Any, depth: int = 0) -> Any:
    """A copy that equals the value until that changes. With an object in it, it never does."""
    if value is None or isinstance(value, (int, str, bytes)):
        return value
    if depth < MOST_LEVELS and type(value) in SEQUENCES:
        return type(value)(frozen(item, depth + 1) for item in value)
    if depth < MOST_LEVELS and isinstance(value, dict):
        return {key: frozen(item, depth + 1) for key, item in value.items()}
    return object()


class Root:
    """A variable under which addresses are followed."""

    def __init__(self, scope: str, name: str, addresses: list[int]) -> None:
        self.scope, self.name = scope, name
        self.values = dict.fromkeys(addresses, 0)
        self.copy: Any = None

    def changes(self, value: object) -> list[str]:
        self.copy = frozen(value)
        now: dict[int, int] = {}
        flatten(value, "", (), now)
        changed = []
        for address, old in self.values.items():
            new = now.get(address % (1 << ROOT_SHIFT), 0)
            if new != old:
                self.values[address] = new
                changed.append(f"P {address} {new}")
        return changed


def scope_of(frame: FrameType) -> str:
    code = frame.f_code
    module = "" if code.co_filename == SOURCE else code.co_filename[len(FOLDER) :]
    return f"{module}{code.co_name}:{code.co_firstlineno}"


def root_number(scope: str, name: str) -> int:
    return number_of(f"{scope} {name}", 16)


@lru_cache(maxsize=None)
def file_number(file: str) -> int:
    return crc32(os.fsencode(os.path.normpath(file))) % (1 << 31) << 32


def site_of(frame: FrameType, line: int | None = None) -> int:
    return file_number(frame.f_code.co_filename) | (line or frame.f_lineno or 0) << 8


def record(letter: str, numbers: list[int]) -> str:
    return " ".join([letter, *map(str, numbers)])


class Watcher:
    def __init__(self) -> None:
        with open("puyocheck-plan") as plan:
            self.budget, *self.addresses = map(int, plan.read().split())
        self.file = open("puyocheck-log", "w")
        self.log: list[str] = []
        self.frames: dict[str, FrameType] = {}
        self.roots: list[Root] = []
        self.visits: dict[int, list[int]] = {}
        self.late_depths: dict[int, int] = {}
        self.writes = self.spent = self.depth = self.site = 0
        self.caller: FrameType | None = None

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if not is_own(frame.f_code.co_filename):
            return None
        self.look()
        scope, code = scope_of(frame), frame.f_code
        if scope not in self.frames:
            names = code.co_names if frame.f_locals is frame.f_globals else code.co_varnames
            for name in {*names, *code.co_cellvars}:
                self.follow(scope, name)
        self.frames[scope] = frame
        self.depth += 1
        if self.depth == DEEPEST:
            self.budget = min(self.budget, self.spent + LAST_VISITS)
        return self.on_event

    def follow(self, scope: str, name: str) -> None:
        number = root_number(scope, name)
        addresses = [address for address in self.addresses if address >> ROOT_SHIFT == number]
        if addresses:
            self.roots.append(Root(scope, name, addresses))

    def on_event(self, frame: FrameType, event: str, argument: object) -> Any:
        if self.roots:
            self.look()
        if event == "line":
            self.site, self.caller = site_of(frame), frame.f_back
            visits = self.visits.get(self.site) or self.visits.setdefault(self.site, [0])
            visits[0] += 1
            if visits[0] <= VISITS_KEPT:
                visits.append(self.writes)
            self.spent += 1
            if 2 * self.spent > self.budget:
                self.go_on_late()
        elif event == "return":
            self.depth -= 1
            back = frame.f_back
            if back and is_own(back.f_code.co_filename):
                self.site, self.caller = site_of(back), back.f_back
        return self.on_event

    def go_on_late(self) -> None:
        self.late_depths[self.site] = min(self.depth, self.late_depths.get(self.site, self.depth))
        if self.spent > self.budget:
            self.stop()

    def stop(self) -> NoReturn:
        outermost = min(self.late_depths.values())
        self.log.append(
            record("L", [at for at in self.late_depths if self.late_depths[at] == outermost])
        )
        self.log.append(record("D", [self.depth]))
        self.finish()
        os._exit(0)

    def look(self) -> None:
        """Any change is the doing of the line that ran last."""
        changed: list[str] = []
        for root in self.roots:
            frame = self.frames.get(root.scope)
            value = frame.f_locals.get(root.name) if frame else None
            if value is not None and root.copy != value and self.writes < MOST_WRITES:
                changed += root.changes(value)
        if not changed:
            return
        stack, caller = [self.site], self.caller
        while caller and len(stack) < MOST_CALLERS:
            if is_own(caller.f_code.co_filename):
                stack.append(site_of(caller))
            caller = caller.f_back
        self.log += [record("W", stack), *changed]
        self.writes += 1

    def log_every_address(self) -> None:
        self.log.append("W")
        for scope, frame in self.frames.items():
            for name, value in list(frame.f_locals.items()):
                found: dict[int, int] = {}
                if not name.startswith("__"):
                    flatten(value, "", (), found)
                root = root_number(scope, name) << ROOT_SHIFT
                self.log += [f"P {root | address} {seen}" for address, seen in found.items()]

    def finish(self) -> None:
        sys.settrace(None)
        if not self.addresses:
            self.log_every_address()
        for site, visits in self.visits.items():
            self.log.append(record("V", [site, *visits]))
        self.file.write("\n".join(self.log) + "\n")
        self.file.close()


def watch() -> None:
    with open(SOURCE, "rb") as source:
        code = compile(source.read(), SOURCE, "exec", dont_inherit=True)
    watcher = Watcher()
    main = ModuleType("__main__")
    main.__file__ = sys.argv[0] = SOURCE
    sys.path[0] = os.path.dirname(SOURCE)
    sys.modules["puyocheck_watcher"], sys.modules["__main__"] = sys.modules["__main__"], main
    atexit.register(watcher.finish)
    threading.settrace(watcher.on_call)
    sys.settrace(watcher.on_call)
    try:
        exec(code, main.__dict__)
    except BaseException as error:
        stack = traceback.walk_tb(error.__traceback__)
        sites = [site_of(frame, line) for frame, line in stack if is_own(frame.f_code.co_filename)]
        watcher.log.append(record("X", sites[::-1][:MOST_CALLERS]))
        raise


if __name__ == "__main__":
    watch()
