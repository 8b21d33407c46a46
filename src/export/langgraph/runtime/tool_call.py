"""The one wrapper around every tool call.

A call is plain data that `advance` moves on, so that it can wait for a person in a checkpoint
and carry on from the same attempt.
"""

from dataclasses import dataclass, replace
from typing import Literal, NotRequired, TypeAlias, TypedDict

from .person import Decision, question
from .run import Run, log
from .schema import problem_with
from .settings import Tool
from .sorting import Broken, Declined, Good, Sorted, sort_reply
from .text import say
from .values import Json, Object, compact, equal, show
from .world import TimedOutError

_LONGEST_MESSAGE = 500
_LONGEST_LOGGED_PAYLOAD = 2000


class ToolCall(TypedDict):
    tool: str
    arguments: Object
    trying: str
    """The tool itself, or a fallback."""
    retry: int
    approved: Object | None
    error: str | None
    """Set once the call has failed for good."""
    is_unavailable: NotRequired[bool]
    question: Object | None
    decision: Decision | None


@dataclass(frozen=True)
class Outcome:
    kind: Literal["value", "error", "unavailable", "excused", "fatal"]
    """`excused` is an error that a tool step carries on from, and `fatal` one that fails a node."""
    error: str = ""
    value: Json = None


@dataclass(frozen=True)
class _Unknown:
    """A tool that changes things got the call, and no answer came."""

    message: str


_Attempt: TypeAlias = Sorted | _Unknown


def new_call(tool: str, arguments: Object) -> ToolCall:
    return ToolCall(
        tool=tool,
        arguments=arguments,
        trying=tool,
        retry=0,
        approved=None,
        error=None,
        question=None,
        decision=None,
    )


async def advance(run: Run, call: ToolCall) -> Outcome | None:
    """Returns None when `call["question"]` needs a person's decision first."""
    decision, call["decision"], call["question"] = call["decision"], None, None
    if decision and call["error"] is not None:
        return _as_decided(run, call, call["error"], decision)
    if decision and decision["choice"] != "approve":
        key = "call.denied_because" if decision.get("reason") else "call.denied"
        return refuse(run, say(key, tool=call["trying"], reason=decision.get("reason")))
    while True:
        tool = run.workflow.tools[call["trying"]]
        arguments = call["arguments"] | _overlay(tool, call["retry"])
        if problem := problem_with(arguments, tool.parameters, ""):
            return refuse(run, say("call.invalid", tool=tool.name, problem=problem))
        if tool.needs_approval and not equal(arguments, call["approved"]):
            if decision is None:
                call["question"] = _approval(run, tool, arguments)
                return None
            call["approved"] = arguments
        decision = None

        match await _attempt(run, tool, arguments, call["retry"] + 1):
            case Good(value):
                if call["retry"]:
                    message = say("notice.tool_retried", tool=tool.name, attempt=call["retry"] + 1)
                    run.notice("degraded_tool", message)
                return Outcome("value", value=run.world.redact(value))
            case Declined(message):
                message = run.world.scrub(message)[:_LONGEST_MESSAGE]
                error = say("call.declined", tool=call["tool"], message=message)
                return _give_up(run, call, "declined_call", error)
            case _Unknown(message):
                outcome = _give_up(run, call, "degraded_tool", message)
                return outcome and replace(outcome, error=message)  # Not even return_none hides it.
            case Broken(retry_after=retry_after) if call["retry"] < tool.retries:
                doublings = call["retry"] if tool.backoff else 0
                await run.wait_to_retry(tool.retry_delay_seconds, doublings, retry_after)
                call["retry"] += 1
            case Broken() if tool.fallback:
                message = say("notice.tool_fallback", tool=tool.name, fallback=tool.fallback)
                run.notice("degraded_tool", message)
                call.update({"trying": tool.fallback, "retry": 0, "approved": None})
            case Broken(cause):
                error = say("call.unavailable", tool=call["tool"], cause=cause)
                call["is_unavailable"] = True
                return _give_up(run, call, "degraded_tool", error)


def refuse(run: Run, message: str) -> Outcome:
    run.notice("refused_call", message)
    return Outcome("error", message)


def _overlay(tool: Tool, retry: int) -> Object:
    if not retry or not tool.retry_with:
        return {}
    return tool.retry_with[min(retry, len(tool.retry_with)) - 1]


def _approval(run: Run, tool: Tool, arguments: Object) -> Object:
    text = say("question.approval", node=run.title, tool=tool.name, arguments=compact(arguments))
    choices = {name: say(f"choice.{name}") for name in ("approve", "deny")}
    return question("approval", text, choices, tool=tool.name, arguments=arguments)


async def _attempt(run: Run, tool: Tool, arguments: Object, number: int) -> _Attempt:
    seconds = run.seconds_allowed(tool.timeout_seconds)
    run_id = run.books["id"]
    payload: Json = ""
    try:
        reply = await run.timed(
            seconds, lambda: run.world.call_tool(run_id, tool, arguments, seconds)
        )
    except TimedOutError:
        _log(run, tool, number, say("broken.timeout"), payload)
        unknown = say("call.outcome_unknown", tool=tool.name, seconds=seconds)
        if seconds < tool.timeout_seconds:
            if tool.effect != "read":
                run.notice("degraded_tool", unknown)
            raise run.out_of_time() from None
        return Broken(say("broken.timeout")) if tool.effect == "read" else _Unknown(unknown)
    except Exception as error:
        payload = f"{type(error).__name__}: {error}"
        result: Sorted = Broken(say("broken.raised"))
    else:
        payload, result = reply.body, sort_reply(reply, tool.returns)
    if isinstance(result, Declined):
        _log(run, tool, number, "it declined", payload)
    elif isinstance(result, Broken):
        _log(run, tool, number, ", ".join(filter(None, (result.cause, result.detail))), payload)
        if tool.effect != "read" and result.is_silence():
            return _Unknown(say("call.no_answer", tool=tool.name, cause=result.cause))
    return result


def _log(run: Run, tool: Tool, number: int, outcome: str, payload: Json) -> None:
    text = run.world.scrub(show(run.world.redact(payload)))[:_LONGEST_LOGGED_PAYLOAD]
    log.warning(
        "run %s: tool %s, attempt %d: %s; payload %r",
        *(run.books["id"], tool.name, number, run.world.scrub(outcome), text),
    )


def _give_up(run: Run, call: ToolCall, kind: str, error: str) -> Outcome | None:
    run.notice(kind, error)
    tool = run.workflow.tools[call["tool"]]
    match tool.on_error:
        case "return_error":
            return _passed_on(call, error)
        case "raise":
            return Outcome("fatal", error)
        case "return_none":
            return Outcome("excused")
        case "ask_person":
            call["error"] = error
            call["question"] = question(
                "tool_error",
                say("question.tool_error", error=error, node=run.title),
                {name: say(f"choice.{name}") for name in ("value", "error", "fail")},
                tool=tool.name,
                arguments=call["arguments"],
                schema=tool.returns,
            )
            return None


def _passed_on(call: ToolCall, error: str) -> Outcome:
    return Outcome("unavailable" if call.get("is_unavailable") else "error", error)


def _as_decided(run: Run, call: ToolCall, error: str, decision: Decision) -> Outcome:
    if decision["choice"] == "value":
        run.notice("degraded_tool", say("notice.value_supplied", tool=call["tool"]))
        return Outcome("value", value=decision.get("value"))
    return _passed_on(call, error) if decision["choice"] == "error" else Outcome("fatal", error)
