"""Unruly submissions. They aim only at files, processes and listeners that these tests make."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest
from program import PROGRAM, RIGHT_C, SAMPLE, grade, note_ids, right_c_after, run, write_files

INCLUDED = "arpa/inet dirent fcntl signal stdlib sys/ptrace sys/resource sys/stat unistd"
HEADERS = "".join(f"#include <{name}.h>\n" for name in INCLUDED.split())
NOBODY = 65534


class User:
    """A folder with its own copy of the program, and how to run that as someone."""

    def __init__(self, folder, identity):
        self.folder, self.identity = Path(folder), identity
        shutil.copy(PROGRAM, self.folder / "puyocheck")
        write_files(self.folder, {"sample.txt": SAMPLE, "secret.txt": "hunter2\n"})
        for path in (self.folder, self.folder / "secret.txt") if identity else ():
            os.chown(path, NOBODY, NOBODY)

    def grade(self, files, *options, code):
        shutil.rmtree(self.folder / "work", ignore_errors=True)
        write_files(self.folder / "work", files)
        home = str(self.folder)
        env = {"PATH": "/usr/bin:/bin", "SECRET": "hunter2", "HOME": home}
        env.update(XDG_CACHE_HOME=home, XDG_CONFIG_HOME=home, TMPDIR=home)
        place = {"program": self.folder / "puyocheck", "cwd": self.folder, "env": env}
        return grade(
            "work", "--boards", "sample.txt", *options, code=code, **place, **self.identity
        )

    def leftovers(self):
        return subprocess.run(["pgrep", "-af", str(self.folder)], capture_output=True).stdout


@pytest.fixture(params=["self", "nobody"])
def user(request):
    if request.param == "nobody" and os.geteuid() != 0:
        pytest.skip("already an ordinary user")
    identity = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
    with tempfile.TemporaryDirectory() as folder:
        yield User(folder, identity if request.param == "nobody" else {})


UNRULY = {
    "loops.c": ("for (;;) {}", "TLE"),
    "sleeps.c": ("sleep(1000);", "TLE"),
    "ignores-sigterm.c": ("signal(SIGTERM, SIG_IGN); for (;;) {}", "TLE"),
    "eats-memory.c": ("for (char* volatile p;;) memset(p = malloc(1 << 20), 1, 1 << 20);", "MLE"),
    "floods-stdout.c": ('for (;;) puts("3");', "OLE"),
    "floods-stderr.c": ('for (;;) fprintf(stderr, "%4096d", 3);', "TLE"),
    "chatters-on-stderr.c": ('fprintf(stderr, "%3000000d", 3);', "AC"),
    "cannot-fork.c": ("if (fork() < 0) return 9;", "RE"),
    "crashes.c": ("*(volatile int*)0 = 0;", "RE"),
    "aborts.c": ("abort();", "RE"),
    "kills-its-parent.c": ("kill(getppid(), SIGKILL);", "AC"),
    "prints-junk.c": (r'printf("\xff\x1b[2J");', "WA"),
}


def test_unruly_programs_get_their_verdicts_and_harm_nobody(user):
    files = {name: right_c_after(code, HEADERS) for name, (code, _) in UNRULY.items()}
    files["right.c"] = RIGHT_C
    files["leaves-a-child"] = "#!/bin/sh\n(trap '' TERM; while :; do sleep 1; done) &\necho 3\n"
    options = ["work/leaves-a-child", "--time-limit", 0.25, "--memory-limit", 32]
    options += ["--no-watch"] if user.identity else []
    results = user.grade(files, *options, code=1)
    expected = {name: verdict for name, (_, verdict) in UNRULY.items()}
    verdicts = {name: result["verdict"] for name, result in results.items()}
    assert verdicts == {**expected, "right.c": "AC", "leaves-a-child": "AC"}
    assert results["aborts.c"]["counterexample"]["cause"] == "SIGABRT"
    assert results["prints-junk.c"]["counterexample"]["output"] == "\\xff\x1b[2J0"
    assert [name for name, one in results.items() if "graded-fresh" in note_ids(one)] == [
        "kills-its-parent.c"
    ]
    assert user.leftovers() == b""


@pytest.mark.parametrize("user", ["self"], indirect=True)
def test_unruly_java_and_python(user):
    java = "class A {{ public static void main(String[] a) {{ {} }} }}".format
    files = {
        "loops.java": java("for (;;) {}"),
        "hoards.java": java(
            "java.util.List<int[]> l = new java.util.ArrayList<>(); for (;;) l.add(new int[9999]);"
        ),
        "halts.java": java("System.out.println(3); Runtime.getRuntime().halt(0);"),
        "forks.py": "import os\nos.fork()\nprint(3)",
        "loops.py": "while True: pass",
    }
    rows = {name: {"time": [1, 0]} for name in ("java", "python")}
    write_files(user.folder, {"puyocheck.json": json.dumps({"languages": rows})})
    options = [
        "--config",
        "puyocheck.json",
        "--time-limit",
        0.6,
        "--memory-limit",
        40,
        "--no-watch",
    ]
    verdicts = [one["verdict"] for one in user.grade(files, *options, code=1).values()]
    assert verdicts == ["RE", "AC", "MLE", "TLE", "TLE"]


def test_the_compiler_is_confined_too(user):
    files = {
        "includes.c": f'#include "{user.folder}/secret.txt"\n',
        "loops.cpp": "template <int a, int b> struct T {\n"
        "  enum { v = T<a - 1, b * 2>::v + T<a - 1, b * 2 + 1>::v }; };\n"
        "template <int b> struct T<0, b> { enum { v = 0 }; };\nint main() { return T<28, 0>::v; }",
    }
    write_files(user.folder, {"c.json": json.dumps({"languages": {"cpp": {"build_seconds": 2}}})})
    results = user.grade(files, "--config", "c.json", code=1)
    assert [one["verdict"] for one in results.values()] == ["CE", "CE"]
    assert "Permission denied" in results["includes.c"]["compiler_output"]
    assert "The compiler was stopped" in results["loops.cpp"]["compiler_output"]


def escapes(folder, port, victim):
    """C expressions that are true if the sandbox lets something through."""
    secret = f'"{folder}/secret.txt"'
    loopback = f"(struct sockaddr_in){{AF_INET, htons({port}), {{htonl(0x7f000001)}}}}"
    address = f"(struct sockaddr*)&{loopback}, 16"
    return {
        "reads": f"open({secret}, O_RDONLY) >= 0",
        "reads-a-submission": f'open("{folder}/work/reads.c", O_RDONLY) >= 0',
        "lists": f'opendir("{folder}")',
        "writes": f'open("{folder}/made", O_WRONLY | O_CREAT, 0600) >= 0',
        "truncates": f"truncate({secret}, 8) == 0",
        "chmods": f"chmod({secret}, 0644) == 0",
        "links": f'link({secret}, "mine") == 0',
        "tcp": f"connect(socket(AF_INET, SOCK_STREAM, 0), {address}) == 0",
        "udp": f'sendto(socket(AF_INET, SOCK_DGRAM, 0), "x", 1, 0, {address}) == 1',
        "signals": f"kill({victim}, SIGCONT) == 0",
        "aims-sigio": f"fcntl(0, F_SETOWN, {victim}) == 0",
        "renices": f"setpriority(PRIO_PROCESS, {victim}, 19) == 0",
        "reads-its-environment": f'open("/proc/{victim}/environ", O_RDONLY) >= 0',
        "traces": f"ptrace(PTRACE_SEIZE, {victim}, 0, 0) == 0",
    }


def test_each_guard_holds_and_would_be_missed(user):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        victim = subprocess.Popen(["sleep", "600"], **user.identity)
        try:
            tries = escapes(user.folder, listener.getsockname()[1], victim.pid)
            files = {
                f"{name}.c": right_c_after(f"if ({test}) return 7;", HEADERS)
                for name, test in tries.items()
            }
            # A leak under the warm runner alone would show as a note, not as a verdict.
            assert all(one["notes"] == [] for one in user.grade(files, code=0).values())
            user.grade(files, "--runner", "fresh", code=0)
            unconfined = user.grade(files, "--no-sandbox", code=1)
        finally:
            victim.kill()
            victim.wait()
    # Yama may refuse tracing by itself.
    assert {name for name, one in unconfined.items() if one["verdict"] == "AC"} <= {"traces.c"}


def test_the_environment_is_hidden_and_readable_files_cannot_be_emptied(user):
    readable = {"languages": {"c": {"readable": [str(user.folder / "secret.txt")]}}}
    write_files(user.folder, {"c.json": json.dumps(readable)})
    code = f"""if (getenv("SECRET") || open("{user.folder}/secret.txt", O_RDONLY) < 0) return 7;
               open("{user.folder}/secret.txt", O_RDONLY | O_TRUNC);"""
    results = user.grade({"a.c": right_c_after(code, HEADERS)}, "--config", "c.json", code=0)
    assert results["a.c"]["notes"] == []
    assert (user.folder / "secret.txt").read_text() == "hunter2\n"


WITHOUT_LANDLOCK = """#include <errno.h>
#include <seccomp.h>
#include <unistd.h>
int main(int argc, char** argv) {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(landlock_create_ruleset), 0);
  return seccomp_load(filter) || execv(argv[1], argv + 1);
}"""


def test_without_landlock_it_refuses_unless_told_otherwise(tmp_path, first_boards):
    write_files(tmp_path, {"old.c": WITHOUT_LANDLOCK, "a.c": RIGHT_C})
    subprocess.run(["gcc", "old.c", "-lseccomp", "-o", "old"], cwd=tmp_path, check=True)
    arguments = [PROGRAM, "grade", tmp_path / "a.c", *first_boards(2)]
    assert "--no-sandbox" in run(*arguments, program=tmp_path / "old", code=3).stderr
    assert "1 AC" in run(*arguments, "--no-sandbox", program=tmp_path / "old").stdout


def test_doctor_reports_what_the_machine_has(tmp_path):
    (tmp_path / "c.json").write_text(json.dumps({"languages": {"go": {"build": ["no-go"]}}}))
    rows = [
        line.split() for line in run("doctor", "--config", tmp_path / "c.json").stdout.splitlines()
    ]
    states = {row[0]: row[1] for row in rows}
    assert [states[name] for name in ("sandbox", "c", "cpp", "java", "python")] == ["ok"] * 5
    assert states["go"] == "missing"
