"""What both Python runners do before the first board."""

import _ast
import os
import sys

from sitecustomize import AT_START


def forget_modules() -> None:
    """Hides what a runner has imported, so that a program cannot lean on it."""
    for name in set(sys.modules) - AT_START - {"sitecustomize"}:
        module = sys.modules.pop(name)
        parent, _, child = name.rpartition(".")
        if parent in AT_START and getattr(sys.modules[parent], child, None) is module:
            delattr(sys.modules[parent], child)


def preload(path: str, source: bytes) -> "list[str]":
    """Imports what the program would begin by importing, so that it is paid for once."""
    forget_modules()
    folder = sys.path[0] = os.path.dirname(path)
    own = {os.path.splitext(name)[0] for name in os.listdir(folder)}
    tree = compile(source, "Main.py", "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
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
    return [name for name in names if name in sys.modules]
