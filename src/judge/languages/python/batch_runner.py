"""Usage: batch_runner.py SOURCE. Runs a Python submission on many boards in one process.

Each board gets new globals and streams. judge/languages/batch_protocol.h has the protocol; a
setting is a whole source to run in place of the file's.
"""

import builtins
import functools
import os
import signal
import struct
import sys
import time
from types import CodeType, ModuleType

from fork_server import DONE, READY, REPORTS, read_request

BOARD_BYTES = 84
HANG = -1
INPUT, OUTPUT = os.dup(0), os.dup(1)
RECURSION_LIMIT = sys.getrecursionlimit()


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


@functools.lru_cache(maxsize=4)
def compiled(source: bytes) -> CodeType:
    code: CodeType = compile(source, sys.argv[0], "exec", dont_inherit=True)
    return code


def run(source: bytes, board: bytes, patience: float, alarm: Alarm) -> int:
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
            code = compiled(source)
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
    for stream in (sys.stdout, output):
        if not stream.closed:
            stream.flush()
    return HANG if alarm.has_rung else status & 0xFF


def serve(path: str) -> None:
    with open(path, "rb") as file:
        own_source = file.read()
    sys.argv = [path]
    sys.modules["puyocheck_batch"] = sys.modules["__main__"]
    alarm = Alarm()
    read_request()  # a filter for forks, which we do not make
    os.write(REPORTS, struct.pack("4i", READY, 0, 0, 0))
    while True:
        head, _, rest = read_request().partition(b"\n")
        patience, count = map(int, head.split())
        source = rest[count * BOARD_BYTES :] or own_source
        for at in range(0, count * BOARD_BYTES, BOARD_BYTES):
            began = time.thread_time()
            status = run(source, rest[at : at + BOARD_BYTES], patience / 1e6, alarm)
            os.write(OUTPUT, b"\x1e%d %d\n" % (status, (time.thread_time() - began) * 1e6))
            if status != 0:
                break
        os.write(REPORTS, struct.pack("4i", DONE, 0, 0, 0))


if __name__ == "__main__":
    serve(sys.argv[1])
