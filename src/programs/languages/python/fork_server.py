"""Usage: fork_server.py SOURCE. Runs a Python submission in a fork for each board.

programs/sandbox/protocol.h has the protocol. This imports little, since a fork copies every page.
"""

import atexit
import ctypes
import gc
import os
import struct
import sys
from types import CodeType, ModuleType

from preloading import preload

REQUESTS, REPORTS = 3, 4
READY, DONE = 1, 2
OWN_PROCESS = struct.pack("I", 0x7E1F7E1F)
PR_SET_SECCOMP, SECCOMP_MODE_FILTER = 22, 2


def read_exactly(size: int) -> bytes:
    data = b""
    while len(data) < size:
        more = os.read(REQUESTS, size - len(data))
        if not more:
            os._exit(0)
        data += more
    return data


def read_request() -> bytes:
    return read_exactly(int.from_bytes(read_exactly(4), sys.byteorder))


def run_as_main(code: CodeType, main: ModuleType) -> int:
    """Runs the program and ends it as the interpreter would, but for tearing modules down."""
    status = 0
    try:
        exec(code, main.__dict__)
    except SystemExit as leaving:
        status = leaving.code if isinstance(leaving.code, int) else int(leaving.code is not None)
    except BaseException:
        status = 1
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    for name, value in list(main.__dict__.items()):
        if hasattr(type(value), "flush"):
            del value, main.__dict__[name]  # a file of the program's own is flushed as it goes
    for stream in (sys.stdout, sys.stderr):
        if not stream.closed:
            stream.flush()
    return status


def serve(path: str) -> None:
    with open(path, "rb") as file:
        source = file.read()
    code = compile(source, path, "exec", dont_inherit=True)
    preload(path, source)
    main = ModuleType("__main__")
    main.__file__ = path
    sys.modules["puyocheck_server"], sys.modules["__main__"] = sys.modules["__main__"], main
    sys.argv = [path]

    instructions = read_request()
    held = ctypes.create_string_buffer(instructions)
    no_processes = struct.pack("HP", len(instructions) // 8, ctypes.addressof(held))
    prctl = ctypes.CDLL(None).prctl
    if hasattr(gc, "freeze"):
        gc.freeze()  # a collection in the child would touch, and so copy, every object

    os.write(REPORTS, struct.pack("4i", READY, 0, 0, 0))
    while True:
        os.ftruncate(0, os.pwrite(0, read_request(), 0))
        os.lseek(0, 0, os.SEEK_SET)
        if os.fork() == 0:
            try:
                os.closerange(REQUESTS, REPORTS + 1)
                held.raw = instructions.replace(OWN_PROCESS, struct.pack("I", os.getpid()))
                if (
                    not instructions
                    or prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, no_processes) == 0
                ):
                    os._exit(run_as_main(code, main) & 0xFF)
            finally:
                os._exit(1)
        _, status, usage = os.wait4(-1, 0)
        microseconds = int((usage.ru_utime + usage.ru_stime) * 1e6)
        os.write(REPORTS, struct.pack("4i", DONE, status, microseconds, usage.ru_maxrss))


if __name__ == "__main__":
    serve(sys.argv[1])
