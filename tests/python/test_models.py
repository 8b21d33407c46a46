"""Answers, state writes, and providers that fail."""

import pytest

from harness.model_server import Calls, Stopped, call, stubborn
from harness.project import ending, usage
from harness.server import Response
from harness.workflows import TEXT, agent, flow, one_agent, record, tool

SEVERITY = {"severity": {"type": "integer", "minimum": 1, "maximum": 10}}
RATED = one_agent(writes=["severity"]) | {"state": SEVERITY}


@pytest.mark.usefixtures("each_provider")
def test_a_severity_of_42_is_sent_back_with_no_tools_on_offer(build, model):
    model.will(call(), {"severity": 42}, 'Here:\n```json\n{"severity": 7.0, "extra": 1}\n```')
    result = build(RATED).run()
    assert '"maximum":10' in model.seen[0].system
    assert "severity must be at most 10" in model.seen[2].turns[-1].text
    assert not model.seen[2].tools
    assert result["state"] == {"routing_reason": "", "last_error": "", "severity": 7}


@pytest.mark.usefixtures("each_provider")
def test_an_answer_that_stays_invalid_writes_nothing(build, model):
    model.will({"severity": "5"}, {"severity": True}, '{"severity": NaN}')
    result = build(RATED).run()
    assert (ending(result), usage(result)) == (("failed", "invalid_output"), (3, 0))
    assert "severity" not in result["state"]


def test_writes_merge_and_the_total_is_validated(build, model):
    state = {
        "notes": {"type": "array", "items": TEXT, "merge": "append"},
        "cost": {"type": "number", "maximum": 5, "merge": "add"},
    }
    nodes = {name: agent(writes=["notes", "cost"], reads=["notes", "cost"]) for name in "ab"}
    model.will(
        {"notes": ["é"], "cost": 2.5}, {"notes": ["no"], "cost": 3}, {"notes": ["b"], "cost": 0.5}
    )
    result = build(flow(nodes, ("a", "b"), state=state)).run()
    assert model.seen[1].turns[0].text == 'Work.\n\nnotes:\n["é"]\n\ncost:\n2.5'
    assert "cost must be at most 5" in model.seen[2].text
    assert (result["state"]["notes"], result["state"]["cost"]) == (["é", "b"], 3)


def test_a_validator_added_to_an_answer_model_is_enforced(build, model):
    project = build(RATED)
    state = project.folder / project.package / "state.py"
    state.write_text(
        state.read_text() + "\n    def model_post_init(self, _):\n"
        "        assert self.severity != 3, 'never three'\n"
    )
    model.will({"severity": 3}, {"severity": 4})
    assert project.run()["state"]["severity"] == 4
    assert "never three" in model.seen[1].text


@pytest.mark.parametrize("arguments", ['{"detail": "cut', "[1]", "nonsense", '{"detail": NaN}'])
def test_arguments_that_do_not_parse_get_a_reply(build, model, tools, arguments):
    model.will(Calls([("lookup", arguments)]), "done")
    result = build(one_agent()).run()
    assert model.seen[1].envelopes[0]["error"] == "The arguments for lookup are not a JSON object."
    assert (result["status"], usage(result), tools.received) == ("answered", (2, 1), [])


@pytest.mark.usefixtures("each_provider")
def test_outages_are_retried_once_each_and_are_not_model_calls(build, model):
    model.will(Response({}, 429, {"retry-after": "7"}), Response({}, 503), "done")
    project = build(one_agent())
    result = project.run()
    assert (result["status"], usage(result), len(model.seen)) == ("answered", (1, 0), 3)
    assert project.waits == [7, 2]


@pytest.mark.parametrize("provider", ["openai", "anthropic", "ollama"])
def test_what_is_cut_off_is_neither_run_nor_written(build, model, tools, monkeypatch, provider):
    monkeypatch.setenv("MODEL", f"{provider}:scripted")
    model.will(Stopped(call("lookup", 2)), Stopped("The dose is 1"), "<think>Hm.</think>\n10 mg")
    result = build(one_agent()).run()
    assert [envelope["ok"] for envelope in model.seen[1].envelopes] == [True, False]
    assert "was cut off" in model.seen[2].turns[-1].text
    assert (result["answer"], len(tools.received)) == ("10 mg", 1)


@pytest.mark.usefixtures("each_provider")
def test_a_reply_that_the_provider_stops_is_a_refusal(build, model, tools):
    model.will(Stopped(call(), is_refusal=True))
    assert build(one_agent()).run()["error"] == "a gave no valid answer: it is a refusal."
    assert not tools.received


def test_ollama_gets_whole_schemas_and_its_arguments_stay_as_sent(build, model, tools, monkeypatch):
    monkeypatch.setenv("MODEL", "ollama:scripted")
    parameters = record(body=TEXT | {"maxLength": 99})
    unfinished = Response({"message": {"role": "assistant", "content": "It is"}, "done": False})
    calls = Calls([("lookup", {"body": "[1.10]"}), ("lookup", "nonsense")])
    model.will(calls, Response({}, 503, {"retry-after": "7"}), unfinished, "done")
    project = build(one_agent(tool(parameters=parameters)))
    assert (project.run()["answer"], project.waits) == ("done", [7, 2])
    assert (model.seen[0].schemas, model.seen[0].body["truncate"]) == (
        {"lookup": parameters},
        False,
    )
    assert [request.query for request in tools.received] == [{"body": ["[1.10]"]}]
    assert "not a JSON object" in model.seen[1].envelopes[1]["error"]


def test_a_model_that_hangs_times_out(build, silent_model):
    project = build(one_agent() | {"models": {"default": {"timeout_seconds": 0.1, "retries": 1}}})
    assert project.run()["error"] == "The model of a failed: it timed out."
    assert project.waits == [1]


def test_a_refused_key_is_not_retried_or_logged(build, model, caplog):
    model.will(Response({"error": {"message": "Wrong key sk-openai-0123456789"}}, 401))
    result = build(one_agent()).run()
    assert (ending(result), len(model.seen)) == (("failed", "model_error"), 1)
    assert "Wrong key [redacted]" in caplog.text


def test_signed_reasoning_goes_back_to_anthropic(build, model, monkeypatch):
    monkeypatch.setenv("MODEL", "anthropic:scripted")
    model.will(call(), "done")
    build(one_agent()).run()
    assert model.seen[1].body["messages"][1]["content"][0]["signature"] == "signed"


@pytest.mark.parametrize(
    ("provider", "name", "longest"),
    [
        ("openai", "gpt-5-pro", lambda body: body["max_completion_tokens"]),
        ("", "claude-scripted", lambda body: body["max_tokens"]),
        ("anthropic", "scripted", lambda body: body["max_tokens"]),
        ("ollama", "scripted:8b", lambda body: body["options"]["num_predict"]),
    ],
)
def test_a_node_uses_its_own_model_and_settings(build, model, provider, name, longest):
    model.will(stubborn())
    models = {"other": {"provider": provider, "name": name, "max_output_tokens": 77}}
    result = build(one_agent(model="other", max_tool_iterations=2) | {"models": models}).run()
    assert (result["status"], usage(result)) == ("answered", (3, 2))
    assert (model.seen[0].body["model"], longest(model.seen[0].body)) == (name, 77)
