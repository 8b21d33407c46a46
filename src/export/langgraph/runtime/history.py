"""An agent's messages, and the form in which a model gets them."""

from collections.abc import Sequence

from .text import is_blank, paragraphs, say
from .tool_call import Outcome
from .values import compact, show
from .world import Call, Message, ModelReply


def from_user(text: str) -> Message:
    return Message(role="user", content=text)


def from_model(reply: ModelReply, *, tools_on_offer: bool) -> Message:
    """Providers refuse an empty message, broken arguments, and a call that gets no reply."""
    calls = [
        call if isinstance(call["arguments"], dict) else Call(**{**call, "arguments": {}})
        for call in reply.calls
    ]
    if not (calls and tools_on_offer):
        return Message(role="assistant", content=_as_text(reply.text, calls))
    text = "" if is_blank(reply.text) else reply.text
    message = Message(role="assistant", content=text, calls=calls)
    if reply.native:
        message["native"] = reply.native
    return message


def from_tool(call: Call, outcome: Outcome, max_chars: int | None = None) -> Message:
    value = outcome.value
    if max_chars is not None and outcome.kind == "value" and len(text := show(value)) > max_chars:
        value = say("history.cut", start=text[:max_chars], shown=max_chars, length=len(text))
    error = outcome.error
    if outcome.kind == "unavailable":
        error = say("call.no_invention", error=error)
    envelope = {"ok": outcome.kind == "value", "error": error, "value": value}
    return Message(role="tool", content=compact(envelope), call_id=call["id"], tool=call["name"])


def with_note(messages: Sequence[Message], note: str) -> list[Message]:
    """Puts the note inside the last result, since some providers take no user message there."""
    last = messages[-1].copy()
    last["note"] = paragraphs(last.get("note", ""), note)
    return [*messages[:-1], last]


def size(messages: Sequence[Message]) -> int:
    """In UTF-8 bytes."""
    texts = [message["content"] + message.get("note", "") for message in messages]
    calls = (call for message in messages for call in message.get("calls", ()))
    texts += [call["name"] + compact(call["arguments"]) for call in calls]
    return len("".join(texts).encode())


def size_of_labels(messages: Sequence[Message]) -> int:
    """The bytes that calls and results gain when they become text."""
    return size(as_sent(messages, tools_on_offer=False)) - size(messages)


def trimmed(messages: list[Message], excess: int) -> list[Message] | None:
    """The history with its oldest tool results dropped to save `excess` bytes, if any can go."""
    marker = say("history.trimmed")
    kept = messages.copy()
    for index, message in enumerate(messages):
        saved = len(message["content"].encode()) - len(marker.encode())
        if excess > 0 and message["role"] == "tool" and saved > 0:
            kept[index] = message | {"content": marker}
            excess -= saved
    return None if kept == messages else kept


def as_sent(messages: Sequence[Message], *, tools_on_offer: bool) -> list[Message]:
    """With no tools on offer, calls and results become text, which every provider takes."""
    sent: list[Message] = []
    previous = None
    for message in map(_with_note_inside, messages):
        if tools_on_offer or message["role"] == "user":
            sent.append(message)
        elif message["role"] == "assistant":
            text = _as_text(message["content"], message.get("calls", ()))
            sent.append(Message(role="assistant", content=text))
        else:
            text = say("history.result", tool=message["tool"], content=message["content"])
            earlier = sent.pop()["content"] if previous == "tool" else ""
            sent.append(from_user(paragraphs(earlier, text)))
        previous = message["role"]
    return sent


def _with_note_inside(message: Message) -> Message:
    if "note" not in message:
        return message
    whole = message.copy()
    whole["content"] = paragraphs(message["content"], whole.pop("note"))
    return whole


def _as_text(text: str, calls: Sequence[Call]) -> str:
    lines = (say("history.call", tool=call["name"], arguments=call["arguments"]) for call in calls)
    return paragraphs(text, *lines) or say("history.empty")
