"""Whatever a program keeps between boards, it gets the verdict that fresh processes give it."""

import json
import os
import shutil
from pathlib import Path

import pytest
from program import RIGHT_C, SUBMISSIONS, grade, note_ids, right_c_after, run, write_files

RIGHT = {path.suffix: path.read_text() for path in (SUBMISSIONS / "right").iterdir()}


def python_with(first, answer):
    return first + "\n" + RIGHT[".py"].replace("print(steps)", f"print({answer})")


def java_with(members, first):
    start = RIGHT[".java"].index("{", RIGHT[".java"].index("void main")) + 1
    source = RIGHT[".java"][:start] + first + RIGHT[".java"][start:]
    return source[: source.rindex("}")] + members + "}"


# Each of these is wrong only the first time in a process or a folder, and on few boards.
HIDES = {
    "module.py": python_with(
        "import math\nfirst = not hasattr(math, 'seen')\nmath.seen = 1",
        "steps + (first and steps == 13)",
    ),
    "list.py": python_with(
        "import sys\nsys.path.append('x')", "steps + (sys.path.count('x') == 1 and steps == 13)"
    ),
    "file.py": python_with(
        "import os\nfirst = not os.path.exists('x')\nopen('x', 'w')",
        "steps + (first and steps == 13)",
    ),
    "preload.py": python_with("import collections", "steps if steps != 13 else collections.abc"),
}
# These are right only the first time.
INVENTS = {
    "statics.c": right_c_after("static int runs; if (runs++) return 1;"),
    "heap.c": right_c_after(
        "static int* p; p = calloc(1000, 4); if (p[500]++) return 1;", "#include <stdlib.h>"
    ),
    "closes.c": right_c_after(
        "atexit(shut);",
        "#include <stdio.h>\n#include <stdlib.h>\n"
        "void shut(void) { fclose(stdout); fclose(stdin); }",
    ),
    "file.c": right_c_after('if (fopen("x", "r")) return 1; fopen("x", "w");'),
    "thread.c": right_c_after(
        "pthread_t t; pthread_create(&t, 0, idle, 0);",
        "#include <pthread.h>\n#include <unistd.h>\nvoid* idle(void* p) { pause(); return p; }",
    ),
    "builtins.py": python_with(
        "import builtins\nbuiltins.runs = getattr(builtins, 'runs', -1) + 1", "steps + runs"
    ),
    "at_exit.py": RIGHT[".py"].replace(
        "print(steps)", "__import__('atexit').register(print, steps)"
    ),
    "stream.py": RIGHT[".py"]
    .replace("sys.stdin.readline()", "next(lines)")
    .replace("import sys", "lines = open(0)"),
    "statics.java": java_with("static int runs;", "if (runs++ > 0) return;"),
    "enum.java": java_with("enum One { IT; int runs; }", "if (One.IT.runs++ > 0) return;"),
    "property.java": java_with("", 'if (System.setProperty("x", "y") != null) return;'),
    "global.js": 'if (typeof seen !== "undefined") process.exit(1); globalThis.seen = 1;\n'
    + RIGHT[".js"],
    "module.js": 'if (require("os").seen) process.exit(1); require("os").seen = 1;\n'
    + RIGHT[".js"],
}


@pytest.fixture(scope="module")
def late_chains(tmp_path_factory):
    """Only three boards take 13 steps, and no sample of the passes has them."""

    def made(chains, count):
        return run("gen", "--chains", chains, "--count", count).stdout

    path = tmp_path_factory.mktemp("late") / "boards.txt"
    path.write_text(made(2, 101) + made(13, 3) + made(3, 196))
    return ["--boards", path]


def test_state_hides_no_fault(tmp_path, late_chains):
    results = grade(write_files(tmp_path, HIDES), *late_chains, "--no-watch", code=1)
    counts = {name: (one["passed"], one["tried"]) for name, one in results.items()}
    assert counts == dict.fromkeys(HIDES, (297, 300))


def test_state_invents_no_fault(tmp_path, first_boards):
    has_node = shutil.which("node")
    files = {name: text for name, text in INVENTS.items() if has_node or not name.endswith(".js")}
    results = grade(write_files(tmp_path, files), *first_boards(20))
    seen = {name: (one["passed"], note_ids(one)) for name, one in results.items()}
    assert seen == dict.fromkeys(files, (20, []))


def test_a_precompiled_header_changes_nothing_that_compiles(tmp_path, first_boards):
    body = "#include <bits/stdc++.h>\n" + RIGHT_C
    files = {f"{number}.cpp": f"{body}// {tmp_path} {number}" for number in range(2)}
    files["error.cpp"] = "#define __gcd 1\n" + body
    results = grade(write_files(tmp_path, files), *first_boards(5), "-j1", code=1)
    assert [one["verdict"] for one in results.values()] == ["AC", "AC", "CE"]
    assert any(Path(os.environ["XDG_CACHE_HOME"]).glob("puyocheck/builds/*/bits/stdc++.h.gch"))


@pytest.mark.long
def test_what_a_program_finds_on_its_stack_is_as_in_a_fresh_process(tmp_path, first_boards):
    slips = {
        "hidden.c": "steps += steps == 6 && !pad[10];",
        "invented.c": "steps += steps == 2 || (steps >= 3 && pad[10]);",
    }
    for name, slip in slips.items():
        source = RIGHT_C.replace('printf("%d"', f'volatile int pad[3000]; {slip} printf("%d"')
        write_files(tmp_path, {name: source})
    options = [tmp_path, *first_boards(600), "--no-watch"]
    fast, fresh = grade(*options, code=1), grade(*options, "--runner=fresh", code=1)
    assert [one["passed"] for one in fast.values()] == [one["passed"] for one in fresh.values()]


def test_a_java_command_that_names_its_own_class_gets_no_warm_runner(tmp_path, first_boards):
    config = {"languages": {"java": {"run": ["java", "-cp", "{build}", "Main"]}}}
    write_files(tmp_path, {"a.java": RIGHT[".java"], "config.json": json.dumps(config)})
    options = ["--config", tmp_path / "config.json", *first_boards(2)]
    assert grade(tmp_path / "a.java", *options)["a.java"]["notes"] == []
