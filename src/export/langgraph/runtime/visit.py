"""One visit to an agent or worker: rounds of tool calls within its limits, then an answer."""

from dataclasses import replace
from typing import TYPE_CHECKING

from langgraph.graph import END

from . import history
from .model_call import BYTES_PER_TOKEN, call_model
from .run import NodeError, Run
from .schema import problem_with
from .state import InvalidError
from .subgraph import Subgraph, Work
from .text import render, say
from .tool_call import Outcome, advance, new_call, refuse
from .values import Object
from .world import Call, Message, ModelReply, Request

if TYPE_CHECKING:
    from .agent import Caller, Worker


class Visit(Work):
    system: str
    messages: list[Message]
    waiting: list[Call]
    """This round's calls that have no reply yet."""
    size: int
    """The bytes in the system prompt and the first `measured` messages."""
    measured: int
    rounds: int
    calls: int
    output_retries: int
    tools_on_offer: bool
    warned: bool
    trimmed: bool
    answer: str
    writes: Object


async def visit(agent: "Caller", run: Run, system: str, messages: list[Message]) -> Visit:
    """The visit as it ended, with a reply to every call even if it failed."""
    start = Visit(
        call=None,
        failure=None,
        system=system,
        messages=messages,
        waiting=[],
        size=len(system.encode()),
        measured=0,
        rounds=0,
        calls=0,
        output_retries=0,
        tools_on_offer=bool(agent.offers),
        warned=False,
        trimmed=False,
        answer="",
        writes={},
    )
    done = await _VISIT.run(agent, run, start)
    while done["waiting"]:
        _reply(done, Outcome("error", say("call.cancelled", tool=done["waiting"][0]["name"])))
    return done


async def _model(agent: "Caller", run: Run, visit: Visit) -> str:
    model, on_offer = run.workflow.models[agent.model], visit["tools_on_offer"]
    extra = 0
    if model.is_priced:
        extra = agent.offers_size if on_offer else history.size_of_labels(visit["messages"])
    _fit_history(run, visit, model.context_tokens, extra)
    messages = history.as_sent(visit["messages"], tools_on_offer=on_offer)
    request = Request(run.node, model, visit["system"], messages, agent.offers if on_offer else ())
    reply = await call_model(run, request, visit["size"] + extra)
    visit["messages"] = [*visit["messages"], history.from_model(reply, tools_on_offer=on_offer)]
    if reply.calls and on_offer:
        _start_round(agent, run, visit, list(reply.calls))
        # A checkpoint before a call that only reads would protect nothing.
        tool = run.workflow.tools.get(reply.calls[0]["name"])
        only_reads = tool and tool.effect == "read" and not tool.fallback
        return await _call(agent, run, visit) if only_reads else "call"
    return _take_answer(agent, run, visit, reply)


def _fit_history(run: Run, visit: Visit, context_tokens: int, extra: int) -> None:
    messages = visit["messages"]
    visit["size"] += history.size(messages[visit["measured"] :])
    visit["measured"] = len(messages)
    excess = visit["size"] + extra - context_tokens * BYTES_PER_TOKEN
    if excess > 0 and (shorter := history.trimmed(messages, excess)):
        if not visit["trimmed"]:
            message = say("notice.trimmed_history", node=run.title, limit=context_tokens)
            run.notice("trimmed_history", message)
        visit["size"] -= history.size(messages) - history.size(shorter)
        visit.update({"messages": shorter, "trimmed": True})


def _take_answer(agent: "Caller", run: Run, visit: Visit, reply: ModelReply) -> str:
    try:
        visit["writes"] = agent.shape.read(reply, run.state)
    except InvalidError as error:
        if visit["output_retries"] >= agent.max_output_retries:
            message = say("failure.invalid_output", node=run.title, problem=str(error))
            raise run.error("invalid_output", message) from None
        retry = history.from_user(say("prompt.retry", problem=str(error)))
        visit.update({"messages": [*visit["messages"], retry], "tools_on_offer": False})
        visit["output_retries"] += 1
        return "model"
    visit["answer"] = reply.text
    return END


def _start_round(agent: "Caller", run: Run, visit: Visit, calls: list[Call]) -> None:
    visit["waiting"] = calls
    passed = _limit(
        agent,
        rounds=visit["rounds"] >= agent.max_tool_iterations,
        calls=visit["calls"] + len(calls) > agent.max_tool_calls,
    )
    if passed and agent.on_limit != "continue":
        _refuse_the_rest(run, visit, passed)
        message = say("failure.tool_limit", node=run.title, **passed)
        raise run.error("tool_limit", message, ends_run=agent.on_limit == "end")
    visit["rounds"] += 1


async def _call(agent: "Caller", run: Run, visit: Visit) -> str:
    asked = visit["waiting"][0]
    name, arguments = asked["name"], asked["arguments"]
    if visit["call"] is None:
        visit["calls"] += 1
        run.books["tool_calls"] += 1
    names = [offer["name"] for offer in agent.offers]
    if name not in names:
        _reply(visit, refuse(run, say("call.unknown", tool=name, tools=", ".join(names))))
    elif not isinstance(arguments, dict):
        _reply(visit, refuse(run, say("call.unparseable", tool=name)))
    elif worker := agent.worker_named(name):
        _reply(visit, await _delegate(worker, run, arguments))
    else:
        visit["call"] = call = visit["call"] or new_call(name, arguments)
        if (outcome := await advance(run, call)) is None:
            return "person"
        _reply(visit, outcome, run.workflow.tools[name].max_result_chars)
        if outcome.kind == "fatal":
            raise run.error("tool_error", outcome.error)

    if visit["calls"] >= agent.max_tool_calls:
        _refuse_the_rest(run, visit, _limit(agent, rounds=False, calls=True))
    if visit["waiting"]:
        return "call"
    _end_round(agent, run, visit)
    return "model"


async def _delegate(worker: "Worker", run: Run, arguments: Object) -> Outcome:
    if problem := problem_with(arguments, worker.offer["parameters"], ""):
        return refuse(run, say("call.invalid", tool=worker.name, problem=problem))
    as_worker = replace(run, node=worker.id, title=worker.title or worker.id)
    done = await worker.take(as_worker, arguments["task"])
    if (failure := done["failure"]) is None:
        return Outcome("value", value=done["answer"])
    if failure["ends_run"]:
        raise NodeError(failure)
    error = say("call.worker_failed", tool=worker.name, error=failure["message"])
    run.notice("failed_worker", error)
    return Outcome("error", error)


def _end_round(agent: "Caller", run: Run, visit: Visit) -> None:
    rounds, calls = visit["rounds"], visit["calls"]
    near = _limit(
        agent, rounds=0 < agent.warn_at_round <= rounds, calls=0 < agent.warn_at_call <= calls
    )
    if near and not visit["warned"]:
        used = rounds if near["unit"] == "rounds" else calls
        values = {**run.state, **near, "used": used, "remaining": near["limit"] - used}
        warning = render(agent.warning, values)
        visit.update({"messages": history.with_note(visit["messages"], warning), "warned": True})
    spent = _limit(
        agent, rounds=rounds >= agent.max_tool_iterations, calls=calls >= agent.max_tool_calls
    )
    if spent and agent.on_limit == "continue":
        run.notice("forced_answer", say("notice.forced_answer", node=run.title, **spent))
        messages = history.with_note(visit["messages"], say("prompt.final", **spent))
        visit.update({"messages": messages, "tools_on_offer": False})


def _limit(agent: "Caller", *, rounds: bool, calls: bool) -> Object:
    """The limit to speak of, if either applies. Rounds win a tie."""
    if rounds:
        return {"limit": agent.max_tool_iterations, "unit": "rounds"}
    return {"limit": agent.max_tool_calls, "unit": "calls"} if calls else {}


def _refuse_the_rest(run: Run, visit: Visit, limit: Object) -> None:
    while visit["waiting"]:
        _reply(visit, refuse(run, say("call.refused", tool=visit["waiting"][0]["name"], **limit)))


def _reply(visit: Visit, outcome: Outcome, max_chars: int | None = None) -> None:
    call, *visit["waiting"] = visit["waiting"]
    visit["messages"] = [*visit["messages"], history.from_tool(call, outcome, max_chars)]
    visit["call"] = None


_VISIT: "Subgraph[Caller, Visit]" = Subgraph("visit", {"model": _model, "call": _call})
