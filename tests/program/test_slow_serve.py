"""The guards and the queue of `serve`. test_slow_serve_page.py has the browser."""

import json
import os
import re
import socket
import time
from pathlib import Path

import pytest
from program import PROGRAM, RIGHT_C, SAMPLE, SUBMISSIONS, right_c_after, run
from serving import Server

SLEEPS = "import time\ntime.sleep(500)\n"
CELLS = SAMPLE.replace("\n", "")
WRONG = (SUBMISSIONS / "wrong/shifts-after-each-group.py").read_text()


@pytest.fixture(scope="module")
def server():
    with Server(PROGRAM, "--hints=step", "--host=Puyo.example:8443") as running:
        yield running


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def command_of(process):
    try:
        return Path(f"/proc/{process}/cmdline").read_bytes()
    except OSError:
        return b""


def test_it_listens_on_loopback_and_needs_its_token(server):
    token = server.parts.path.strip("/")
    assert server.parts.hostname == "127.0.0.1" and len(token) == 32
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    port, listening = f":{server.parts.port:04X}", "0A"
    assert [row[1] for row in rows if row[1].endswith(port) and row[3] == listening] == [
        f"{socket.htonl(0x7F000001):08X}{port}"
    ]
    assert server.send("GET", "")[0] == server.send("GET", "/" + token)[0] == 200
    for path in ["/", "/jobs", f"/{token[:-1]}/", f"/{token[::-1]}/", f"/x/../{token}/"]:
        status, text = server.send("GET", path)
        assert status == 403 and token not in text
    assert server.send("GET", "../../etc/passwd")[0] == 404


@pytest.mark.parametrize(
    "headers, status",
    [
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ({"Host": "puyo.example", "Origin": "https://puyo.example"}, 200),
        ({"Origin": "https://puyo.example"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "127.0.0.1.other.example"}, 403),
        ({"Host": "192.0.2.1"}, 403),
        ({"Host": ""}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin_are_checked(server, headers, status):
    assert server.send("GET", "", **headers)[0] == status


@pytest.mark.parametrize("option", ["--listen=127.0.0.1", "--host=puyo.example"])
def test_others_are_let_in_only_with_a_sandbox(option):
    assert "--no-sandbox" in run("serve", option, "--no-sandbox", code=2).stderr


def test_an_address_that_cannot_be_used_is_named(server):
    assert "--port 0" in run("serve", f"--port={server.parts.port}", code=3).stderr
    assert "takes an IP address" in run("serve", "--listen=here", code=2).stderr


@pytest.mark.parametrize(
    "query, body, status, message",
    [
        ("language=c", "x" * (64 * 1024 + 1), 413, "limit of 64 KiB"),
        ("language=c", "x" * 3_000_000, 413, "limit of 64 KiB"),
        ("language=c&locale=ko", " \n", 400, "제출할 코드가 없습니다"),
        ("language=executable", "x", 400, "cannot run that language"),
        ("language=--no-sandbox", "x", 400, "cannot run that language"),
        ("language=c&board=RRRRRR......", "x", 400, "every puyo rests"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_a_bad_submission_is_refused(server, query, body, status, message):
    reply = server.ask("jobs?" + query, body)
    assert reply["status"] == status and message in reply["error"]


def test_a_silent_or_garbled_connection_holds_nobody_up(server):
    address = (server.parts.hostname, server.parts.port)
    with socket.create_connection(address), socket.create_connection(address) as garbled:
        garbled.sendall(b"GET / HTTP/1.1\r\nX: " + b"x" * 20_000)
        assert garbled.recv(100).startswith(b"HTTP/1.1 400")
        assert server.send("GET", "")[0] == 200


def test_a_body_in_chunks_is_refused(server):
    with socket.create_connection((server.parts.hostname, server.parts.port)) as connection:
        head = b"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
        connection.sendall(head + b"0\r\nX: " + b"a" * 70_000 + b"\r\n\r\n")
        assert connection.recv(100).startswith(b"HTTP/1.1 400")
    assert server.send("GET", "")[0] == 200


def test_the_language_follows_the_browser(server):
    assert (
        '<html lang="ko">' in server.send("GET", "", Accept_Language="ja,ko-KR;q=0.9,en;q=0.8")[1]
    )
    assert '<html lang="en">' in server.send("GET", "?locale=en", Accept_Language="ko")[1]


def test_what_is_withheld_is_never_sent(server):
    job = server.submit(WRONG, "python")
    verdict = server.result(job)
    assert verdict["verdict"] == "WA" and verdict["findings"] == []
    (board,) = server.result(job, "board")["findings"]
    assert board["input"] and not board["inside"] and len(board["player"]["sides"]) == 1
    step = server.result(job, "step")
    assert "In step 1" in step["findings"][0]["inside"]
    own = server.result(server.submit(WRONG, "python", board=board["input"].replace("\n", "")))
    assert len(own["findings"][0]["player"]["sides"]) == 2
    for sent in map(json.dumps, (step, own)):
        assert not any(leak in sent for leak in ('"line"', "line ", "fall()", "shifts-after"))
    assert server.ask(f"jobs/{job}?hint=line")["status"] == 403
    assert server.ask(f"jobs/{job[::-1]}?hint=board")["status"] == 404


def test_a_submission_reaches_neither_the_server_nor_this_machines_files(server, tmp_path):
    source = f"""import socket, sys
def tried(action):
    try:
        return action()
    except OSError:
        return "refused"
print(tried(lambda: socket.socket().connect(("127.0.0.1", {server.parts.port}))))
for name in ("mem", "cmdline", "fd/1"):
    print(tried(lambda: open("/proc/{server.process.pid}/" + name)))
"""
    (finding,) = server.result(server.submit(source, "python", board=CELLS))["findings"]
    assert finding["output"].split() == ["refused"] * 4
    (tmp_path / "right.c").write_text(RIGHT_C)
    result = server.result(server.submit(f'#include "{tmp_path}/right.c"\n', "c"))
    assert result["verdict"] == "CE" and "Permission denied" in result["compiler"]


def test_the_queue_has_limits_and_places_and_nothing_is_left(tmp_path):
    env = {**os.environ, "TMPDIR": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    with Server(PROGRAM, "--jobs=1", "--time-limit=100", env=env) as server:
        marked = server.submit(right_c_after("", "// a-students-secret"), "c", board=CELLS)
        assert server.result(marked)["verdict"] == "AC"

        first = server.submit(SLEEPS + "# a-students-secret", "python", "greedy")
        wait_until(lambda: "place" not in server.ask(f"jobs/{first}"))
        second = server.submit(SLEEPS, "python", "greedy")
        assert server.ask("jobs?language=python&client=greedy", SLEEPS)["status"] == 429
        replies = [server.ask(f"jobs?language=python&client={n}", SLEEPS) for n in range(102)]
        assert replies[-1]["status"] == 503 and "with 100 submissions" in replies[-1]["error"]

        # Their tabs close, but one was only reloading.
        *left, reloaded, last = [second] + [reply["job"] for reply in replies[:99]]
        assert server.ask(f"jobs/{last}")["place"] >= 99
        for job in [*left, reloaded]:
            server.ask(f"jobs/{job}/leave")
        server.ask(f"jobs/{reloaded}")
        wait_until(lambda: server.ask(f"jobs/{last}").get("place", 0) <= 2)
        assert server.ask(f"jobs/{left[-1]}")["status"] == 404
        assert server.ask(f"jobs/{reloaded}")["status"] == 200

        wait_until(lambda: len(server.descendants()) >= 3)
        running = server.descendants()
    assert server.process.returncode == 130
    assert [process for process in running if Path(f"/proc/{process}").exists()] == []
    assert [path.name for path in tmp_path.iterdir()] == ["cache"]
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert "runner.o" in [path.name for path in files]
    assert not any(b"a-students-secret" in path.read_bytes() for path in files)


def test_a_verdict_goes_before_a_search_that_was_asked_for_earlier():
    with Server(PROGRAM, "--jobs=1", "--time-limit=100") as server:
        wrong = server.submit("print(1)", "python", "a")
        server.result(wrong)
        running = server.submit(SLEEPS, "python", "b")
        wait_until(lambda: "place" not in server.ask(f"jobs/{running}"))
        assert server.ask(f"jobs/{wrong}?hint=line")["place"] == 1
        for client in "cd":
            server.submit(SLEEPS, "python", client)
        assert server.ask(f"jobs/{wrong}?hint=line")["place"] >= 2


def test_a_borderline_run_is_repeated_when_no_other_submission_runs(tmp_path):
    config = {"languages": {"python": {"time": [1, 3000]}}}
    (tmp_path / "config.json").write_text(json.dumps(config))
    borderline = "#include <time.h>\nint main() { while (clock() < 0.6 * CLOCKS_PER_SEC); }"
    with Server(PROGRAM, "--jobs=2", "--time-limit=0.5", f"--config={tmp_path}/config.json") as own:
        other = own.submit(SLEEPS, "python", "other")
        wait_until(lambda: any(b"runner.py" in command_of(one) for one in own.descendants()))
        job = own.submit(borderline, "c", board=CELLS)

        def waits_for_the_lock():
            assert (
                "result" not in own.ask(f"jobs/{job}") and own.ask(f"jobs/{other}")["status"] == 200
            )
            return re.search(r"-> OFDLCK +ADVISORY +WRITE", Path("/proc/locks").read_text())

        wait_until(waits_for_the_lock)
        own.send("DELETE", f"jobs/{other}")
        assert own.result(job)["verdict"] == "TLE"


@pytest.mark.long
def test_slow_programs_make_room_for_a_verdict_that_waits():
    with Server(PROGRAM, "--jobs=1", "--time-limit=600") as server:
        jobs = [server.submit(SLEEPS, "python", client) for client in "ab"]
        jobs.append(server.submit(RIGHT_C, "c", board=CELLS))
        while "result" not in [server.ask(f"jobs/{job}") for job in jobs][-1]:
            time.sleep(1)
        assert "the limit of 2 minutes" in json.dumps(server.result(jobs[0]))
        assert "result" not in server.ask(f"jobs/{jobs[1]}")


def test_a_language_may_have_any_name(tmp_path):
    name = "sh 셸 c++ 100%"
    row = {"extensions": [".sh"], "run": ["sh", "{build}/{source}"]}
    (tmp_path / "config.json").write_text(json.dumps({"languages": {name: row}}))
    with Server(PROGRAM, f"--config={tmp_path}/config.json") as server:
        assert server.result(server.submit("echo 3", name, board=CELLS))["verdict"] == "AC"
