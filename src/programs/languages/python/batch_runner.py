"""Usage: batch_runner.py SOURCE. Runs a Python submission on many boards in one process.

Each board gets new globals and streams. programs/languages/batch_protocol.h has the protocol; a
setting is a whole source to run in place of the file's, or of the one that PUYOCHECK_EDITED names.
"""

import builtins
import functools
import os
import signal
import struct
import sys
import time
from importlib.machinery import SourceFileLoader
from types import CodeType, ModuleType

from fork_server import DONE, READY, REPORTS, read_request
from preloading import preload

BOARD_BYTES = 84
HANG = -1
STATE_LEFT = 125
INPUT, OUTPUT = os.dup(0), os.dup(1)
RECURSION_LIMIT = sys.getrecursionlimit()
# These change with each board, or with an import.
NOT_STATE = {"stdin", "stdout", "modules", "path_importer_cache"}


class Hang(BaseException):
    pass


class Alarm:
    """Rings again and again, since the program may catch it."""

    def __init__(self) -> None:
        self.is_set = self.has_rung = False
        signal.signal(signal.SIGPROF, self.ring)

    def ring(self, *_: object) -> None:
        if self.is_set:
            self.has_rung = True
            raise Hang

    def set(self, seconds: float) -> None:
        signal.setitimer(signal.ITIMER_PROF, seconds, 0.01)
        self.is_set, self.has_rung = True, False


def state_of(modules: "list[ModuleType]") -> object:
    """Enough to notice that a program keeps something in a module."""
    return [
        (name, id(value), len(value) if isinstance(value, (list, dict, set)) else 0)
        for module in modules
        for name, value in vars(module).items()
        if name not in NOT_STATE and not name.startswith("_cache") and type(value) is not ModuleType
    ] + [len(os.environ)]


@functools.lru_cache(maxsize=256)
def compiled(source: bytes, path: str) -> CodeType:
    code: CodeType = compile(source, path, "exec", dont_inherit=True)
    return code


class Files:
    """The program's own files. Its modules are loaded anew for each board."""

    def __init__(self, entry: str) -> None:
        self.entry = entry
        self.edited = os.environ.get("PUYOCHECK_EDITED", entry)
        self.setting = b""
        self.loaded: list[str] = []
        usual = SourceFileLoader.get_code

        def get_code(loader: SourceFileLoader, name: str) -> "CodeType | None":
            if not loader.path.startswith(os.path.dirname(entry) + "/"):
                return usual(loader, name)
            self.loaded.append(name.partition(".")[0])
            return self.code(loader.path)

        setattr(SourceFileLoader, "get_code", get_code)

    def code(self, path: str) -> CodeType:
        return compiled(path == self.edited and self.setting or stored(path), path)

    def forget(self) -> None:
        for name in list(sys.modules) if self.loaded else []:
            if name.partition(".")[0] in self.loaded:
                del sys.modules[name]
        self.loaded.clear()


@functools.lru_cache(maxsize=None)
def stored(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def run(files: Files, board: bytes, patience: float, alarm: Alarm) -> int:
    os.dup2(INPUT, 0)
    os.dup2(OUTPUT, 1)
    os.pwrite(0, board, 0)
    os.lseek(0, 0, os.SEEK_SET)
    sys.stdin = open(0, encoding="utf-8", closefd=False)
    sys.stdout = output = open(1, "w", encoding="utf-8", closefd=False)
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__dict__.update(__file__=sys.argv[0], __builtins__=builtins)
    status = 0
    try:
        try:
            code = files.code(files.entry)
            alarm.set(patience)
            exec(code, main.__dict__)
            if "threading" in sys.modules:
                for thread in sys.modules["threading"].enumerate()[1:]:
                    thread.join()
        finally:
            alarm.is_set = False
    except SystemExit as leaving:
        status = leaving.code if isinstance(leaving.code, int) else int(leaving.code is not None)
    except BaseException:
        status = 1
    sys.setrecursionlimit(RECURSION_LIMIT)
    main.__dict__.clear()  # a file of the program's own is flushed as it goes
    files.forget()
    for stream in (sys.stdout, output):
        if not stream.closed:
            stream.flush()
    return HANG if alarm.has_rung else status & 0xFF


def serve(path: str) -> None:
    sys.argv = [path]
    shared = [sys, builtins] + [sys.modules[name] for name in preload(path, stored(path))]
    files = Files(path)
    sys.modules["puyocheck_batch"] = sys.modules["__main__"]
    state = state_of(shared)
    alarm = Alarm()
    read_request()  # a filter for forks, which we do not make
    os.write(REPORTS, struct.pack("4i", READY, 0, 0, 0))
    while True:
        head, _, rest = read_request().partition(b"\n")
        patience, count = map(int, head.split())
        files.setting = rest[count * BOARD_BYTES :]
        for at in range(0, count * BOARD_BYTES, BOARD_BYTES):
            began = time.thread_time()
            status = run(files, rest[at : at + BOARD_BYTES], patience / 1e6, alarm)
            os.write(OUTPUT, b"\x1e%d %d\n" % (status, (time.thread_time() - began) * 1e6))
            if status != 0:
                break
        code = 0 if state_of(shared) == state else STATE_LEFT
        os.write(REPORTS, struct.pack("4i", DONE, code << 8, 0, 0))


if __name__ == "__main__":
    serve(sys.argv[1])
