"""Runs whose process is killed."""

import re
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import pytest

from harness.model_server import ModelServer, call
from harness.project import Project, ending, kinds, usage
from harness.server import HANG, Response, ToolServer
from harness.workflows import TEXT, agent, flow, one_agent, one_step, tool

Build = Callable[..., Project]


def hanging(reached: threading.Event) -> Callable[[Any], Response]:
    def reply(_: Any) -> Response:
        reached.set()
        return HANG

    return reply


@contextmanager
def running(project: Project, reached: threading.Event, *arguments: str) -> Iterator[Any]:
    """The log of a process that has come to a call that hangs. It is killed afterwards."""
    command = [sys.executable, "-m", project.package, *arguments]
    pipes = {"stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=project.folder, text=True, **pipes) as process:
        try:
            assert reached.wait(120)
            yield process.stderr
        finally:
            process.kill()


def run_id_in(log: Any) -> str:
    return next(filter(None, (re.search(r"run (\w+): started", line) for line in log)))[1]


def test_a_killed_run_repeats_only_the_read_that_it_was_in(
    build: Build, model: ModelServer, tools: ToolServer
) -> None:
    reached = threading.Event()
    model.will(call(detail="one"), call(detail="two"), "done")
    tools.will(Response("", 500), "first", hanging(reached), "second")
    workflow = one_agent(tool(retry_delay_seconds=0.01), prompt="{job}")
    project = build(workflow | {"state": {"job": TEXT | {"input": True}}})
    with running(project, reached, "--input", "job=Look.") as log:
        run_id = run_id_in(log)
        status, _, refusal = project.command("--resume", run_id)
        assert status == 2 and "going on in another process" in refusal

    graph = project.folder / project.package / "graph.py"
    source = graph.read_text()
    graph.write_text(source.replace("{job}", "{job}!"))
    status, _, refusal = project.command("--resume", run_id)
    assert status == 2 and "has changed" in refusal
    graph.write_text(source)

    status, result, _ = project.command("--resume", run_id)
    assert (status, result["run_id"], usage(result)) == (0, run_id, (3, 2))
    assert (len(model.seen), kinds(result)) == (3, ["degraded_tool"])
    assert [it["value"] for it in model.seen[2].envelopes] == ["first", "second"]
    assert [it.query["detail"][0] for it in tools.received] == ["one", "one", "two", "two"]
    assert project.command("--resume", run_id)[0] == 2


def test_an_approved_call_that_was_cut_off_has_an_unknown_outcome(
    build: Build, tools: ToolServer
) -> None:
    reached = threading.Event()
    tools.will(hanging(reached))
    project = build(one_step(tool(effect="destructive", retries=2)))
    paused = project.command()[1]
    answer = ("--resume", paused["pause_id"], "--answer", "approve")
    with running(project, reached, *answer):
        pass
    status, _, refusal = project.command(*answer)
    assert status == 2 and f"--resume {paused['run_id']} alone" in refusal
    result = project.command("--resume", paused["run_id"])[1]
    assert (ending(result), len(tools.received)) == (("failed", "tool_error"), 1)
    assert "outcome is unknown" in result["error"]


def test_recovered_branches_keep_to_the_limit_on_model_calls(
    build: Build, model: ModelServer, tools: ToolServer
) -> None:
    reached = threading.Event()
    hang = hanging(reached)
    # One branch hangs in a read, until the other has used up the calls and hangs too.
    replies = iter(["fine", "fine"])
    tools.will(lambda it: HANG if it.path == "/slow" else next(replies, None) or hang(it))
    model.will(lambda seen: call(seen.tools[0]))
    offered = {"slow": tool(http={"url": "${TOOLS_URL}/slow"}), "quick": tool()}
    nodes = {"f": {"kind": "fork"}, "a": agent(tools=["slow"]), "b": agent(tools=["quick"])}
    edges = map(tuple, ["fa", "fb", "aj", "bj"])
    limits = {"max_model_calls": 4}
    project = build(flow(nodes | {"j": {"kind": "join"}}, *edges, tools=offered, limits=limits))
    with running(project, reached) as log:
        run_id = run_id_in(log)
    tools.will("fine")
    result = project.command("--resume", run_id)[1]
    assert (ending(result), usage(result)[0]) == (("incomplete", "model_call_limit"), 4)
    assert len(model.seen) == 4


@pytest.mark.parametrize(
    ("reply", "returns", "kept"),
    [
        ("it is token-0123456789", {}, b"it is [redacted]"),
        (r'{"k": "it is token\u002d0123456789"}', {"type": "object"}, b"it is [redacted]"),
        (Response("it is Bearer eyJ0123456789", 401), {}, b"it is Bearer [redacted]"),
        (Response("it is Bearer eyJ0123456789", 500), {}, b"status 500"),
    ],
)
def test_no_secret_is_written_down(build, tools, monkeypatch, reply, returns, kept):
    monkeypatch.setenv("SHOP_TOKEN", "token-0123456789")
    tools.will(reply)
    workflow = one_step(tool(returns=returns, retries=0))
    workflow["tools"]["risky"] = tool(effect="destructive")
    workflow["nodes"]["u"] = {"kind": "tool", "tool": "risky"}
    workflow["nodes"]["f"] = {"kind": "tool", "tool": "risky"}
    workflow["edges"] += [{"from": "t", "to": "u"}, {"from": "t", "to": "f", "failure": True}]
    project = build(workflow)
    assert project.command()[0] == 4
    saved = b"".join(it.read_bytes() for it in project.folder.glob("runs.sqlite*") if it.is_file())
    assert kept in saved and b"0123456789" not in saved
