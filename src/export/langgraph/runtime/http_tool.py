"""Tools behind an HTTP endpoint."""

import os
import re
import ssl
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from urllib.parse import parse_qs, quote, urlencode

import httpx

from .environment import REFERENCE, expand
from .retry_after import retry_after
from .settings import Tool, WebTransport
from .values import Json, Object, parse, show
from .world import ToolReply

_SLOT = re.compile(REFERENCE.pattern + r"|\{\{?([^{}]+)\}\}?")
_LARGEST_REPLY_BYTES = 20_000_000
_MOST_REDIRECTS = 5


class _AddressError(Exception):
    """An argument cannot go into the address."""


@dataclass(frozen=True)
class Http(WebTransport):
    """Arguments that the address does not take go in the query, or as JSON in the body."""

    method: str
    url: str
    headers: Mapping[str, str] = field(default_factory=dict)

    def prepare(self) -> None:
        _tls()

    async def call(self, run_id: str, tool: Tool, arguments: Object) -> ToolReply:
        try:
            url, rest = self._address(tool, arguments)
        except _AddressError as error:
            return ToolReply(str(error), is_error=True)
        has_body = self.method not in ("GET", "DELETE")
        async with httpx.AsyncClient(verify=_tls(), timeout=None) as client:
            request = client.build_request(
                self.method,
                url if has_body else _with_query(url, rest),
                headers={name: expand(it).strip() for name, it in self.headers.items()},
                json=rest if has_body else None,
            )
            try:
                response, text = await _send(client, request)
            except (httpx.ReadError, httpx.WriteError, httpx.RemoteProtocolError) as error:
                return ToolReply.lost(error)
        body: Json = text or None
        # With no schema to say what is due, only the header can tell 42 from "42".
        if not tool.returns and "json" in response.headers.get("content-type", ""):
            with suppress(ValueError):
                body = parse(text)
        return ToolReply(body, response.status_code, retry_after=retry_after(response.headers))

    def _address(self, tool: Tool, arguments: Object) -> tuple[str, Object]:
        """Fills the address in one pass, so nothing inside an argument is ever expanded."""
        declared = tool.parameters.get("properties", {})
        rest = dict(arguments)

        def fill(slot: re.Match[str]) -> str:
            variable, name = slot.groups()
            if variable:
                return os.environ[variable]
            if name not in arguments and name not in declared:
                return slot[0]
            rest.pop(name, None)
            value = arguments[name] if name in arguments else declared[name].get("default")
            text = "" if value is None else show(value)
            # Even escaped, these would name another path.
            if text in ("", ".", "..") and "?" not in self.url[: slot.start()]:
                raise _AddressError(f"{name} is needed, and cannot be empty, '.' or '..'")
            return quote(text, safe="")

        return _SLOT.sub(fill, self.url), rest


def _with_query(url: str, arguments: Object) -> str:
    """An argument cannot replace what the address itself sets."""
    url = url.partition("#")[0]
    fixed = parse_qs(url.partition("?")[2], keep_blank_values=True)
    pairs = [
        (name, show(item))
        for name, value in arguments.items()
        for item in (value if isinstance(value, list) else [value])
        if item is not None and name not in fixed
    ]
    return url + ("&" if "?" in url else "?") + urlencode(pairs, quote_via=quote) if pairs else url


async def _send(client: httpx.AsyncClient, request: httpx.Request) -> tuple[httpx.Response, str]:
    """Follows only redirects that keep the origin and method, since headers hold secrets."""
    response = await client.send(request, stream=True)
    for _ in range(_MOST_REDIRECTS):
        following = response.next_request
        if following is None or _target(following) != _target(request):
            break
        await response.aclose()
        response = await client.send(following, stream=True)
    content = bytearray()
    async for chunk in response.aiter_bytes():
        content += chunk
        if len(content) > _LARGEST_REPLY_BYTES:
            raise ValueError(f"the reply is longer than {_LARGEST_REPLY_BYTES:,} bytes")
    text = content.decode(response.encoding or "utf-8", errors="replace").removeprefix("\ufeff")
    return response, text


def _target(request: httpx.Request) -> tuple[str, str, bytes]:
    return request.method, request.url.scheme, request.url.netloc


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()
