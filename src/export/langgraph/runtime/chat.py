"""Talking to a provider through LangChain."""

import os
import uuid
from dataclasses import dataclass, field
from typing import Any, Self

import httpx
from langchain.chat_models import init_chat_model
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage

from .quirks import HELD, mend_ollama, mend_openai
from .retry_after import retry_after
from .settings import Model
from .text import say
from .values import Json, Object, plain
from .world import Call, Message, ModelError, ModelReply, Request

_KEYS = {
    "openai": ("OPENAI_API_KEY",),
    "anthropic": ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"),
}
_MESSAGES_KEPT = 1000
_REASONING_BLOCKS = ("thinking", "redacted_thinking", "reasoning_content")
# Each provider has its own words for why a reply stopped.
_STOP_KEYS = ("finish_reason", "stop_reason", "stopReason", "done_reason")
_CUT_OFF = {"length", "max_tokens", "model_length", "model_context_window_exceeded"}
_REFUSED = {"refusal", "content_filter", "content_filtered", "safety"}


@dataclass(frozen=True)
class Chat:
    client: BaseChatModel
    _converted: dict[int, tuple[Message, BaseMessage]] = field(default_factory=dict)

    @classmethod
    def connect(cls, model: Model) -> Self:
        provider, name = model.provider, model.name
        if not name:
            provider, _, name = os.environ.get("MODEL", "").partition(":")
            provider = provider.lower().replace("-", "_")
        if not name or model.provider not in ("", provider):
            wanted = model.provider or "provider"
            raise ValueError(f"set the environment variable MODEL to {wanted}:name.")
        if provider in _KEYS and not any(map(os.environ.get, _KEYS[provider])):
            raise ValueError(f"the environment variable {_KEYS[provider][0]} is not set.")
        options: dict[str, Any] = {"temperature": model.temperature}
        # LangChain completes streamed arguments that are cut off, which would run half a call.
        options["disable_streaming"] = "tool_calling"
        if provider == "ollama":
            options["num_predict"] = model.max_output_tokens
        else:
            # The run does the retrying, so that waits are counted and do not multiply.
            options |= {"max_retries": 0, "timeout": model.timeout_seconds + 1}
            options["max_tokens"] = model.max_output_tokens
        if provider == "openai":
            options["use_responses_api"] = False
        options = {key: value for key, value in options.items() if value is not None}
        client = init_chat_model(name, model_provider=provider or None, **options)
        if provider == "openai":
            mend_openai(client)
        elif provider == "ollama":
            mend_ollama(client)
        return cls(client)

    async def ask(self, request: Request) -> ModelReply:
        messages = [self._convert(message) for message in request.messages]
        if request.system:
            messages.insert(0, SystemMessage(request.system))
        tools = [{"type": "function", "function": offer} for offer in request.tools]
        try:
            client = self.client.bind_tools(tools) if tools else self.client
            return _from_langchain(await client.ainvoke(messages))
        except Exception as error:
            raise _model_error(error) from None

    def _convert(self, message: Message) -> BaseMessage:
        """Converting the whole history again would be the dearest part of a round."""
        if id(message) not in self._converted:
            if len(self._converted) >= _MESSAGES_KEPT:
                self._converted.clear()
            # Messages never change, and holding one keeps its id from being used again.
            self._converted[id(message)] = message, _to_langchain(message)
        return self._converted[id(message)][1]


def _to_langchain(message: Message) -> BaseMessage:
    content = message["content"]
    if message["role"] == "user":
        return HumanMessage(content)
    if message["role"] == "tool":
        return ToolMessage(content, tool_call_id=message["call_id"])
    native = message.get("native", {})
    blocks = native.get("reasoning", [])
    return AIMessage(
        blocks + [{"type": "text", "text": content}] * bool(content) if blocks else content,
        additional_kwargs=native.get("extras", {}),
        tool_calls=[
            {"id": call["id"], "name": call["name"], "args": call["arguments"]}
            for call in message.get("calls", ())
        ],
    )


def _from_langchain(message: AIMessage) -> ModelReply:
    stops = {str(message.response_metadata.get(key)).lower() for key in _STOP_KEYS}
    text = message.text.encode(errors="replace").decode()
    if (refusal := message.additional_kwargs.get("refusal")) or stops & _REFUSED:
        return ModelReply(refusal or text, problem=say("answer.refused"))
    calls: dict[str, Call] = {}
    for call in (*message.tool_calls, *message.invalid_tool_calls):
        # Some servers give no id, or the same one twice.
        given = call["id"]
        unique = given if given and given not in calls else uuid.uuid4().hex[:9]
        calls[unique] = Call(id=unique, name=call["name"] or "", arguments=_arguments(call["args"]))
    asked = list(calls.values())
    problem = say("answer.cut_off") if stops & _CUT_OFF else ""
    if problem and asked and not message.invalid_tool_calls:
        asked[-1]["arguments"] = None  # The provider has closed what the model left half written.
    return ModelReply(text, asked, _native(message) if asked else None, problem)


def _arguments(arguments: object) -> Json:
    if isinstance(arguments, dict) and HELD in arguments:
        [arguments] = arguments[HELD]
    try:
        return plain(arguments)
    except ValueError:
        return None


def _native(message: AIMessage) -> Object:
    reasoning = [
        block
        for block in (message.content if isinstance(message.content, list) else ())
        if isinstance(block, dict) and block.get("type") in _REASONING_BLOCKS
    ]
    extras = {
        key: value
        for key, value in message.additional_kwargs.items()
        if value and key not in ("tool_calls", "function_call")
    }
    return {key: value for key, value in (("reasoning", reasoning), ("extras", extras)) if value}


def _model_error(error: Exception) -> ModelError:
    response = getattr(error, "response", None)
    status = getattr(error, "status_code", None) or getattr(response, "status_code", None)
    is_network = isinstance(error, ConnectionError | TimeoutError | httpx.TransportError)
    return ModelError(
        status=status if isinstance(status, int) and status >= 400 else None,
        detail=f"{type(error).__name__}: {error}".rstrip("."),
        retry_after=retry_after(getattr(response, "headers", {})),
        lost_connection=is_network or getattr(error, "is_retryable", False),
    )
