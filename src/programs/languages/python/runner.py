"""Usage: runner.py SOURCE. The warm runner of Python: a fork for each request, and new globals
and streams for each board.

programs/languages/runner_protocol.h has the protocol. A setting is a whole source to run in place
of the file's, or of the one that PUYOCHECK_EDITED names. This imports little, since a fork copies
every page.
"""

import _ast
import atexit
import builtins
import ctypes
import gc
import os
import struct
import sys
import time
from _signal import ITIMER_PROF, setitimer  # type: ignore[import]
from importlib.machinery import SourceFileLoader
from types import CodeType, ModuleType

from sitecustomize import AT_START

REQUESTS, REPORTS = 3, 4
READY, DONE = 1, 2
BOARD_BYTES = 84
OWN_PROCESS = struct.pack("I", 0x7E1F7E1F)
PR_SET_SECCOMP, SECCOMP_MODE_FILTER = 22, 2
INPUT, OUTPUT = os.dup(0), os.dup(1)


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


class OwnFiles:
    """The program's own files, whose modules are loaded anew for each board."""

    def __init__(self, entry: str) -> None:
        self.entry = entry
        self.edited = os.environ.get("PUYOCHECK_EDITED", entry)
        self.setting = b""
        self.compiled: dict[str, CodeType] = {}
        self.loaded: list[str] = []
        usual = SourceFileLoader.get_code

        def get_code(loader: SourceFileLoader, name: str) -> "CodeType | None":
            if not loader.path.startswith(os.path.dirname(entry) + "/"):
                return usual(loader, name)
            self.loaded.append(name.partition(".")[0])
            return self.code(loader.path)

        setattr(SourceFileLoader, "get_code", get_code)

    def choose(self, setting: bytes) -> None:
        """Compiles before the fork, so that later requests need not."""
        if setting != self.setting:
            self.compiled.pop(self.edited, None)
        self.setting = setting
        try:
            self.code(self.entry)
        except (SyntaxError, ValueError):
            pass  # an edit that does not compile fails its board

    def code(self, path: str) -> CodeType:
        if path not in self.compiled:
            with open(path, "rb") as file:
                source = path == self.edited and self.setting or file.read()
            self.compiled[path] = compile(source, path, "exec", dont_inherit=True)
        return self.compiled[path]

    def forget(self) -> None:
        for name in list(sys.modules) if self.loaded else []:
            if name.partition(".")[0] in self.loaded:
                del sys.modules[name]
        self.loaded.clear()


def hide_our_imports() -> None:
    """So that a program cannot lean on a module that it did not import."""
    for name in set(sys.modules) - AT_START - {"sitecustomize"}:
        module = sys.modules.pop(name)
        parent, _, child = name.rpartition(".")
        if parent in AT_START and getattr(sys.modules[parent], child, None) is module:
            delattr(sys.modules[parent], child)


def preload(path: str) -> None:
    """Imports what the program would begin by importing, so that it is paid for once."""
    own = {os.path.splitext(name)[0] for name in os.listdir(os.path.dirname(path))}
    with open(path, "rb") as file:
        tree = compile(file.read(), path, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    names: list[str] = []
    for statement in getattr(tree, "body"):
        if isinstance(statement, _ast.Import):
            names += [alias.name for alias in statement.names]
        elif isinstance(statement, _ast.ImportFrom) and statement.module:
            names.append(statement.module)
    for name in names:
        # These do something when they are imported, and the program's own modules may.
        if name.partition(".")[0] not in {"this", "antigravity", *own}:
            try:
                __import__(name)
            except ImportError:
                break  # the program will fail there itself


def modules_in_reach(folder: str) -> list[ModuleType]:
    """All but those that the interpreter starts with and the program never names. An installation
    may start with a hundred, and comparing those would cost more than a board."""
    text = b"builtins sys"
    for parent, _, names in os.walk(folder):
        for name in names if not parent.endswith("/puyocheck") else []:
            if name.endswith(".py"):
                with open(os.path.join(parent, name), "rb") as file:
                    text += file.read()
    return [
        module
        for name, module in sys.modules.items()
        if name not in AT_START or name.partition(".")[0].encode() in text
    ]


class SharedState:
    """What the boards of a request share: each module's variables, and the collections in them."""

    def __init__(self, modules: list[ModuleType]) -> None:
        self.streams = sys.stdin, sys.stdout
        self.main = sys.modules["__main__"]
        self.recursion_limit = sys.getrecursionlimit()
        self.exit_handlers = atexit._ncallbacks()
        scopes = [vars(module) for module in modules if module is not self.main]
        scopes.append(vars(os.environ))
        inner = [value for scope in scopes for value in scope.values()]
        distinct = {
            id(value): value for value in scopes + inner if type(value) in (list, dict, set)
        }
        del distinct[id(sys.path_importer_cache)]  # it changes with an import, and no result
        self.live = list(distinct.values())
        self.copies = [value.copy() for value in self.live]

    def accept_changes(self) -> None:
        """Some modules, such as threading, change themselves after a fork."""
        for index, value in enumerate(self.live):
            if value != self.copies[index]:
                self.copies[index] = value.copy()

    def put_back(self) -> bool:
        """Says whether all is now as it was."""
        sys.stdin, sys.stdout = sys.__stdin__, sys.__stdout__ = self.streams  # type: ignore
        sys.modules["__main__"] = self.main
        sys.setrecursionlimit(self.recursion_limit)
        return self.live == self.copies


def has_threads_left() -> bool:
    """Waits for those that the interpreter would wait for."""
    threading = sys.modules.get("threading")
    while threading:
        others = [one for one in threading.enumerate() if one is not threading.main_thread()]
        awaited = [one for one in others if not one.daemon]
        if not awaited:
            return bool(others)
        awaited[0].join()
    return False


def run_board(files: OwnFiles, state: SharedState, board: bytes) -> "tuple[int, bool]":
    """Runs the program and ends it as the interpreter would. Gives its exit code, and whether the
    process can take another board."""
    os.dup2(INPUT, 0)
    os.dup2(OUTPUT, 1)
    os.pwrite(0, board, 0)
    os.lseek(0, 0, os.SEEK_SET)
    output = open(1, "w", encoding="utf-8", closefd=False)
    streams = open(0, encoding="utf-8", closefd=False), output
    sys.stdin, sys.stdout = sys.__stdin__, sys.__stdout__ = streams
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__dict__.update(__file__=sys.argv[0], __builtins__=builtins)
    code = 0
    try:
        exec(files.code(files.entry), main.__dict__)
    except SystemExit as leaving:
        code = leaving.code if isinstance(leaving.code, int) else int(leaving.code is not None)
    except BaseException:
        code = 1
    is_spent = has_threads_left() or atexit._ncallbacks() != state.exit_handlers
    if is_spent:
        atexit._run_exitfuncs()
    main.__dict__.clear()  # a file of the program's own is flushed as it goes
    files.forget()
    for stream in (sys.stdout, output, sys.stderr):
        if not stream.closed:
            stream.flush()
    return code & 0xFF, not is_spent


def run_boards(files: OwnFiles, state: SharedState, boards: bytes, timeout: float) -> int:
    if len(boards) > BOARD_BYTES:
        state.accept_changes()
    for at in range(0, len(boards), BOARD_BYTES):
        setitimer(ITIMER_PROF, timeout)
        began = time.thread_time()
        code, can_go_on = run_board(files, state, boards[at : at + BOARD_BYTES])
        if code != 0 or not can_go_on or at + BOARD_BYTES == len(boards) or not state.put_back():
            break
        os.write(OUTPUT, b"\x1e%d\n" % ((time.thread_time() - began) * 1e6))
    return code


def serve(path: str) -> None:
    instructions = read_request()
    held = ctypes.create_string_buffer(instructions)
    no_processes = struct.pack("HP", len(instructions) // 8, ctypes.addressof(held))
    prctl = ctypes.CDLL(None).prctl
    sys.argv = [path]
    sys.path[0] = os.path.dirname(path)
    hide_our_imports()
    preload(path)
    files = OwnFiles(path)
    state = SharedState(modules_in_reach(os.path.dirname(path)))
    if hasattr(gc, "freeze"):
        gc.freeze()  # a collection in the child would touch, and so copy, every object

    os.write(REPORTS, struct.pack("4i", READY, 0, 0, 0))
    while True:
        head, _, rest = read_request().partition(b"\n")
        timeout, count = map(int, head.split())
        files.choose(rest[count * BOARD_BYTES :])
        if os.fork() == 0:
            try:
                os.closerange(REQUESTS, REPORTS + 1)
                held.raw = instructions.replace(OWN_PROCESS, struct.pack("I", os.getpid()))
                if instructions and prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, no_processes) != 0:
                    os._exit(1)
                os._exit(run_boards(files, state, rest[: count * BOARD_BYTES], timeout / 1e6))
            finally:
                os._exit(1)
        _, status, usage = os.wait4(-1, 0)
        microseconds = int((usage.ru_utime + usage.ru_stime) * 1e6)
        os.write(REPORTS, struct.pack("4i", DONE, status, microseconds, usage.ru_maxrss))


if __name__ == "__main__":
    serve(sys.argv[1])
