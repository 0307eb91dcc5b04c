"""The commands in the manual work, and its links lead somewhere."""

import os
import re
import subprocess

import pytest
from program import CORPUS, PROGRAM, ROOT

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text().lower(), re.M)
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_and_links(page, tmp_path):
    (tmp_path / "corpus").symlink_to(CORPUS)
    env = {**os.environ, "PATH": f"{os.path.dirname(PROGRAM)}:{os.environ['PATH']}"}

    def shell(line):
        command = ["bash", "-o", "pipefail", "-c", line]
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    text = page.read_text()
    for block in re.findall(r"```sh\n(.*?)```", text, re.S):
        for line in re.findall(r"^puyocheck .*", block, re.M):
            done = shell(line)
            assert done.returncode == line.endswith("# exits 1"), done
    for line, shown in re.findall(r"```console\n\$ (.*?)\n(.*?)```", text, re.S):
        assert shown in shell(line).stdout
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)", text):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"
