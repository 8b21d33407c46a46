"""Tools on an MCP server. Only this module knows which client is used."""

import asyncio
import os
import shutil
import threading
from abc import abstractmethod
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from contextvars import ContextVar
from dataclasses import KW_ONLY, dataclass, field

import httpx2
from mcp import (
    Client,
    ConnectionClosedError,
    MCPError,
    SessionNotFoundError,
    StdioServerParameters,
    stdio_client,
)
from mcp.client.streamable_http import streamable_http_client
from mcp.types import INVALID_PARAMS, CallToolResult, TextContent

from .environment import REFERENCE, expand
from .redaction import Redactor
from .retry_after import retry_after
from .run import log
from .settings import PROJECT_ROOT, Tool, Transport, WebTransport
from .values import Json, Object, plain
from .world import ToolReply

# For a run that is paused or abandoned in a process that lives on.
_IDLE_SECONDS = 3600
_SECONDS_TO_SHOW_LIFE = 1

# The HTTP error behind the present call's failure, which the client does not pass on.
_refusal: ContextVar[list[ToolReply]] = ContextVar("refusal")


class _LostError(Exception):
    """The connection closed while the server had the call."""


async def _ask(client: Client, name: str, arguments: Object) -> CallToolResult:
    try:
        return await client.call_tool(name, arguments)
    except ConnectionClosedError as error:
        if isinstance(error.__cause__, httpx2.ConnectError):
            raise
        raise _LostError(error.message) from error


class _Session:
    """A connection, held by a task of its own because the client must close where it opened."""

    def __init__(self, server: "_Mcp") -> None:
        self._client: asyncio.Future[Client] = asyncio.get_running_loop().create_future()
        self._wake = asyncio.Event()
        self._is_wanted = True
        self._probe: asyncio.Task[None] | None = None
        self._calls = 0
        self.task = asyncio.create_task(self._hold(server))

    async def call(self, name: str, arguments: Object) -> CallToolResult:
        self._wake.set()
        self._calls += 1
        try:
            return await _ask(await asyncio.shield(self._client), name, arguments)
        except BaseException:
            if not self._probe or self._probe.done():
                self._probe = asyncio.create_task(self._close_unless_alive())
            raise
        finally:
            self._calls -= 1
            if not self._is_wanted:
                self.close()

    async def settled(self) -> None:
        """After a failed call, waits until it is known whether the server still answers."""
        if self._probe:
            await asyncio.wait([self._probe])

    async def close_if_ended(self, seconds: float) -> None:
        """A command shows that it has exited only when it is asked something."""
        # A server that is busy, or whose list is faulty, may still take the call.
        if isinstance(await self._trouble_within(seconds), ConnectionClosedError):
            self.close()

    def is_open(self) -> bool:
        return self._is_wanted and not self.task.done()

    def close(self) -> None:
        """Lets calls finish first: a write that is cut off would look broken, and be repeated."""
        self._is_wanted = False
        if self._calls:
            return
        self._wake.set()
        if self._client.cancel() or self._client.cancelled():
            self.task.cancel()

    async def _close_unless_alive(self) -> None:
        if await self._trouble_within(_SECONDS_TO_SHOW_LIFE):
            self.close()

    async def _trouble_within(self, seconds: float) -> Exception | None:
        """What goes wrong when the server is asked something harmless."""
        try:
            async with asyncio.timeout(seconds):
                await (await asyncio.shield(self._client)).list_tools(cache_mode="bypass")
        except Exception as error:
            return error
        return None

    async def _hold(self, server: "_Mcp") -> None:
        try:
            async with server.connect() as client:
                self._client.set_result(client)
                with suppress(TimeoutError):
                    while self._is_wanted or self._calls:
                        self._wake.clear()
                        await asyncio.wait_for(self._wake.wait(), _IDLE_SECONDS)
        except Exception as error:
            while isinstance(error, ExceptionGroup):
                error = error.exceptions[0]
            if not self._client.done():
                self._client.set_exception(error)


# One for each run and server: a server may keep state between calls, and runs must not share it.
_sessions: dict[tuple[str, str], _Session] = {}
_holders: set[asyncio.Task[None]] = set()


@dataclass(frozen=True)
class _Mcp(Transport):
    _: KW_ONLY
    tool: str = field(default="", repr=False)
    """The tool's name on the server, if it differs."""

    @abstractmethod
    def connect(self) -> AbstractAsyncContextManager[Client]: ...

    async def call(self, run_id: str, tool: Tool, arguments: Object) -> ToolReply:
        refusal: list[ToolReply] = []
        _refusal.set(refusal)
        try:
            result = await self._send(run_id, self.tool or tool.name, arguments)
        except _LostError as error:
            return ToolReply.lost(error)
        except Exception as error:
            if isinstance(error, MCPError) and error.code == INVALID_PARAMS:
                return ToolReply(error.message, is_error=True)
            if refusal:
                return refusal[0]
            raise
        return ToolReply(_body(result, tool.returns), is_error=result.is_error)

    async def _send(self, run_id: str, name: str, arguments: Object) -> CallToolResult:
        session = await self._session(run_id)
        try:
            return await session.call(name, arguments)
        except SessionNotFoundError:
            session.close()  # The server has forgotten the session, and so has run nothing.
            return await (await self._session(run_id)).call(name, arguments)

    async def _session(self, run_id: str) -> _Session:
        key = (run_id, repr(self))
        if key in _sessions:
            await _sessions[key].settled()
        if key not in _sessions or not _sessions[key].is_open():
            _sessions[key] = _Session(self)
            _holders.add(_sessions[key].task)
            _sessions[key].task.add_done_callback(_holders.discard)
        return _sessions[key]

    def release(self, run_id: str) -> None:
        if session := _sessions.pop((run_id, repr(self)), None):
            session.close()


@dataclass(frozen=True)
class McpHttp(_Mcp, WebTransport):
    url: str
    headers: Mapping[str, str] = field(default_factory=dict)

    def prepare(self) -> None:
        """Nothing to do: a server that is down is a broken call, with its retries and fallback."""

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[Client]:
        async def watch(response: httpx2.Response) -> None:
            # 400 and 404 belong to the protocol: an older server, or a session that has expired.
            status = response.status_code
            if response.request.method == "POST":
                refusal = ToolReply(None, status, retry_after=retry_after(response.headers))
                is_refusal = status == 303 or (status > 400 and status != 404)
                _refusal.get()[:] = [refusal] if is_refusal else []

        http = await asyncio.to_thread(
            httpx2.AsyncClient,
            headers={name: expand(value).strip() for name, value in self.headers.items()},
            timeout=None,
            event_hooks={"response": [watch]},
        )
        transport = streamable_http_client(
            expand(self.url), http_client=http, keep_open_on_network_error=True
        )
        async with http, Client(transport, validate_tool_results=False) as client:
            yield client


@dataclass(frozen=True)
class McpCommand(_Mcp):
    """The command gets `env` and the basics such as PATH, not the whole environment."""

    command: str
    args: Sequence[str] = ()
    env: Mapping[str, str] = field(default_factory=dict)

    def addresses(self) -> Sequence[str]:
        return [self.command, *self.args]

    def credentials(self) -> Sequence[str]:
        return list(self.env.values())

    async def call(self, run_id: str, tool: Tool, arguments: Object) -> ToolReply:
        # Or a write to a command that has gone would look lost, when it was never sent.
        session = _sessions.get((run_id, repr(self)))
        if session and session.is_open() and tool.effect != "read":
            await session.close_if_ended(min(_SECONDS_TO_SHOW_LIFE, tool.timeout_seconds / 10))
        return await super().call(run_id, tool, arguments)

    def prepare(self) -> None:
        found = shutil.which(self.command) or (PROJECT_ROOT / self.command).is_file()
        if not found and not REFERENCE.search(self.command):
            raise LookupError(f"The command {self.command} is not installed.")

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[Client]:
        server = StdioServerParameters(
            command=expand(self.command),
            args=[expand(argument) for argument in self.args],
            env={name: expand(value) for name, value in self.env.items()},
            cwd=PROJECT_ROOT,
        )
        reading, writing = os.pipe()
        threading.Thread(target=self._relay, args=[reading], daemon=True).start()
        with os.fdopen(writing, "w") as errors:
            async with Client(stdio_client(server, errors), validate_tool_results=False) as client:
                yield client

    def _relay(self, pipe: int) -> None:
        """Passes the server's standard error to the log, without secrets."""
        redactor = Redactor([self])
        with os.fdopen(pipe, errors="replace") as lines:
            for line in lines:
                log.info("%s: %s", self.command, redactor.scrub(line.rstrip()))


def _body(result: CallToolResult, returns: Object) -> Json:
    structured = result.structured_content
    if structured is not None and not result.is_error:
        # Servers wrap a value that is not an object, and `returns` may describe either.
        is_wrapped = isinstance(structured, dict) and structured.keys() == {"result"}
        wants_wrapper = "result" in returns.get("properties", {})
        return plain(structured["result"] if is_wrapped and not wants_wrapper else structured)
    texts = (
        block.text
        if isinstance(block, TextContent)
        else getattr(getattr(block, "resource", None), "text", f"[{block.type} left out]")
        for block in result.content
    )
    return "\n".join(texts) or None
