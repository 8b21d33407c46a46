"""Rounds, calls, the warning and the limits on a whole run, with both real clients."""

import pytest

from harness.model_server import Calls, call, stubborn
from harness.project import ending, kinds, usage
from harness.server import Response
from harness.workflows import TEXT, agent, edge, flow, one_agent, tool

pytestmark = pytest.mark.usefixtures("each_provider")

CEILING = one_agent(max_tool_calls=3, on_limit="error")


def test_a_ceiling_of_three_stops_a_model_that_keeps_asking(build, model, tools):
    model.will(call())
    result = build(CEILING).run()
    assert (len(model.seen), len(tools.received)) == usage(result) == (4, 3)
    assert ending(result) == ("incomplete", "tool_limit")
    assert all(seen.tools == ["lookup"] for seen in model.seen)


def test_a_first_lookup_that_works_costs_two_and_one(build, model, tools):
    model.will(call(), "It is there.")
    result = build(CEILING).run()
    assert (len(model.seen), len(tools.received)) == usage(result) == (2, 1)
    assert (result["status"], result["answer"], result["notices"]) == (
        "answered",
        "It is there.",
        [],
    )
    assert model.seen[1].results == ['{"ok":true,"error":"","value":{"found":true}}']


def test_an_oversized_batch_runs_nothing(build, model, tools):
    model.will(call("lookup", 4))
    result = build(CEILING).run()
    assert (ending(result), usage(result)) == (("incomplete", "tool_limit"), (1, 0))
    assert not tools.received
    assert kinds(result) == ["refused_call"] * 4


@pytest.mark.parametrize(
    ("last", "reason"), [(Response({}, 400), "model_error"), ("", "invalid_output")]
)
def test_other_errors_at_the_ceiling_are_not_a_limit(build, model, last, reason):
    model.will(call("lookup", 3), last)
    assert ending(build(CEILING).run()) == ("failed", reason)


def test_the_warning_comes_once_after_round_twelve_and_the_run_ends(build, model, tools):
    model.will(stubborn())
    warning = "{topic}: {used}/{limit} {unit}, {remaining} left"
    workflow = one_agent(max_tool_iterations=15, iteration_warning_message=warning)
    result = build(workflow | {"state": {"topic": TEXT | {"default": "Rates"}}}).run()
    sent = "Rates: 12/15 rounds, 3 left"
    assert [seen.text.count("Rates:") for seen in model.seen] == [0] * 12 + [1] * 4
    assert model.seen[12].results[11].endswith(sent)
    assert [bool(seen.tools) for seen in model.seen] == [True] * 15 + [False]
    assert "Give your final answer now" in model.seen[15].turns[-1].text
    assert (result["status"], usage(result), len(tools.received)) == ("answered", (16, 15), 15)
    assert kinds(result) == ["forced_answer"]


def test_there_is_no_way_back_to_the_tools(build, model, tools):
    model.will(call())
    result = build(one_agent(max_tool_iterations=15)).run()
    assert (ending(result), usage(result)) == (("failed", "invalid_output"), (18, 15))
    assert len(tools.received) == 15


def test_calls_set_the_warning_off_first_and_are_refused_one_by_one(build, model, tools):
    model.will(stubborn(times=4))
    result = build(one_agent(max_tool_calls=10, iteration_warning_message="<{used} {unit}>")).run()
    assert model.seen[2].results[-1].endswith("<8 calls>")
    assert (usage(result), len(tools.received)) == ((4, 10), 10)
    assert kinds(result) == ["refused_call", "refused_call", "forced_answer"]


def test_a_mark_of_zero_sends_no_warning(build, model):
    model.will(stubborn())
    build(one_agent(max_tool_iterations=1, max_tool_calls=1, iteration_warning_message="!!")).run()
    assert "!!" not in model.seen[-1].text


@pytest.mark.parametrize(
    ("on_limit", "expected"),
    [("error", ("answered", "rescue", ["failure_edge"])), ("end", ("incomplete", "a", []))],
)
def test_error_takes_the_failure_edge_and_end_does_not(build, model, on_limit, expected):
    model.will(stubborn())
    nodes = {
        "a": agent(tools=["lookup"], max_tool_iterations=2, on_limit=on_limit),
        "rescue": agent(prompt="{last_error}"),
    }
    workflow = flow(nodes, edge("a", "rescue", failure=True), tools={"lookup": tool()})
    result = build(workflow).run()
    assert (result["status"], result["node"], kinds(result)[1:]) == expected
    assert result["state"]["last_error"] == "tool_limit: a asked for more than its 2 tool rounds."


def test_unknown_and_misshapen_calls_count_and_are_told_why(build, model, tools):
    model.will(Calls([("search", {}), ("lookup", {"detail": 5})]), "done")
    result = build(one_agent()).run()
    assert [envelope["error"] for envelope in model.seen[1].envelopes] == [
        "There is no tool named search. The tools are: lookup.",
        "The arguments for lookup are wrong: detail must be of type string.",
    ]
    assert (usage(result), tools.received) == ((2, 2), [])


def test_a_run_stops_before_the_model_call_past_its_limit(build, model):
    model.will(call())
    result = build(one_agent() | {"limits": {"max_model_calls": 3}}).run()
    assert (ending(result), len(model.seen)) == (("incomplete", "model_call_limit"), 3)


def test_the_time_limit_cuts_a_call_short(build, silent_model):
    result = build(one_agent() | {"limits": {"max_seconds": 0.2}}).run()
    assert ending(result) == ("incomplete", "time_limit")


def test_old_results_are_dropped_but_prompts_pairs_and_the_warning_stay(build, model, tools):
    model.will(*[call()] * 5, "done")
    tools.will("x" * 900)
    workflow = one_agent(max_tool_iterations=10, warn_at=0.1, iteration_warning_message="Hurry.")
    result = build(workflow | {"models": {"default": {"context_tokens": 800}}}).run()
    last = model.seen[-1]
    assert ["xxx" in text for text in last.results] == [False, False, False, True, True]
    assert last.results[0] == "[This result was dropped to save room]\n\nHurry."
    assert (last.turns[0].text, kinds(result)) == ("Work.", ["trimmed_history"])


@pytest.mark.parametrize(("prompt_bytes", "calls"), [(300, 1), (301, 0)])
def test_a_model_with_prices_is_never_sent_more_than_its_context(build, model, prompt_bytes, calls):
    priced = {"context_tokens": 100, "max_output_tokens": 9, "input_price": 1, "output_price": 1}
    state = {"text": {"type": "string", "input": True}}
    workflow = flow({"a": agent(prompt="{text}")}, models={"default": priced}, state=state)
    result = build(workflow).run(text="x" * prompt_bytes)
    assert len(model.seen) == result["usage"]["model_calls"] == calls
    assert calls or "about 101 tokens, and its price allows for 100" in result["error"]


def test_tool_definitions_and_labels_count_towards_a_priced_context(build, model, tools):
    priced = {"context_tokens": 300, "max_output_tokens": 9, "input_price": 1, "output_price": 1}
    model.will(*[call()] * 4, "done")
    tools.will("x" * 150)
    workflow = one_agent(tool(description="d" * 300), max_tool_iterations=4, warn_at=0)
    result = build(workflow | {"models": {"default": priced}}).run()
    assert (result["status"], kinds(result)) == ("answered", ["trimmed_history", "forced_answer"])
    assert ["xxx" in text for text in model.seen[3].results] == [False, True, True]
    assert not model.seen[4].tools and len(model.seen[4].text.encode()) <= 900


def test_limits_agree_with_langchains_own_middleware(build, model, tools, loop, each_provider):
    from langchain.agents import create_agent
    from langchain.agents.middleware import ToolCallLimitMiddleware
    from langchain.agents.middleware.tool_call_limit import ToolCallLimitExceededError

    runs = []

    def lookup() -> str:
        """Looks it up."""
        runs.append(1)
        return "found"

    model.will(call("lookup", 2))
    limit = ToolCallLimitMiddleware(run_limit=3, exit_behavior="error")
    oracle = create_agent(f"{each_provider}:scripted", [lookup], middleware=[limit])
    with pytest.raises(ToolCallLimitExceededError):
        loop.run(oracle.ainvoke({"messages": "Work."}))
    expected = (len(model.seen), len(runs))
    assert usage(build(CEILING).run()) == expected == (2, 2)
