"""Sorts a tool's reply into good, declined or broken before any model sees it."""

from dataclasses import dataclass
from typing import TypeAlias

from .schema import problem_with
from .text import WHITESPACE, is_blank, say
from .values import Json, Object, parse
from .world import ToolReply


@dataclass(frozen=True)
class Good:
    value: Json


@dataclass(frozen=True)
class Declined:
    message: str


@dataclass(frozen=True)
class Broken:
    cause: str
    """A fixed sentence, safe to show to a model."""
    detail: str = ""
    """For the log alone."""
    retry_after: float | None = None

    def is_silence(self) -> bool:
        """Whether the answer went missing on its way, or lies elsewhere, as a 303 says."""
        statuses = [say("broken.status", status=status) for status in (303, 504)]
        return self.cause in (say("broken.lost"), *statuses)


Sorted: TypeAlias = Good | Declined | Broken


def sort_reply(reply: ToolReply, returns: Object) -> Sorted:
    status, body = reply.status, reply.body
    if reply.broken_because:
        return Broken(reply.broken_because, retry_after=reply.retry_after)
    if 400 <= status < 500 and status not in (408, 429):
        return Declined(_message(body) or say("declined.status", status=status))
    if not 200 <= status < 300:
        return Broken(say("broken.status", status=status), retry_after=reply.retry_after)
    if reply.is_error:
        return Declined(_message(body) or say("declined.silent"))
    if isinstance(body, str):
        return _sort_text(body, returns)
    return _sort_value(body, returns)


def _sort_text(text: str, returns: Object) -> Sorted:
    text_is_due = bool(returns) and not problem_with(text, returns, "")
    try:
        value = parse(text)
    except ValueError:
        if not text_is_due and _is_html(text):
            return Broken(say("broken.html"))
        if not text_is_due and _starts_as_json(text):
            return Broken(say("broken.cut_off"))
        return _held_against(text, returns)
    if not returns and not isinstance(value, dict | list):
        return Good(text)
    as_data = _sort_value(value, returns)
    is_only_misshapen = isinstance(as_data, Broken) and as_data.cause == say("broken.shape")
    return Good(text) if text_is_due and is_only_misshapen else as_data


def _sort_value(value: Json, returns: Object) -> Sorted:
    if isinstance(value, dict):
        if value.get("ok") is False or value.get("success") is False:
            return Declined(_message(value) or say("declined.silent"))
        if value.get("error") and "error" not in returns.get("properties", {}):
            return Broken(say("broken.error_field"))
        if value.keys() == {"ok", "error", "value"}:
            value = value["value"]
    return _held_against(value, returns)


def _held_against(value: Json, returns: Object) -> Sorted:
    problem = problem_with(value, returns, "")
    return Broken(say("broken.shape"), problem) if problem else Good(value)


def _is_html(text: str) -> bool:
    start = text.lstrip(WHITESPACE)[:1000].lower()
    tags = ("<!doctype html", "<html", "<head>", "<body", "<h1")
    return start.startswith("<") and any(tag in start for tag in tags)


def _starts_as_json(text: str) -> bool:
    """True of `{"a` and `[1, 2`, and not of `[INFO] ready`."""
    inside = text.lstrip("[{" + WHITESPACE)
    return text.lstrip(WHITESPACE).startswith(("[", "{")) and (
        inside.startswith('"') or not inside.strip("0123456789+-.,eE" + WHITESPACE)
    )


def _message(body: Json) -> str:
    """What a declining tool had to say, if anything."""
    if isinstance(body, str):
        try:
            return _message_in(parse(body))
        except ValueError:
            return "" if _is_html(body) else body.strip(WHITESPACE)
    return _message_in(body)


def _message_in(value: Json) -> str:
    if isinstance(value, dict):
        keys = ("message", "error", "errors", "detail", "reason", "msg")
        value = [value.get(key) for key in keys]
    if isinstance(value, list):
        return "; ".join(filter(None, map(_message_in, value)))
    return value if isinstance(value, str) and not is_blank(value) else ""
