"""Usage: syntax.py SOURCE. Describes a Python source as diagnosis/repair/syntax.h says."""

from __future__ import annotations

import ast
import itertools
import sys

KINDS = {
    "FunctionDef": "function",
    "For": "loop",
    "While": "loop",
    "If": "branch",
    "Break": "jump",
    "Continue": "jump",
    "Return": "leave",
    "Expr": "action",
    "Assign": "assignment",
    "AugAssign": "assignment",
    "BinOp": "binary",
    "BoolOp": "binary",
    "Compare": "binary",
    "Subscript": "index",
    "Attribute": "member",
    "Call": "call",
    "List": "list",
    "Tuple": "list",
    "Name": "name",
    "arg": "variable",
}
CONSTANTS = {bool: "truth", int: "number", str: "letter"}
ROLES = {
    "test": "test",
    "body": "body",
    "orelse": "otherwise",
    "iter": "source",
    "target": "target",
    "targets": "target",
}


class Describer:
    def __init__(self, source: bytes) -> None:
        self.source = source
        self.line_starts = [0, *itertools.accumulate(map(len, source.splitlines(keepends=True)))]
        self.count = 0

    def span(self, node: ast.AST) -> tuple[int, int]:
        at = vars(node)
        return (
            self.line_starts[at["lineno"] - 1] + at["col_offset"],
            self.line_starts[at["end_lineno"] - 1] + at["end_col_offset"],
        )

    def add(self, parent: int, kind: str, role: str, span: tuple[int, int], word: str = "") -> int:
        print(parent, kind, role, *span, word)
        self.count += 1
        return self.count - 1

    def bracketed(self, span: tuple[int, int], within: tuple[int, int]) -> tuple[int, int]:
        """An operand with its brackets, of which `ast` keeps no record."""
        before = self.source[within[0] : span[0]].rstrip()
        after = self.source[span[1] : within[1]].lstrip()
        if before.endswith(b"(") and after.startswith(b")"):
            return self.bracketed((within[0] + len(before) - 1, within[1] - len(after) + 1), within)
        return span

    def block(self, statements: list[ast.stmt], parent: int, role: str) -> None:
        span = self.span(statements[0])[0], self.span(statements[-1])[1]
        if not self.source.startswith(b"elif", span[0]):
            parent, role = self.add(parent, "block", role, span), "none"
        for statement in statements:
            self.describe(statement, parent, role)

    def describe(self, node: ast.AST, parent: int, role: str) -> None:
        if not hasattr(node, "lineno"):
            for child in ast.iter_child_nodes(node):
                self.describe(child, parent, "none")
            return
        kind, span = kind_of(node), self.span(node)
        if kind == "assignment":
            parent, role = self.add(parent, "action", role, span), "none"
        word = getattr(node, "attr", "") or getattr(node, "name", "") or ""
        own = self.add(parent, kind, role, span, word)
        if isinstance(node, ast.JoinedStr):
            return  # the places of its parts are not reliable
        for field, value in ast.iter_fields(node):
            children = value if isinstance(value, list) else [value]
            role = "value" if (kind, field) == ("assignment", "value") else ROLES.get(field, "none")
            if children and isinstance(children[0], ast.stmt):
                self.block(children, own, role)
                continue
            for child in children:
                if isinstance(child, ast.AST):
                    self.part(child, own, role if isinstance(node, ast.stmt) else "none", node)

    def part(self, node: ast.AST, parent: int, role: str, whole: ast.AST) -> None:
        if kind_of(whole) == "binary" and isinstance(node, ast.expr):
            span = self.bracketed(self.span(node), self.span(whole))
            if span != self.span(node):
                parent = self.add(parent, "other", role, span)
        self.describe(node, parent, role)


def kind_of(node: ast.AST) -> str:
    if isinstance(node, ast.Constant):
        is_text = isinstance(node.value, str) and len(node.value) != 1
        return "other" if is_text else CONSTANTS.get(type(node.value), "other")
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return "variable"
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        return "negation"
    return KINDS.get(type(node).__name__, "other")


def main(path: str) -> None:
    with open(path, "rb") as file:
        source = file.read()
    describer = Describer(source)
    root = describer.add(-1, "block", "none", (0, len(source)))
    for statement in ast.parse(source).body:
        describer.describe(statement, root, "none")


if __name__ == "__main__":
    main(sys.argv[1])
