"""One call to a model, within the run's limits and with its retries."""

import math
from dataclasses import replace
from functools import partial

from .run import NodeError, Run, log
from .text import WHITESPACE, say
from .world import ModelError, ModelReply, Request, TimedOutError

BYTES_PER_TOKEN = 3


async def call_model(run: Run, request: Request, size: int) -> ModelReply:
    """`size` is the bytes in the request's system prompt, history and tools."""
    model, limit = request.model, run.workflow.limits.max_model_calls
    tokens = math.ceil(size / BYTES_PER_TOKEN)
    if model.is_priced and tokens > model.context_tokens:
        raise _failed(run, say("model.too_large", tokens=tokens, limit=model.context_tokens))
    if limit is not None and run.model_calls() >= limit:
        raise run.limit_reached("model_call_limit", limit)
    seconds = run.seconds_allowed(model.timeout_seconds)
    run.count_model_call()
    retries = 0
    while True:
        try:
            reply = await run.timed(seconds, partial(run.world.ask_model, request, seconds))
            return _without_reasoning(reply)
        except TimedOutError:
            if seconds < model.timeout_seconds:
                raise run.out_of_time() from None
            error = ModelError(detail=say("model.timeout"), lost_connection=True)
        except ModelError as raised:
            error = raised
        detail = run.world.scrub(error.detail)[:500]
        cause = say("model.status", status=error.status) if error.status else detail
        log.warning(
            "run %s: the model of %s failed on try %d: %s",
            *(run.books["id"], run.node, retries + 1, detail or cause),
        )
        if retries >= model.retries or not _may_pass(error):
            raise _failed(run, cause)
        await run.wait_to_retry(1, retries, error.retry_after)
        seconds = run.seconds_allowed(model.timeout_seconds)
        retries += 1


def _without_reasoning(reply: ModelReply) -> ModelReply:
    if not reply.text.lstrip(WHITESPACE).startswith("<think>"):
        return reply
    return replace(reply, text=reply.text.partition("</think>")[2].lstrip(WHITESPACE))


def _failed(run: Run, cause: str) -> NodeError:
    return run.error("model_error", say("failure.model_error", node=run.title, cause=cause))


def _may_pass(error: ModelError) -> bool:
    return error.lost_connection or error.status in (408, 429) or (error.status or 0) >= 500
