"""Where a provider's client would lose or change what was said."""

import json
from collections.abc import AsyncIterator
from typing import Any

import httpx

from .values import Object

HELD = "held apart"
"""A key under which a call's arguments pass through a client untouched."""


def mend_openai(client: Any) -> None:
    """ChatOpenAI loses the whole reply if a call's arguments are JSON, but no object.

    Made unparseable first, they come through as an invalid call, which gets its reply.
    """
    create = client._create_chat_result

    def create_after_mending(response: Any, *rest: Any) -> Any:
        choices = getattr(response, "choices", None)
        if choices == []:
            raise ValueError("its reply holds no answer")
        for choice in choices or ():
            for call in choice.message.tool_calls or ():
                text = call.function.arguments
                if isinstance(text, str) and text.strip()[:1] not in ("", "{") and text != "null":
                    call.function.arguments = f"not an object: {text}"
        return create(response, *rest)

    client._create_chat_result = create_after_mending


def mend_ollama(client: Any) -> None:
    """Ollama's client strips schemas, and ChatOllama parses any text argument that it can."""
    http = client._async_client._client

    async def ask(*arguments: Any, **options: Any) -> AsyncIterator[Object]:
        request = client._chat_params(*arguments, **options)
        request = {key: value for key, value in request.items() if value is not None}
        # By default, the server cuts what does not fit its window, and says nothing.
        response = await http.post("/api/chat", json=request | {"truncate": False, "shift": False})
        if response.is_error:
            raise httpx.HTTPStatusError(response.text, request=response.request, response=response)
        for line in response.content.splitlines():
            part = json.loads(line)
            if "error" in part:
                raise ValueError(part["error"])
            for call in part["message"].get("tool_calls") or ():
                given = call["function"].get("arguments")
                call["function"]["arguments"] = {HELD: [{} if given is None else given]}
            yield part
            if part.get("done"):
                return
        raise ConnectionError("its reply ends early")

    client._acreate_chat_stream = ask
