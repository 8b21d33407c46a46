"""Approvals, in one process and across several."""

import asyncio
import json
import os
import pty
import subprocess
import sys

import pytest

from harness.model_server import Calls, call
from harness.project import ending, kinds, usage
from harness.server import Response
from harness.workflows import TEXT, agent, flow, one_agent, one_step, tool

RISKY = tool(effect="destructive")


@pytest.mark.usefixtures("each_provider")
def test_a_limit_holds_across_approvals(build, model, tools):
    model.will(call())
    project = build(one_agent(RISKY, max_tool_calls=2, on_limit="error"))
    assert (ending(project.run()), tools.received) == (("paused", "approval"), [])
    assert usage(project.resume("approve")) == (2, 2)
    result = project.resume("approve")
    assert (ending(result), len(model.seen), len(tools.received)) == (
        ("incomplete", "tool_limit"),
        3,
        2,
    )


def test_a_denial_goes_straight_back_to_the_model(build, model, tools):
    model.will(call(), "done")
    project = build(one_agent(RISKY | {"on_error": "raise"}))
    project.run()
    result = project.resume("deny", reason="Not today.")
    assert model.seen[1].envelopes[0]["error"].endswith("saying: Not today.")
    assert (result["status"], kinds(result), tools.received) == ("answered", ["refused_call"], [])


def test_a_retry_asks_again_only_if_its_arguments_change(build, tools):
    tools.will(Response("", 500), Response("", 500), "fine")
    project = build(one_step(RISKY | {"retries": 2, "retry_with": [{"detail": "b"}]}, detail="a"))
    assert project.run()["question"]["arguments"] == {"detail": "a"}
    assert project.resume("approve")["question"]["arguments"] == {"detail": "b"}
    result = project.resume("approve")
    assert (result["state"]["out"], usage(result), len(tools.received)) == ("fine", (0, 1), 3)


def test_a_fallback_needs_its_own_approval(build, tools):
    tools.will(Response("", 500))
    both = {"lookup": RISKY | {"fallback": "spare"}, "spare": RISKY}
    project = build(one_step(RISKY) | {"tools": both})
    project.run()
    assert (project.resume("approve")["question"]["tool"], len(tools.received)) == ("spare", 1)


def test_a_run_resumes_in_new_processes_with_its_counters(build, model, tools):
    offered = {"lookup": tool(), "erase": RISKY | {"http": {"url": "${TOOLS_URL}/erase"}}}
    nodes = {"a": agent(prompt="{job}", tools=list(offered), max_tool_calls=4, on_limit="error")}
    project = build(flow(nodes, tools=offered, state={"job": TEXT | {"input": True}}))
    model.will(Calls([("lookup", {}), ("erase", {})]))

    status, result, log = project.command("--input", "job=a=b 語")
    assert (status, result["state"]["job"], usage(result)) == (4, "a=b 語", (1, 2))
    assert f"--resume {result['pause_id']} --answer approve|deny" in log
    first = ("--resume", result["pause_id"], "--answer", "approve")
    status, result, _ = project.command(*first)
    assert status == 4
    status, _, log = project.command(*first)
    assert status == 2 and f"now waits at the pause {result['pause_id']}" in log
    status, result, _ = project.command("--resume", result["pause_id"], "--answer", "approve")
    assert (status, result["reason"], usage(result)) == (3, "tool_limit", (3, 4))
    assert [request.path for request in tools.received] == ["/lookup", "/erase"] * 2


def test_an_answer_is_for_the_workflow_that_asked(build, tools):
    project = build(one_step(RISKY))
    answer = ("--resume", project.command()[1]["pause_id"], "--answer", "approve")
    settings = project.folder / project.package / "settings.py"
    source = settings.read_text()
    settings.write_text(source.replace("/lookup", "/another"))
    status, _, refusal = project.command(*answer)
    assert (status, tools.received) == (2, []) and "has changed" in refusal
    settings.write_text(source)
    assert (project.command(*answer)[0], len(tools.received)) == (0, 1)


def test_a_denial_holds_though_the_tool_no_longer_needs_approval(build, tools):
    project = build(one_step(RISKY))
    project.run()
    object.__setattr__(project.module("settings").WORKFLOW.tools["lookup"], "needs_approval", False)
    assert (ending(project.resume("deny")), tools.received) == (("failed", "tool_error"), [])


def test_two_answers_at_once_run_the_tool_once_and_a_wrong_one_loses_nothing(build, tools, loop):
    project = build(one_step(RISKY))
    pauses = project.module("runtime.pauses")
    saved, graph = pauses.SavedRuns, project.module("graph").graph
    path = str(project.folder / "runs.sqlite")

    async def race():
        async with saved.open(graph, path) as one, saved.open(graph, path) as other:
            paused = (await one.start({}))["pause_id"]
            with pytest.raises(pauses.CannotResumeError, match="one of: approve, deny"):
                await one.resume(paused, "yes")
            both = (runs.resume(paused, "approve") for runs in (one, other))
            return await asyncio.gather(*both, return_exceptions=True)

    assert {type(outcome) for outcome in loop.run(race())} == {dict, pauses.CannotResumeError}
    assert len(tools.received) == 1


def test_a_terminal_is_asked_until_it_answers(build, tools):
    project = build(one_step(RISKY, detail="\u202eevil"))
    ours, theirs = pty.openpty()
    os.write(ours, b"maybe\napprove\n")
    command = [sys.executable, "-m", project.package]
    done = subprocess.run(
        command,
        cwd=project.folder,
        stdin=theirs,
        stderr=theirs,
        stdout=subprocess.PIPE,
        timeout=300,
    )
    shown = ""
    while "must be one of" not in shown:
        os.write(theirs, b".")
        shown += os.read(ours, 65536).decode()
        assert len(shown) < 10_000
    os.close(ours), os.close(theirs)
    assert r'May t call lookup with {"detail":"\u202eevil"}?' in shown
    assert (json.loads(done.stdout)["status"], len(tools.received)) == ("answered", 1)


def test_a_line_that_the_terminal_has_cut_is_asked_for_again(build, monkeypatch):
    terminal = build(one_step(RISKY)).module("runtime.terminal")
    lines = iter(["deny", "x" * 4095, "Too dear"])
    monkeypatch.setattr("builtins.input", lambda: next(lines))
    question = {"kind": "approval", "text": "May it?", "choices": {"approve": "", "deny": ""}}
    assert terminal.ask(question)["reason"] == "Too dear"
