"""The commands and code that the manual and a project's README show."""

import re
import shlex
import subprocess
import tarfile
from collections.abc import Callable
from pathlib import Path

import pytest

from harness.examples import play
from harness.model_server import ModelServer
from harness.project import ROOT, Project
from harness.server import ToolServer

Build = Callable[..., Project]


def blocks(page: Path, language: str) -> list[str]:
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


@pytest.fixture
def weather(
    build: Build, model: ModelServer, tools: ToolServer, monkeypatch: pytest.MonkeyPatch
) -> Project:
    project = build(ROOT / "gallery/weather.yaml")
    play(project, model, tools, monkeypatch)
    return project


def test_the_first_commands_give_an_answer(weather: Project) -> None:
    for page in (ROOT / "docs/langgraph.md", weather.folder / "README.md"):
        _, *arguments = shlex.split(blocks(page, "sh")[0].splitlines()[-1])
        done = weather.python(*arguments)
        assert (done.returncode, '"status": "answered"' in done.stdout) == (0, True), done.stderr


def test_the_readmes_python_gives_an_answer(weather: Project) -> None:
    [example] = blocks(weather.folder / "README.md", "python")
    script = (
        "import ast, asyncio\ninputs = {'question': 'Rain?'}\n"
        f"code = compile({example!r}, 'README', 'exec', ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)\n"
        "asyncio.run(eval(code))\nprint(result['status'])"
    )
    assert weather.python("-c", script).stdout == "answered\n"


def test_the_site_unpacks_where_it_is_served(tmp_path: Path) -> None:
    with tarfile.open(tmp_path / "loopwright-site.tar.gz", "w:gz") as site:
        site.add(ROOT / "index.html", "./index.html")
    [command] = blocks(ROOT / "docs/installation.md", "sh")
    subprocess.run(["sh", "-c", command.replace("/srv/", "srv/")], cwd=tmp_path, check=True)
    assert (tmp_path / "srv/www/loopwright/index.html").exists()
