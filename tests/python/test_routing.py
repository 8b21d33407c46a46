"""Routers, loops, workers and failure edges."""

import json

import pytest

from harness.model_server import Calls, Stopped, call, stubborn
from harness.project import ending, kinds, usage
from harness.server import Response
from harness.workflows import TEXT, agent, edge, flow, tool

END = {"kind": "end"}
AGAIN = {"route": "write", "reason": "Too short."}


def review(router=None, cap=2, **writer):
    nodes = {
        "write": agent(writes=["draft"], **{"loop_mode": "fresh", **writer}),
        "review": {"kind": "router", "prompt": "Judge {draft}", **(router or {})},
        "done": END,
    }
    back = edge("review", "write", description="Not yet.", **({"max_times": cap} if cap else {}))
    return flow(nodes, ("write", "review"), back, ("review", "done"), state={"draft": TEXT})


def texts(seen):
    return [turn.text for turn in seen.turns]


@pytest.mark.usefixtures("each_provider")
@pytest.mark.parametrize(
    "reply",
    [
        {"route": "nowhere"},
        {"route": ["b"]},
        'I cannot say {"route": "b"}',
        "",
        Stopped('{"route": "b"}\nBut wait,'),
    ],
)
@pytest.mark.parametrize(("marked", "taken"), [({}, "b"), ({"fallback": True}, "c")])
def test_a_router_that_names_no_real_route_falls_back(build, model, reply, marked, taken):
    model.will(reply)
    nodes = {"r": {"kind": "router", "prompt": "Pick."}, "b": END, "c": END | {"status": "failed"}}
    result = build(flow(nodes, ("r", "b"), edge("r", "c", **marked))).run()
    assert (result["node"], kinds(result), usage(result)) == (taken, ["router_fallback"], (1, 0))
    assert result["status"] == {"b": "answered", "c": "failed"}[taken]


@pytest.mark.parametrize(
    "reply",
    [
        'Sure!\n{"route": "c"}\nHope that helps.',
        'Not\n{"route": "b"}\n</think>{"route": "c"}',
        '```json\n{"route": "c", "reason": "It leaks </think>."}\n```',
    ],
)
def test_a_choice_is_found_among_other_words(build, model, reply):
    model.will(reply)
    nodes = {"r": {"kind": "router", "prompt": "Pick."}, "b": END, "c": END}
    result = build(flow(nodes, ("r", "b"), ("r", "c"))).run()
    assert (result["node"], kinds(result)) == ("c", [])


def test_an_outage_is_no_choice(build, model):
    model.will("draft", Response({}, 500))
    result = build(review()).run()
    assert (ending(result), result["state"]["draft"]) == (("failed", "model_error"), "draft")


def test_a_reviewer_that_still_objects_is_not_recorded_as_approving(build, model):
    model.will("one", AGAIN, "two", AGAIN, "three", AGAIN)
    result = build(review()).run()
    assert (result["node"], usage(result), kinds(result)) == ("done", (6, 0), ["spent_cap"])
    assert "- write: Not yet." in model.seen[-1].system
    assert result["state"]["routing_reason"] == (
        "The model chose write, whose cap of 2 is spent, so done was taken. "
        "The model's reason was: Too short."
    )


FEEDBACK = "Feedback on the last attempt:\nToo short."


@pytest.mark.usefixtures("each_provider")
@pytest.mark.parametrize(
    ("mode", "feedback", "sent"),
    [
        ("fresh", None, ["Work."]),
        ("fresh", "routing_reason", ["Work.", FEEDBACK]),
        ("continue", "routing_reason", ["Work.", "one", FEEDBACK]),
        (
            "continue",
            None,
            ["Work.", "one", "The workflow has come back to you. Improve on your last answer."],
        ),
    ],
)
def test_what_an_agent_is_sent_when_a_loop_comes_back(build, model, mode, feedback, sent):
    model.will("one", AGAIN, "two", {"route": "done"})
    build(review(loop_mode=mode, loop_feedback=feedback)).run()
    assert (texts(model.seen[0]), texts(model.seen[2])) == (["Work."], sent)


@pytest.mark.usefixtures("each_provider")
def test_a_continued_history_is_whole_after_a_failure_and_counters_restart(build, model, tools):
    workflow = review(
        {"prompt": "Again?"},
        1,
        loop_mode="continue",
        tools=["lookup"],
        max_tool_calls=2,
        on_limit="error",
    )
    workflow["edges"].append(edge("write", "review", failure=True))
    model.will(call(), call("lookup", 2), AGAIN, call("lookup", 2), "two", {"route": "done"})
    result = build(workflow | {"tools": {"lookup": tool()}}).run()
    assert [it["ok"] for it in model.seen[4].envelopes] == [True, False, False, True, True]
    assert (result["status"], len(tools.received)) == ("answered", 3)


def test_an_uncapped_loop_ends_at_max_visits(build, model):
    model.will(AGAIN)
    result = build(review(cap=None) | {"limits": {"max_visits": 4}}).run()
    assert (ending(result), result["node"]) == (("incomplete", "loop_limit"), "write")
    assert usage(result) == (8, 0)


def test_a_person_is_offered_the_open_routes_and_gives_the_feedback(build, model):
    model.will("one", "two")
    project = build(review({"decided_by": "person"}, 1, loop_feedback="routing_reason"))
    first = project.run()
    assert (ending(first), first["question"]["text"]) == (("paused", "route"), "Judge one")
    second = project.resume("write", reason="Too short.")
    assert (list(second["question"]["choices"]), texts(model.seen[1])[-1]) == (["done"], FEEDBACK)
    assert project.resume("write")["question"]["problem"] == "The answer must be one of: done."
    result = project.resume("done")
    assert (result["status"], usage(result), kinds(result)) == ("answered", (2, 0), ["spent_cap"])


@pytest.mark.parametrize(
    ("comparison", "value", "holds", "fails"),
    [
        ("equal", 1, 1.0, True),
        ("not_equal", [0], [False], [0]),
        ("less", 2, 1.5, 2),
        ("at_most", 2, 2, None),
        ("greater", 2, 3, "3"),
        ("at_least", 1, 1, True),
        ("contains", "b", "abc", ["abc"]),
        ("contains", 1, [1], [True]),
        ("empty", None, {}, 0),
        ("not_empty", None, False, ""),
    ],
)
def test_rules_compare_without_coercion_and_try_otherwise_last(
    build, comparison, value, holds, fails
):
    nodes = {"r": {"kind": "router", "decided_by": "rules"}, "yes": END, "no": END}
    when = [{"variable": "it.x", "is": comparison, "value": value}]
    state = {"it": {"type": "object", "input": True}}
    project = build(flow(nodes, ("r", "no"), edge("r", "yes", when=when), state=state))
    assert [project.run(it={"x": x})["node"] for x in (holds, fails)] == ["yes", "no"]


def test_rules_pass_over_a_closed_route_with_a_notice(build):
    workflow = review({"decided_by": "rules", "prompt": ""})
    workflow["edges"][2] |= {"description": "", "when": [{"variable": "draft", "is": "not_empty"}]}
    result = build(workflow).run()
    assert (result["node"], usage(result), kinds(result)) == ("done", (3, 0), ["spent_cap"])


def with_worker(lookup=None, **settings):
    worker = {"kind": "worker", "system_prompt": "Dig.", "tools": ["lookup"], **settings}
    nodes = {"boss": agent(), "digger": worker | {"max_tool_iterations": 2}, "rescue": END}
    edges = ("boss", "digger"), edge("boss", "rescue", failure=True)
    return flow(nodes, *edges, tools={"lookup": lookup or tool()})


def boss_and_digger(seen):
    if seen.system == "Dig.":
        return stubborn("dug")(seen)
    return "done" if seen.results else Calls([("digger", {"task": it}) for it in ("{one}", "two")])


@pytest.mark.usefixtures("each_provider")
def test_each_call_to_a_worker_has_its_own_history_and_limits(build, model):
    model.will(boss_and_digger)
    result = build(with_worker()).run()
    assert (texts(model.seen[1]), texts(model.seen[4])) == (["{one}"], ["two"])
    assert [envelope["value"] for envelope in model.seen[-1].envelopes] == ["dug", "dug"]
    assert (usage(result), [it["node"] for it in result["notices"]]) == ((8, 6), ["digger"] * 2)


def test_a_workers_failure_reaches_its_caller(build, model):
    model.will(boss_and_digger)
    result = build(with_worker(on_limit="error")).run()
    assert model.seen[-1].envelopes[0]["error"].startswith("digger failed: digger asked for more")
    assert (result["node"], kinds(result)) == ("boss", ["refused_call", "failed_worker"] * 2)


def test_a_worker_with_on_limit_end_ends_the_run(build, model):
    model.will(boss_and_digger)
    result = build(with_worker(on_limit="end")).run()
    assert (ending(result), result["node"], usage(result)) == (
        ("incomplete", "tool_limit"),
        "digger",
        (4, 3),
    )


def test_approvals_inside_workers_repeat_nothing(build, model, tools):
    model.will(boss_and_digger)
    project = build(with_worker(tool(effect="destructive")))
    result = project.run()
    for approved in range(4):
        assert (result["node"], len(tools.received)) == ("digger", approved)
        result = project.resume("approve")
    assert (len(model.seen), len(tools.received)) == (8, 4)
    assert (result["status"], usage(result)) == ("answered", (8, 6))


@pytest.mark.parametrize("target", [":stop", "::stop"])
def test_a_route_may_be_named_like_the_stop_label(build, model, target):
    model.will(json.dumps({"route": target}), "done")
    nodes = {"r": {"kind": "router", "prompt": "Which?"}, ":stop": agent(), "::stop": agent()}
    routes = (edge("r", it, description=it) for it in (":stop", "::stop"))
    result = build(flow(nodes, *routes)).run()
    assert (result["node"], result["answer"]) == (target, "done")
