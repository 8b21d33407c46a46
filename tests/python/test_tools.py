"""The six steps of the tool wrapper, over HTTP."""

import json

import pytest

from harness.model_server import Calls, call
from harness.project import ending, kinds
from harness.server import DROP, HANG, Response
from harness.workflows import FOUND, TEXT, one_agent, one_step, record, tool

SECRET = "s3cret/to+ken-0001"
GOOD = {"found": True}
BROKEN = {
    "an HTML page": f"<!DOCTYPE html><html><h1>502 PAYLOAD</h1>{SECRET}</html>",
    "cut off": f'{{"found": true, "PAYLOAD": "{SECRET}", "mo',
    "reported an error": {"found": True, "error": f"PAYLOAD {SECRET}"},
    "status 429": Response(f"PAYLOAD {SECRET}", 429),
    "status 500": Response({"ok": False, "error": f"PAYLOAD {SECRET}"}, 500),
    "wrong shape": {"found": f"PAYLOAD {SECRET}"},
}


@pytest.fixture(autouse=True)
def one_call(model, monkeypatch):
    monkeypatch.setenv("ACCESS", SECRET)
    model.will(call(detail="full"), "done")


def guarded(**settings):
    http = {"url": "${TOOLS_URL}/lookup", "headers": {"Authorization": "Bearer ${ACCESS}"}}
    return tool(http=http, returns=FOUND, retry_with=[{"detail": "brief"}], **settings)


def details(tools):
    return [request.query["detail"][0] for request in tools.received]


@pytest.mark.usefixtures("each_provider")
@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_reply_is_retried_logged_and_never_shown(build, model, tools, caplog, cause):
    tools.will(BROKEN[cause])
    project = build(one_agent(guarded()))
    result = project.run()
    assert (details(tools), project.waits) == (["full", "brief", "brief"], [1, 2])
    assert tools.received[0].headers["authorization"] == f"Bearer {SECRET}"
    [envelope] = model.seen[1].envelopes
    assert cause in envelope["error"] and "Do not invent" in envelope["error"]
    assert "PAYLOAD" not in model.seen[1].text + json.dumps(result)
    logged = [line for line in caplog.messages if "attempt" in line]
    assert len(logged) == 3 and SECRET not in caplog.text
    for number, line in enumerate(logged, 1):
        assert f"run {result['run_id']}: tool lookup, attempt {number}" in line
        assert cause in line and "PAYLOAD" in line and "[redacted]" in line
    assert (kinds(result), result["usage"]["tool_calls"]) == (["degraded_tool"], 1)


def test_a_tool_that_hangs_is_retried_and_the_recovery_is_noted(build, model, tools):
    tools.will(lambda request: HANG if request.query["detail"] == ["full"] else GOOD)
    result = build(one_agent(guarded(timeout_seconds=1))).run()
    assert model.seen[1].envelopes == [{"ok": True, "error": "", "value": GOOD}]
    assert kinds(result) == ["degraded_tool"]


@pytest.mark.parametrize("on_error", ["return_error", "return_none"])
def test_a_write_that_times_out_has_an_unknown_outcome(build, model, tools, on_error):
    tools.will(HANG)
    lookup = tool(
        effect="write", timeout_seconds=0.3, retries=2, fallback="spare", on_error=on_error
    )
    project = build(one_agent() | {"tools": {"lookup": lookup, "spare": tool()}})
    result = project.run()
    assert "outcome is unknown" in model.seen[1].envelopes[0]["error"]
    assert (project.waits, kinds(result)) == ([], ["degraded_tool"])


@pytest.mark.parametrize("silence", [DROP, Response("", 303), Response("", 504)])
@pytest.mark.parametrize(("effect", "requests"), [("write", 1), ("read", 3)])
def test_a_write_whose_answer_is_lost_is_not_repeated(
    build, model, tools, silence, effect, requests
):
    tools.will(silence)
    offered = {"lookup": tool(effect=effect, retries=1, fallback="spare"), "spare": tool(retries=0)}
    build(one_agent() | {"tools": offered}).run()
    assert len(tools.received) == requests
    assert ("is unknown" in model.seen[1].envelopes[0]["error"]) == (effect == "write")


@pytest.mark.parametrize(
    ("settings", "headers", "waits"),
    [
        ({"retry_delay_seconds": 20}, {}, [20, 40, 60]),
        ({"backoff": False}, {}, [1, 1, 1]),
        ({}, {"retry-after": "3"}, [3, 3, 4]),
        ({}, {"retry-after": "Fri, 01 Jan 2100 00:00:00 GMT"}, [60, 60, 60]),
    ],
)
def test_waits_double_honour_retry_after_and_stop_at_a_minute(
    build, tools, settings, headers, waits
):
    tools.will(Response("", 503, headers))
    project = build(one_agent(tool(retries=3, **settings)))
    project.run()
    assert project.waits == waits


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ({"ok": False, "error": "no rate for JPY"}, "no rate for JPY"),
        ({"success": False, "message": f"bad key {SECRET}"}, "bad key [redacted]"),
        (Response({"error": {"message": "x" * 600}}, 422), "x" * 500),
        (Response("<html>PAYLOAD</html>", 404), "status 404"),
    ],
)
def test_a_tool_that_declines_is_heard_and_not_retried(build, model, tools, reply, message):
    tools.will(reply)
    build(one_agent() | {"tools": {"lookup": guarded(fallback="spare"), "spare": tool()}}).run()
    assert len(tools.received) == 1
    assert model.seen[1].envelopes[0]["error"] == f"lookup declined: {message}"


@pytest.mark.parametrize(
    ("reply", "returns", "value"),
    [
        ({"ok": True, "error": None, "value": GOOD}, FOUND, GOOD),
        ({"error": "E12"}, record(error=TEXT), {"error": "E12"}),
        ("[INFO] ready", {}, "[INFO] ready"),
        ("<html>A page</html>", TEXT, "<html>A page</html>"),
        ("42", TEXT, "42"),
        ("42", {"type": "integer"}, 42),
        (Response("", 204), {}, None),
        ({"echo": f"Bearer {SECRET}"}, {}, {"echo": "Bearer [redacted]"}),
    ],
)
def test_good_replies(build, tools, reply, returns, value):
    tools.will(reply)
    result = build(one_step(guarded() | {"returns": returns})).run()
    assert (result["state"]["out"], result["notices"]) == (value, [])


def test_raise_fails_the_node_and_cancels_the_rest_of_the_round(build, model, tools):
    model.will(Calls([("lookup", {"detail": name}) for name in "abc"]))
    tools.will(GOOD, Response("", 500))
    result = build(one_agent(tool(on_error="raise", retries=0))).run()
    assert (ending(result), details(tools)) == (("failed", "tool_error"), ["a", "b"])


def test_return_none_says_nothing_to_the_model_but_leaves_a_notice(build, model, tools):
    tools.will(Response("", 500))
    result = build(one_agent(tool(on_error="return_none"))).run()
    assert model.seen[1].envelopes == [{"ok": False, "error": "", "value": None}]
    assert kinds(result) == ["degraded_tool"]


@pytest.mark.parametrize(
    ("choice", "status", "shown"),
    [("value", "answered", [True]), ("error", "answered", [False]), ("fail", "failed", [])],
)
def test_ask_person_pauses_once(build, model, tools, choice, status, shown):
    tools.will(Response("", 500))
    project = build(one_agent(guarded(on_error="ask_person")))
    assert ending(project.run()) == ("paused", "tool_error")
    assert "found is missing" in project.resume("value", value={})["question"]["problem"]
    assert project.resume(choice, value=GOOD)["status"] == status
    assert [envelope["ok"] for envelope in model.seen[-1].envelopes] == shown
    assert len(tools.received) == 3


@pytest.mark.parametrize(("spare", "status"), [(GOOD, "answered"), (Response("", 500), "failed")])
def test_the_fallback_gets_the_first_arguments_and_then_on_error_applies(
    build, tools, spare, status
):
    tools.will(lambda request: spare if request.path == "/spare" else Response("", 502))
    both = {
        "lookup": guarded(retries=1, fallback="spare", on_error="raise"),
        "spare": tool(http={"url": "${TOOLS_URL}/spare"}, retries=0),
    }
    result = build(one_agent() | {"tools": both}).run()
    assert (result["status"], details(tools)) == (status, ["full", "brief", "full"])
    assert result["notices"][0]["message"] == "lookup stayed broken, so spare was tried."


def test_a_model_sees_a_value_cut_and_state_gets_it_whole(build, model, tools):
    tools.will("語" * 300)
    build(one_agent(tool(max_result_chars=100))).run()
    assert (
        model.seen[1].envelopes[0]["value"] == "語" * 100 + "… [cut: 100 of 300 characters shown]"
    )
    assert build(one_step(tool(max_result_chars=100))).run()["state"]["out"] == "語" * 300
