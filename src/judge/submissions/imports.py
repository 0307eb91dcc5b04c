"""Says which Python files are programs, and what each imports, without running any of them.

The file "names" lists them, each ended by a zero byte. The answer has a line for each: "program" or
"module", and then the positions in that list of what running it imports, or "?" if one of those
cannot be parsed.
"""

import ast
import functools
import os
import sys
from importlib.machinery import PathFinder
from typing import Iterator, Optional

READS = {"input", "stdin", "open"}
PRINTS = {"print", "stdout"}


@functools.lru_cache(maxsize=64)
def parse(path: str) -> Optional[ast.Module]:
    try:
        with open(path, "rb") as file:
            return ast.parse(file.read())
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def names_reached(tree: ast.Module) -> "set[str]":
    """In the statements that call something, and in the definitions of the names there."""
    definitions: dict[str, list[ast.AST]] = {}
    pending: list[ast.AST] = []
    for statement in tree.body:
        if isinstance(statement, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            definitions.setdefault(statement.name, []).append(statement)
        elif any(isinstance(node, ast.Call) for node in ast.walk(statement)):
            pending.append(statement)
        else:
            for node in ast.walk(statement):
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                    definitions.setdefault(node.id, []).append(statement)
                elif isinstance(node, ast.alias) and node.asname:
                    definitions.setdefault(node.asname, []).append(ast.Name(node.name, ast.Load()))
    names: set[str] = set()
    while pending:
        for node in ast.walk(pending.pop()):
            name: str = getattr(node, "id", "") or getattr(node, "attr", "")
            names.add(name)
            pending += definitions.pop(name, [])
    return names


def is_program(path: str) -> bool:
    tree = parse(path)
    if tree:
        names = names_reached(tree)
    else:
        with open(path, encoding="utf-8", errors="replace") as file:
            text = file.read()
        names = {name for name in READS | PRINTS if name in text}
    return bool(names & READS and names & PRINTS)


@functools.lru_cache(maxsize=None)
def is_standard(name: str) -> bool:
    """With -I and -S, the path holds nothing else. Python's own tests are no part of it."""
    return name != "test" and (name in sys.builtin_module_names or bool(PathFinder.find_spec(name)))


def files_of(module: str, folder: str) -> Iterator[str]:
    """Each package on the way to a module, and the module."""
    folders = [folder]
    for part in filter(None, module.split(".")):
        spec = PathFinder.find_spec(part, folders)
        if spec is None:
            return
        if spec.has_location and spec.origin:
            yield os.path.relpath(spec.origin)
        folders = list(spec.submodule_search_locations or [])


def imported_by(tree: ast.Module, path: str, root: str) -> Iterator[str]:
    for node in ast.walk(tree):
        if not isinstance(node, (ast.Import, ast.ImportFrom)):
            continue
        level = getattr(node, "level", 0)
        for alias in node.names:
            module = f"{getattr(node, 'module', None) or ''}.{alias.name}".lstrip(".")
            if level:
                yield from files_of(module, os.path.normpath(path + "/.." * level))
            # A heapq.py beside a solution is somebody's exercise, and not what it imports.
            elif not is_standard(module.partition(".")[0]):
                yield from files_of(module, root)


def describe(entry: str, positions: "dict[str, int]") -> str:
    kind = "program" if is_program(entry) else "module"
    found = [entry]
    for path in found:
        tree = parse(path)
        if tree is None:
            return f"{kind} ?"
        imported = set(imported_by(tree, path, os.path.dirname(entry)))
        found += sorted(one for one in imported if one in positions and one not in found)
    return " ".join([kind, *(str(positions[path]) for path in found[1:])])


def main() -> None:
    with open("names", "rb") as listing:
        names = [os.fsdecode(name) for name in listing.read().split(b"\0")[:-1]]
    positions = {name: position for position, name in enumerate(names)}
    with open(sys.argv[1], "w", encoding="utf-8") as answer:
        answer.writelines(describe(name, positions) + "\n" for name in names)


main()
