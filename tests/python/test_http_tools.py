"""Addresses, and what tool steps send and write."""

import pytest

from harness.model_server import call
from harness.project import ending, kinds
from harness.server import Response
from harness.workflows import TEXT, flow, one_agent, one_step, record, tool

NUMBER = {"type": "number"}


def at(url, method="GET", **properties):
    return tool(
        http={"method": method, "url": "${TOOLS_URL}" + url}, parameters=record(**properties)
    )


def test_values_in_an_address_are_escaped_and_never_expanded(build, model, tools):
    model.will(call(id="../a b?c=#${MODEL}{q}語", q="x&y=1", tags=["a", 2], fixed="no"), "done")
    build(one_agent(at("/items/{id}?fixed=1&q={q}", id=TEXT, q=TEXT))).run()
    assert tools.received[0].target == (
        "/items/..%2Fa%20b%3Fc%3D%23%24%7BMODEL%7D%7Bq%7D%E8%AA%9E?fixed=1&q=x%26y%3D1&tags=a&tags=2"
    )


@pytest.mark.parametrize("arguments", [{"id": ".."}, {"id": "."}, {"id": ""}, {}])
def test_a_value_cannot_name_another_path(build, model, tools, arguments):
    model.will(call(**arguments), "done")
    build(one_agent(at("/items/{id}", "DELETE", id=TEXT))).run()
    assert not tools.received
    assert "id is needed" in model.seen[1].envelopes[0]["error"]


def test_redirects_are_followed_only_within_the_origin(build, model, tools):
    tools.will(
        Response("", 307, {"location": "/moved"}), Response("", 307, {"location": model.url})
    )
    result = build(one_step(tool(retries=0))).run()
    assert [request.path for request in tools.received] == ["/lookup", "/moved"]
    assert "status 307" in result["error"] and not model.seen


def test_a_secret_inside_an_address_stays_out_of_the_log(build, tools, monkeypatch, caplog):
    token = "T0123456789abcdefghijklmn"
    monkeypatch.setenv("HOOK", f"{tools.url}/hooks/{token}")
    tools.will(lambda request: Response(f'{request.target} {{"password": "hunter2"}}', 500))
    caplog.set_level("INFO")
    build(one_step(tool(http={"url": "${HOOK}"}))).run()
    assert "HTTP Request" in caplog.text and "/hooks/[redacted]" in caplog.text
    assert token not in caplog.text and "hunter2" not in caplog.text


def test_a_dummy_provider_key_is_no_secret(build, tools, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "anything")
    tools.will("Ask anything.")
    assert build(one_step(tool())).run()["state"]["out"] == "Ask anything."


def test_a_lone_placeholder_keeps_its_type_unless_text_is_wanted(build, tools):
    nullable = {"type": ["string", "null"]}
    lookup = at("/{id}", "POST", id=TEXT, size=NUMBER, label=TEXT, note=nullable, more={})
    more = {"all": ["{it}", "n={it.n}", 1.5]}
    workflow = one_step(lookup, id="7", size="{it.n}", label="{it.n}", note="{it.s}", more=more)
    workflow["state"]["it"] = record(n=NUMBER, s=TEXT) | {"required": ["n"], "input": True}
    build(workflow).run(it={"n": 2.0})
    sent = {"size": 2, "label": "2", "note": None, "more": {"all": [{"n": 2}, "n=2", 1.5]}}
    assert (tools.received[0].path, tools.received[0].body) == ("/7", sent)


@pytest.mark.parametrize(
    ("items", "reply", "written"),
    [
        (NUMBER, [1, 2], [1, 2]),
        (NUMBER, 3, [3]),
        ({"type": "array"}, [1, 2], [[1, 2]]),
        (NUMBER, ["one"], []),
    ],
)
def test_a_step_appends_a_list_or_one_item(build, tools, items, reply, written):
    tools.will(reply)
    state = {"out": {"type": "array", "items": items, "merge": "append"}}
    result = build(one_step(tool()) | {"state": state}).run()
    assert result["state"]["out"] == written
    assert result["reason"] == (None if written else "invalid_output")


@pytest.mark.parametrize(
    ("on_error", "expected"),
    [("return_error", ("failed", "tool_error")), ("return_none", ("answered", None))],
)
def test_only_return_none_lets_a_step_carry_on(build, tools, on_error, expected):
    tools.will(Response("", 500))
    step = {"kind": "tool", "tool": "lookup"}
    result = build(flow({"t": step}, tools={"lookup": tool(on_error=on_error)})).run()
    assert (ending(result), kinds(result)) == (expected, ["degraded_tool"])
