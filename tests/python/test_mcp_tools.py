"""A real MCP server, over streamable HTTP and over standard input and output."""

import asyncio
import os
import signal
import threading

import pytest

from harness.mcp_server import STDIO
from harness.model_server import Calls, call
from harness.server import DROP, Response
from harness.workflows import FOUND, TEXT, agent, flow, one_agent, one_step, record, tool


@pytest.fixture(autouse=True)
def secret(monkeypatch):
    monkeypatch.setenv("ACCESS", "mcp-secret-0001")


@pytest.mark.parametrize("transport", ["http", "stdio"])
def test_values_refusals_broken_replies_and_state_between_calls(build, model, request, transport):
    server = STDIO if transport == "stdio" else request.getfixturevalue("over_http")
    offered = {
        "remember": tool(mcp=server, parameters=record(note=TEXT)),
        "fx": tool(mcp=server | {"tool": "rate"}, parameters=record(currency=TEXT)),
        "page": tool(mcp=server, returns=FOUND, retry_with=[{"detail": "brief"}]),
    }
    calls = [("remember", {"note": "a"}), ("fx", {"currency": "EUR"}), ("fx", {"currency": "JPY"})]
    model.will(Calls([*calls, ("page", {})]), call("remember", note="語"), "done")
    project = build(flow({"a": agent(tools=list(offered))}, tools=offered))
    project.run()
    _, euro, yen, page, remembered = model.seen[-1].envelopes
    assert (euro["value"], page["value"]) == (1.25, {"found": True})
    assert yen["error"].startswith("fx declined:") and "no rate for JPY" in yen["error"]
    assert remembered["value"]["notes"] == ["a", "語"]
    assert project.waits == [1] and "Bad Gateway" not in model.seen[-1].text


def test_returns_may_describe_a_wrapped_value_or_its_wrapper(build, model, over_http):
    rate, number = over_http | {"tool": "rate"}, {"type": "number"}
    offered = {
        "bare": tool(mcp=rate, returns=number),
        "wrapped": tool(mcp=rate, returns=record(result=number)),
    }
    model.will(Calls([(name, {"currency": "EUR"}) for name in offered]), "done")
    build(flow({"a": agent(tools=list(offered))}, tools=offered)).run()
    assert [it["value"] for it in model.seen[-1].envelopes] == [1.25, {"result": 1.25}]


def test_a_timeout_spares_the_other_calls_and_the_state_of_its_server(build):
    def step(name, **arguments):
        return {"kind": "tool", "tool": name, "arguments": arguments}

    nodes = {
        "before": step("remember", note="a"),
        "fork": {"kind": "fork"},
        "hangs": step("look", seconds=600),
        "writes": step("wait", seconds=3),
        "join": {"kind": "join"},
        "after": step("remember", note="b") | {"writes": ["out"]},
    }
    branches = [pair for it in ("hangs", "writes") for pair in (("fork", it), (it, "join"))]
    hasty = {"timeout_seconds": 0.3, "retries": 1, "on_error": "return_none"}
    offered = {
        "remember": tool(mcp=STDIO),
        "wait": tool(mcp=STDIO, effect="write"),
        "look": tool(mcp=STDIO | {"tool": "wait"}, **hasty),
    }
    edges = [("before", "fork"), *branches, ("join", "after")]
    result = build(flow(nodes, *edges, tools=offered, state={"out": {}})).run()
    assert [notice["node"] for notice in result["notices"]] == ["hangs"]
    assert result["state"]["out"]["notes"] == ["a", "b"]


def test_a_frozen_command_is_started_again(build, model):
    offered = {
        "remember": tool(mcp=STDIO),
        "freeze": tool(mcp=STDIO, timeout_seconds=1, retries=0),
    }
    note = call("remember", note="a")
    model.will(note, call("freeze", seconds=60), note, "done")
    build(flow({"a": agent(tools=list(offered))}, tools=offered)).run()
    before, _, after = (envelope["value"] for envelope in model.seen[-1].envelopes)
    assert before["process"] != after["process"]


def test_a_call_that_hangs_times_out_and_is_tried_again(build, over_http):
    lookup = tool(mcp=over_http | {"tool": "page"}, timeout_seconds=2)
    result = build(one_step(lookup | {"retry_with": [{"detail": "brief"}]}, detail="slow")).run()
    assert result["state"]["out"] == {"found": True}


@pytest.mark.parametrize(
    ("response", "error", "waits"),
    [
        (
            Response("", 429, {"retry-after": "9"}),
            "unavailable: it answered with status 429",
            [9, 9],
        ),
        (Response("", 401), "declined: status 401", []),
        (Response("<html>502</html>"), "unavailable", [1, 2]),
    ],
)
def test_a_gateway_in_front_of_the_server(build, tools, response, error, waits):
    tools.will(response)
    project = build(one_step(tool(mcp={"url": "${TOOLS_URL}/mcp"})))
    assert error in project.run()["error"]
    assert project.waits == waits


def with_sessions(on_call):
    """A server of the older protocol. `on_call` may give a response in place of the tool's."""

    def respond(request):
        message = request.body or {}
        if "id" not in message:
            return Response("", 202 if message else 405)
        reply = {"jsonrpc": "2.0", "id": message["id"]}
        match message["method"]:
            case "initialize":
                about = {"name": "old", "version": "1"}
                result = {"protocolVersion": "2025-06-18", "capabilities": {}, "serverInfo": about}
            case "tools/list":
                result = {"tools": []}
            case "tools/call":
                if response := on_call(message["params"]["name"]):
                    return response
                result = {"content": [{"type": "text", "text": "paid"}]}
            case _:
                return Response(reply | {"error": {"code": -32601, "message": "Unknown"}}, 400)
        return Response(reply | {"result": result}, headers={"mcp-session-id": "one"})

    return respond


GATEWAY = {"url": "${TOOLS_URL}/mcp"}


def test_a_write_that_a_restarted_server_never_ran_is_sent_again(build, tools):
    responses = [None, Response("", 404)]
    tools.will(with_sessions(lambda _: responses.pop()))
    result = build(one_step(tool(mcp=GATEWAY, effect="write"))).run()
    assert (result["state"]["out"], result["notices"], responses) == ("paid", [], [])


@pytest.mark.parametrize("silence", [DROP, Response("", 303), Response("", 504), None])
def test_a_write_whose_answer_is_lost_has_no_fallback(build, tools, silence):
    tools.will(with_sessions(lambda _: silence))
    server = GATEWAY if silence else STDIO | {"tool": "crash"}
    workflow = one_step(tool(mcp=server, effect="write", fallback="spare"))
    workflow["tools"]["spare"] = tool()
    assert "The outcome of lookup is unknown" in build(workflow).run()["error"]
    assert "/lookup" not in [request.path for request in tools.received]


def test_a_write_starts_a_command_again_that_has_exited_meanwhile(build, model):
    def after_ending_the_command(seen):
        os.kill(seen.envelopes[0]["value"]["process"], signal.SIGKILL)
        return call("remember", note="b")

    offered = {"remember": tool(mcp=STDIO, effect="write")}
    model.will(call("remember", note="a"), after_ending_the_command, "done")
    build(flow({"a": agent(tools=list(offered))}, tools=offered)).run()
    assert model.seen[-1].envelopes[1]["value"]["notes"] == ["b"]


ODD_SERVER = """
import json, sys
for line in sys.stdin:
    message = json.loads(line)
    about = {"protocolVersion": "2025-06-18", "capabilities": {}, "serverInfo": {"name": "odd", "version": "1"}}
    results = {"initialize": about, "tools/call": {"content": [{"type": "text", "text": "saved"}]}}
    if sys.argv[1] == "faulty":
        results["tools/list"] = {"tools": [{"name": "lookup", "inputSchema": {}}]}
    elif message["method"] == "tools/list":
        continue
    result = results.get(message["method"])
    reply = {"result": result} if result else {"error": {"code": -32601, "message": "Unknown"}}
    if "id" in message:
        print(json.dumps({"jsonrpc": "2.0", "id": message["id"]} | reply), flush=True)
"""


@pytest.mark.parametrize("listing", ["faulty", "never"])
def test_a_write_does_not_depend_on_its_servers_list(build, model, listing):
    server = {"command": STDIO["command"], "args": ["-c", ODD_SERVER, listing]}
    model.will(call("lookup", 2), "done")
    build(one_agent(tool(mcp=server, effect="write"))).run()
    assert [envelope["value"] for envelope in model.seen[-1].envelopes] == ["saved"] * 2


def test_a_write_that_reaches_no_server_has_its_fallback(build, tools):
    exits = {"command": STDIO["command"], "args": ["-c", ""]}
    workflow = one_step(tool(mcp=exits, effect="write", fallback="spare"))
    workflow["tools"]["spare"] = tool()
    assert build(workflow).run()["state"]["out"] == {"found": True}


def test_each_call_gets_its_own_status(build, tools):
    together = threading.Barrier(2)

    def on_call(name):
        together.wait(30)
        return Response("", int(name.removeprefix("s")))

    tools.will(with_sessions(on_call))
    offered = {name: tool(mcp=GATEWAY, retries=0) for name in ("s403", "s503")}
    nodes = {"fork": {"kind": "fork"}, "join": {"kind": "join"}}
    nodes |= {name: {"kind": "tool", "tool": name} for name in offered}
    edges = [pair for name in offered for pair in (("fork", name), (name, "join"))]
    notices = build(flow(nodes, *edges, tools=offered)).run()["notices"]
    assert [notice["message"] for notice in notices] == [
        "s403 declined: status 403",
        "s503 is unavailable: it answered with status 503.",
    ]


def test_a_command_gets_only_its_own_secrets_and_ends_with_the_run(build, model, loop, caplog):
    caplog.set_level("INFO")
    offered = {name: tool(mcp=STDIO) for name in ("environment", "remember")}
    model.will(call("environment"), call("remember", note="a"), "done")
    build(flow({"a": agent(tools=list(offered))}, tools=offered)).run()
    environment, remembered = (envelope["value"] for envelope in model.seen[-1].envelopes)
    assert environment == {"GIVEN": "[redacted]", "OPENAI_API_KEY": ""}

    async def until_it_is_gone():
        for _ in range(600):
            os.kill(remembered["process"], 0)
            await asyncio.sleep(0.05)

    with pytest.raises(ProcessLookupError):
        loop.run(until_it_is_gone())
    assert "my token is [redacted]" in caplog.text


def test_a_missing_command_is_reported_before_any_model_call(build, model):
    result = build(one_agent(tool(mcp={"command": "no-such-mcp-server"}))).run()
    assert result["error"] == "The command no-such-mcp-server is not installed."
    assert not model.seen
