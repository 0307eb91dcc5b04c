"""A running `puyocheck serve`, and what its page asks of it. For tests and benchmarks."""

import http.client
import json
import signal
import subprocess
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

Reply = dict[str, Any]


class Server:
    def __init__(
        self, program: str | Path, *options: str, env: Mapping[str, str] | None = None
    ) -> None:
        command = [program, "serve", "--port=0", *options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env)
        assert self.process.stdout
        self.address = self.process.stdout.readline().strip()
        self.parts = urlsplit(self.address)

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.send_signal(signal.SIGINT)
        self.process.communicate(timeout=60)

    def send(self, method: str, path: str, body: str = "", **headers: str) -> tuple[int, str]:
        """A path without a leading slash follows the token."""
        connection = http.client.HTTPConnection(self.parts.netloc, timeout=60)
        target = path if path.startswith("/") else self.parts.path + path
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, target, body.encode(), named)
        response = connection.getresponse()
        return response.status, response.read().decode()

    def ask(self, path: str, body: str = "") -> Reply:
        status, text = self.send("POST", path, body)
        return {"status": status, **json.loads(text)}

    def submit(self, source: str, language: str, client: object = "one", board: str = "") -> str:
        query = urlencode({"language": language, "client": client}) + (
            f"&board={board}" if board else ""
        )
        return str(self.ask("jobs?" + query, source)["job"])

    def result(self, job: str, hint: str = "none") -> Reply:
        while "result" not in (reply := self.ask(f"jobs/{job}?hint={hint}")):
            assert reply["status"] == 200, reply
            time.sleep(0.05)
        return dict(reply["result"])

    def descendants(self) -> list[int]:
        found = [self.process.pid]
        for process in found:
            try:
                for children in Path(f"/proc/{process}/task").glob("*/children"):
                    found += map(int, children.read_text().split())
            except OSError:
                continue
        return found[1:]
