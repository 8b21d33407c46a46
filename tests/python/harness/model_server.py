"""A scripted model behind the OpenAI, Anthropic and Ollama APIs, as strict as the providers."""

import itertools
import json
from dataclasses import dataclass

from .server import Response, Script, Server


@dataclass
class Calls:
    """A reply that asks for tools, as (name, arguments). Text is sent as unparsed arguments."""

    calls: list


@dataclass
class Stopped:
    """A reply that the provider ends early, at its length limit or by refusing."""

    reply: object
    is_refusal: bool = False


def call(name="lookup", times=1, /, **arguments):
    return Calls([(name, arguments)] * times)


def stubborn(answer="done", times=1):
    """Asks for the first tool whenever there is one."""
    return lambda seen: call(seen.tools[0], times) if seen.tools else answer


@dataclass
class Turn:
    role: str
    text: str
    asks: tuple = ()
    answers: str | None = None


@dataclass
class Seen:
    """A request in one form for all providers."""

    system: str
    turns: list
    schemas: dict
    body: dict

    @property
    def tools(self):
        return list(self.schemas)

    @property
    def results(self):
        return [turn.text for turn in self.turns if turn.role == "tool"]

    @property
    def envelopes(self):
        return [json.JSONDecoder().raw_decode(text)[0] for text in self.results]

    @property
    def text(self):
        return "\n".join([self.system, *(turn.text for turn in self.turns)])


class ModelServer(Server):
    def __init__(self):
        super().__init__()
        self.script = Script("done")
        self.seen = []
        self.refusals = []
        self._ids = (f"call_{number}" for number in itertools.count())

    def will(self, *replies):
        self.script = Script(*replies)

    def respond(self, request):
        is_anthropic = request.path == "/v1/messages"
        seen = (_read_anthropic if is_anthropic else _read_openai)(request.body)
        self.seen.append(seen)
        if fault := _fault(seen):
            self.refusals.append(fault)
            return Response({"error": {"type": "invalid_request_error", "message": fault}}, 400)
        reply = self.script.next(seen)
        if isinstance(reply, Response):
            return reply
        stopped, reply = (reply, reply.reply) if isinstance(reply, Stopped) else (None, reply)
        calls = [(next(self._ids), *each) for each in getattr(reply, "calls", ())]
        text = "" if calls else reply if isinstance(reply, str) else json.dumps(reply)
        if request.path == "/api/chat":
            return Response(_ollama_reply(text, calls, stopped))
        return Response((_anthropic_reply if is_anthropic else _openai_reply)(text, calls, stopped))


def _fault(seen):
    if seen.body.get("tools") == []:
        return "an empty list of tools"
    if not seen.turns or seen.turns[0].role != "user" or seen.turns[-1].role == "assistant":
        return "the messages must start with the user's, and not end with the model's"
    waiting, previous = [], None
    for turn in seen.turns:
        if turn.role == "tool":
            if turn.answers not in waiting:
                return "a tool result with no call"
            waiting.remove(turn.answers)
        elif waiting:
            return "a tool call with no result straight after it"
        elif turn.role == "system" or (turn.role, previous) == ("user", "tool"):
            return f"a {turn.role} message after a {previous} message"
        if not (turn.text.strip() or turn.asks):
            return "an empty message"
        if turn.asks and not seen.tools:
            return "tool calls in the history with no tools defined"
        waiting += turn.asks
        previous = turn.role
    return "a tool call with no result" if waiting else None


def _read_openai(body):
    turns = [
        Turn(
            message["role"],
            message.get("content") or "",
            tuple(each.get("id") for each in message.get("tool_calls", ())),
            message.get("tool_call_id"),
        )
        for message in body["messages"]
    ]
    if "options" in body:  # Ollama pairs calls with results by their order.
        turns = [Turn(it.role, it.text, (None,) * len(it.asks)) for it in turns]
        body = {key: value for key, value in body.items() if value != []}
    system = turns.pop(0).text if turns[0].role == "system" else ""
    functions = [tool["function"] for tool in body.get("tools", ())]
    return Seen(system, turns, {it["name"]: it["parameters"] for it in functions}, body)


def _read_anthropic(body):
    turns = []
    for message in body["messages"]:
        content = message["content"]
        blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
        texts = [block["text"] for block in blocks if block["type"] == "text"]
        if message["role"] == "assistant":
            asks = tuple(block["id"] for block in blocks if block["type"] == "tool_use")
            turns.append(Turn("assistant", "".join(texts), asks))
            continue
        results = [block for block in blocks if block["type"] == "tool_result"]
        turns += [Turn("tool", it["content"], answers=it["tool_use_id"]) for it in results]
        turns += [Turn("user", text) for text in texts]
    schemas = {tool["name"]: tool["input_schema"] for tool in body.get("tools", ())}
    return Seen(body.get("system", ""), turns, schemas, body)


def _openai_reply(text, calls, stopped):
    message = {"role": "assistant", "content": text or None}
    for id, name, arguments in calls:
        arguments = arguments if isinstance(arguments, str) else json.dumps(arguments)
        function = {"name": name, "arguments": arguments}
        message.setdefault("tool_calls", []).append(
            {"id": id, "type": "function", "function": function}
        )
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}
    if stopped:
        choice["finish_reason"] = "content_filter" if stopped.is_refusal else "length"
    return {"id": "1", "object": "chat.completion", "created": 0, "model": "m", "choices": [choice]}


def _anthropic_reply(text, calls, stopped):
    uses = [{"type": "tool_use", "id": id, "name": name, "input": it} for id, name, it in calls]
    early = stopped and ("refusal" if stopped.is_refusal else "max_tokens")
    thinking = {"type": "thinking", "thinking": "Hm.", "signature": "signed"}
    return {
        "id": "1",
        "type": "message",
        "role": "assistant",
        "model": "m",
        "content": [thinking, *uses] if uses else [{"type": "text", "text": text}] * bool(text),
        "stop_reason": early or ("tool_use" if calls else "end_turn"),
        "usage": {"input_tokens": 1, "output_tokens": 1},
    }


def _ollama_reply(text, calls, stopped):
    asked = [{"function": {"name": name, "arguments": it}} for _, name, it in calls]
    message = {"role": "assistant", "content": text, "tool_calls": asked}
    return {
        "model": "m",
        "message": message,
        "done": True,
        "done_reason": "length" if stopped else "stop",
    }
