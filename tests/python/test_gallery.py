"""Every gallery example exports, passes the linters and runs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from harness import awkward
from harness.examples import own_tests, play
from harness.project import ROOT, export
from harness.workflows import agent, flow, tool

MISTAKES = ROOT / "gallery/find-the-mistakes.yaml"
EXAMPLES = sorted(set(ROOT.glob("gallery/*.yaml")) - {MISTAKES})
OUTSIDE_EXAMPLE = ROOT.parent / "shared/examples/alert-triage.yaml"
MYPY_CACHE = Path(sys.prefix) / "mypy-cache"

EVERY_TRANSPORT = {
    "web": tool(),
    "remote": tool(mcp={"url": "${TOOLS_URL}/mcp"}),
    "local": tool(mcp={"command": "server"}),
    "function": tool(python="mine:f"),
}


def python(*arguments, cwd):
    done = subprocess.run(
        [sys.executable, "-m", *arguments], cwd=cwd, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_projects_pass_ruff_and_strict_mypy(build, tmp_path):
    transports = flow({"a": agent(tools=list(EVERY_TRANSPORT))}, tools=EVERY_TRANSPORT)
    empty = flow({"end": {"kind": "end"}}, name="json")
    projects = [build(source) for source in (*EXAMPLES, awkward.workflow(), transports, empty)]
    folders = [project.folder for project in projects]
    python("ruff", "check", "--no-cache", *folders, cwd=tmp_path)
    python("ruff", "format", "--no-cache", "--diff", *folders, cwd=tmp_path)

    # One run for all, because reading LangChain's own types is most of the work.
    together = tmp_path / "together"
    for project in projects:
        shutil.copytree(project.folder / project.package, together / project.package)
        for test in project.folder.glob("tests/*.py"):
            shutil.copy(test, together / f"{test.stem}_{project.package}.py")
    python("mypy", "--strict", "--cache-dir", MYPY_CACHE, ".", cwd=together)


def test_the_example_with_mistakes_is_not_exported(tmp_path):
    assert export(MISTAKES, tmp_path / "project").returncode == 1
    assert not (tmp_path / "project").exists()


@pytest.mark.parametrize("source", [*EXAMPLES, OUTSIDE_EXAMPLE], ids=lambda path: path.stem)
def test_a_projects_own_tests_pass(build, source):
    if not source.exists():
        pytest.skip(f"{source} is absent")
    tests = [it for name, it in vars(own_tests(build(source))).items() if name.startswith("test_")]
    assert len(tests) == 3
    for test in tests:
        test()


def test_the_examples_scenarios_pass_under_pytest_with_no_key(build, tmp_path, monkeypatch):
    projects = [build(source) for source in EXAMPLES]
    for name in ("MODEL", "OPENAI_API_KEY", "ANTHROPIC_API_KEY"):
        monkeypatch.delenv(name)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(str(it.folder) for it in projects))
    tests = [project.folder / "tests/test_scenarios.py" for project in projects]
    python("pytest", "--import-mode=importlib", *tests, cwd=tmp_path)

    [graph] = [it.folder / it.package / "graph.py" for it in projects if "support" in it.package]
    graph.write_text(graph.read_text().replace("max_tool_calls=3", "max_tool_calls=2"))
    with pytest.raises(AssertionError, match="The model keeps looking"):
        python("pytest", "--import-mode=importlib", *tests, "-k", "looking", cwd=tmp_path)


def test_a_scenario_that_fails_in_rehearsal_fails_in_the_export(build, monkeypatch):
    unmet = {"Unmet": {"tools": {"idle": ["hangs"]}}}
    project = build(flow({"a": agent()}, tools={"idle": tool()}) | {"scenarios": unmet})
    monkeypatch.setenv("PYTHONPATH", str(project.folder))
    with pytest.raises(AssertionError, match="the run never got that far"):
        python("pytest", "tests/test_scenarios.py", cwd=project.folder)


@pytest.mark.parametrize("source", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_runs_on_the_real_clients(build, model, tools, monkeypatch, source):
    project = build(source)
    result = project.run(**play(project, model, tools, monkeypatch))
    while result["status"] == "paused":
        result = project.resume(next(iter(result["question"]["choices"])))
    assert result["reason"] is None, result
    assert result["usage"]["model_calls"] == len(model.seen) > 0
    assert tools.received
