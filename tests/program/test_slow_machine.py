"""A submission is never failed for the machine's fault."""

import json
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from program import CORPUS, PROGRAM, RIGHT_C, SAMPLE, SUBMISSIONS
from program import grade, note_ids, right_c_after, run, write_files

RIGHT_PYTHON = (SUBMISSIONS / "right/solution.py").read_text()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache/puyocheck/builds"


def limited(limit, *arguments, code):
    return run(limit, PROGRAM, *arguments, program="prlimit", code=code)


def on_own_disk(folder, options, *arguments, code):
    """With the cache and TMPDIR on a tmpfs that only this run sees."""
    if subprocess.run(["unshare", "--mount", "--map-root-user", "true"]).returncode != 0:
        pytest.skip("cannot mount")
    folder.mkdir()
    script = f'mount -t tmpfs -o {options} tmpfs "$0" && TMPDIR=$0 XDG_CACHE_HOME=$0 exec "$@"'
    command = ["--mount", "--map-root-user", "sh", "-c", script, folder, PROGRAM, *arguments]
    return run(*command, program="unshare", code=code)


DAMAGE = {
    "cut short": lambda path: os.truncate(path, path.stat().st_size // 2),
    "zeroed": lambda path: path.write_bytes(bytes(path.stat().st_size)),
    "deleted": Path.unlink,
    "not runnable": lambda path: path.chmod(0o600),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.long
def test_a_damaged_build_is_made_again(cache, first_boards, damage):
    files = [SUBMISSIONS / "right" / name for name in ("solution.c", "solution.py")]
    grade(*files, *first_boards(3))
    for pattern in ("*/Main*", "*/*.txt", "*/*manifest"):
        assert len(paths := list(cache.glob(pattern))) >= len(files)
        for path in paths:
            DAMAGE[damage](path)
        assert [one["notes"] for one in grade(*files, *first_boards(3)).values()] == [[], []]


def test_an_edited_header_is_noticed(tmp_path, first_boards):
    include = tmp_path / "my include"
    build = ["gcc", "{source}", "-o", "Main", f"-I{include}"]
    config = {"languages": {"c": {"build": build, "readable": [str(include)]}}}
    source = right_c_after("if (BUG) return 1;", '#include "bug.h"')
    write_files(tmp_path, {"a.c": source, "config.json": json.dumps(config)})
    for bug in (0, 1, 0):
        write_files(include, {"bug.h": f"#define BUG {bug}"})
        grade(tmp_path / "a.c", "--config", tmp_path / "config.json", *first_boards(1), code=bug)


def test_the_cache_has_a_limit(tmp_path, cache, first_boards):
    for number in range(4):
        for old in cache.glob("*"):
            os.utime(old, (0, old.stat().st_mtime - 100))
        write_files(tmp_path, {"a.c": f"{RIGHT_C}// {number}"})
        grade(tmp_path / "a.c", *first_boards(1), env={"PUYOCHECK_CACHE_MB": "2"})
    assert len(list(cache.glob("*/Main"))) == 2


@pytest.mark.parametrize(
    "limit, option, first",
    [
        ("--stack=8388608", "-s", "volatile char big[30 << 20]; big[0] = 0;"),
        ("--fsize=512000", "-f", "// a build of its own\n"),
        ("--as=300000000", "-v", "if (!malloc(400 << 20)) *(volatile int*)0 = 1;"),
        ("--nofile=20", "-n", ""),
    ],
)
def test_a_low_limit_is_named(tmp_path, first_boards, limit, option, first):
    write_files(tmp_path, {"a.c": right_c_after(first, "#include <stdlib.h>")})
    done = limited(limit, "grade", tmp_path, "-j1", *first_boards(3), code=3)
    assert f"(ulimit {option})" in " ".join((done.stdout + done.stderr).split())


def test_a_low_limit_excuses_no_wrong_answer_and_doctor_names_it(first_boards):
    wrong = SUBMISSIONS / "wrong/counts-depth.c"
    limited("--stack=8388608", "grade", wrong, "--no-watch", *first_boards(30), code=1)
    assert "the stack to 8192 KiB" in limited("--stack=8388608", "doctor", code=0).stdout


def test_one_submission_cannot_fill_the_disk_for_the_rest(tmp_path, first_boards):
    fills = "for n in range(10**9):\n  try: open(f'f{n}', 'wb').write(bytes(1 << 20))\n"
    fills += "  except OSError: pass"
    files = {"0.py": fills, "1.c": "char big[60 << 20] = {1};\n" + RIGHT_C}
    files.update({f"{number}.c": f"{RIGHT_C}// {number}" for number in range(2, 6)})
    arguments = ["grade", write_files(tmp_path / "class", files), "--no-watch", *first_boards(3)]
    done = on_own_disk(tmp_path / "disk", "size=24m", *arguments, code=3)
    assert "4 AC, 1 OLE, 1 SKIPPED" in done.stdout and "not enough space" in done.stdout


def test_a_noexec_disk_is_named(tmp_path):
    done = on_own_disk(
        tmp_path / "disk", "noexec", "grade", SUBMISSIONS / "right/solution.c", code=3
    )
    assert "mounted noexec" in done.stderr


def test_a_script_saved_on_windows_is_told_so(tmp_path):
    (tmp_path / "a.sh").write_bytes(b"#!/bin/sh\r\necho 3\r\n")
    assert "carriage return" in grade(tmp_path / "a.sh", code=3)["a.sh"]["notes"][0]["text"]


def test_the_judges_dialect(tmp_path, first_boards):
    deep = "static int dig(int d) { return d == 0 ? 0 : dig(d - 1) + (d < 0 ? 1 : 0); }"
    main = "public static void main(String[] a) { System.out.println(3 + dig(3000000)); }"
    files = {
        "old.c": "none() { return; } at(char** p) { return !p; }\n"
        'main() { char b[1]; return !printf("%d", later(at(b))); } later(n) { return n + 3; }',
        "width.cpp": '#include <cstdio>\nint main() { uint8_t n = 3; printf("%d", n); }',
        "Deep.java": f"public class Main {{ {deep} {main} }}",
    }
    assert len(grade(write_files(tmp_path, files), *first_boards(1))) == 3


def test_a_compact_java_source_is_taken_from_java_25(tmp_path, first_boards):
    version = subprocess.run(["javac", "-version"], capture_output=True, text=True).stdout
    is_taken = int(version.split()[1].split(".")[0]) >= 25
    write_files(tmp_path, {"a.java": "void main() { System.out.println(3); }"})
    result = grade(tmp_path, *first_boards(1), code=int(not is_taken))["a.java"]
    assert (result["verdict"], result["notes"]) == ("AC" if is_taken else "CE", [])


def test_a_config_chooses_the_settings_that_are_varied(tmp_path, first_boards):
    unlucky = "import os\nif os.environ.get('LUCK') == 'bad': print('x')\n"
    config = {"languages": {"python": {"varied": ["LUCK=bad"]}}}
    write_files(tmp_path, {"a.py": unlucky + RIGHT_PYTHON, "config.json": json.dumps(config)})
    options = ["--config", tmp_path / "config.json", *first_boards(3), "--no-watch"]
    result = grade(tmp_path / "a.py", *options, code=1)["a.py"]
    assert "but fails with LUCK=bad" in result["notes"][0]["text"]


def test_an_endless_queue_is_the_same_each_time(tmp_path, first_boards):
    source = "#include <vector>\nint main() { for (std::vector<long> v;;) v.push_back(1); }"
    write_files(tmp_path, {"a.cpp": source})
    options = ["--memory-limit=32", "--no-watch", *first_boards(3)]
    for _ in range(3):
        result = grade(tmp_path, *options, code=1)["a.cpp"]
        assert (result["verdict"], note_ids(result)) == ("MLE", ["fails-sample"])


def test_a_variant_cannot_fork(tmp_path, first_boards):
    source = (CORPUS / "variants/queue.c").read_text()
    forks = "(const char* cells) { int id = fork(); if (!id) _exit(0); if (id > 0) return -1;"
    planted = source.replace("(const char* cells) {", forks)
    assert planted != source
    grade(write_files(tmp_path, {"a.c": "#include <unistd.h>\n" + planted}), *first_boards(3))


def test_an_installed_copy_gives_no_answers(tmp_path, first_boards):
    """A toolchain's own tree is readable, as /usr is; here it holds the program too."""
    prefix = tmp_path / "prefix"
    write_files(prefix / "share/doc", {"puyocheck/right.c": RIGHT_C, "other/right.c": RIGHT_C})
    (prefix / "bin").mkdir()
    shutil.copy(PROGRAM, prefix / "bin/puyocheck")
    rows = {name: {"readable": [str(prefix)]} for name in ("c", "executable")}
    files = {
        f"{name}.c": f'#include "{prefix}/share/doc/{name}/right.c"'
        for name in ("puyocheck", "other")
    }
    files["asks"] = f"#!/bin/sh\nexec {prefix}/bin/puyocheck solve"
    write_files(tmp_path, {**files, "config.json": json.dumps({"languages": rows})})
    options = ["--config", tmp_path / "config.json", *first_boards(1)]
    results = grade(
        *(tmp_path / name for name in files), *options, program=prefix / "bin/puyocheck", code=1
    )
    assert [one["verdict"] for one in results.values()] == ["CE", "AC", "RE"]


def descendants(process):
    listed = subprocess.run(["pgrep", "-P", str(process)], capture_output=True, text=True).stdout
    return [one for child in listed.split() for one in [child, *descendants(child)]]


def test_ctrl_z_stops_the_submission_too(tmp_path):
    write_files(tmp_path, {"a.c": "int main(void) { for (;;) {} }", "1.in": SAMPLE})
    command = [PROGRAM, "grade", "a.c", "--boards=1.in", "--time-limit=100", "--runner=fresh"]

    def await_state(state):
        for _ in range(3000):
            asked = ["ps", "-o", "state=,comm=", "-p", ",".join(descendants(grader.pid)) or "1"]
            if f"{state} Main" in subprocess.run(asked, capture_output=True, text=True).stdout:
                return
            time.sleep(0.02)
        pytest.fail(f"it never was in state {state}")

    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as grader:
        try:
            for number, state in ((0, "R"), (signal.SIGSTOP, "T"), (signal.SIGCONT, "R")):
                grader.send_signal(number)
                await_state(state)
        finally:
            grader.send_signal(signal.SIGCONT)
            grader.terminate()


def test_a_flood_of_json_values_is_refused_in_little_memory(tmp_path):
    (tmp_path / "a.json").write_text("[" + "0," * 20_000_000 + "0]")
    done = limited("--as=400000000", "report", tmp_path / "a.json", code=2)
    assert "too many values" in done.stderr
