"""Everything outside a run: models, tools and time. Tests pass a `World` of their own."""

import asyncio
import time
import uuid
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NotRequired, Self

from typing_extensions import TypedDict

from .settings import Model, Tool
from .text import say
from .values import Json, Object


class Call(TypedDict):
    id: str
    name: str
    arguments: Json
    """Anything but an object means that the model's arguments did not parse."""


class Message(TypedDict):
    role: Literal["user", "assistant", "tool"]
    content: str
    calls: NotRequired[list[Call]]
    native: NotRequired[Object]
    """What the provider wants back with its own reply, such as signed reasoning."""
    call_id: NotRequired[str]
    tool: NotRequired[str]
    note: NotRequired[str]
    """Sent after a tool's result, and kept when the result is dropped. Never in a `Request`."""


class Offer(TypedDict):
    name: str
    description: str
    parameters: Object


@dataclass(frozen=True)
class Request:
    node: str
    model: Model
    system: str
    messages: Sequence[Message]
    tools: Sequence[Offer] = ()


@dataclass(frozen=True)
class ModelReply:
    text: str = ""
    calls: Sequence[Call] = ()
    native: Object | None = None
    problem: str = ""
    """Why the text is no answer, if the provider cut it off or refused."""


@dataclass(frozen=True)
class ToolReply:
    """A reply as it came. Text in `body` may turn out to be JSON."""

    body: Json
    status: int = 200
    is_error: bool = False
    retry_after: float | None = None
    broken_because: str = ""
    """All that a saved run keeps of a broken reply."""

    @classmethod
    def lost(cls, error: Exception) -> Self:
        """For a connection that fails once the call has been sent."""
        return cls(f"{type(error).__name__}: {error}", broken_because=say("broken.lost"))


class TimedOutError(Exception):
    """No reply came in the time allowed."""


@dataclass
class ModelError(Exception):
    """A provider failed. A 408, 429 or 5xx is tried again, as is a lost connection."""

    status: int | None = None
    detail: str = ""
    retry_after: float | None = None
    lost_connection: bool = False


def new_run_id() -> str:
    return uuid.uuid4().hex[:12]


class World(ABC):
    @abstractmethod
    async def ask_model(self, request: Request, seconds: float) -> ModelReply:
        """Makes one try. Raises `ModelError`, or `TimedOutError` after `seconds`."""

    @abstractmethod
    async def call_tool(
        self, run_id: str, tool: Tool, arguments: Object, seconds: float
    ) -> ToolReply:
        """Makes one attempt. Raises what the tool raises, or `TimedOutError` after `seconds`."""

    async def problems(self) -> list[str]:
        """What is missing for a run to start."""
        return []

    def for_visit(self, node: str, branch: Sequence[int], step: int) -> "World":
        """The world that one visit uses, so that a script can tell parallel branches apart."""
        return self

    def run_id(self) -> str:
        """The id of a run that starts."""
        return new_run_id()

    def calls_to_replay(self) -> int:
        """Model calls that an earlier process made, and that the run has yet to count."""
        return 0

    def release(self, run_id: str) -> None:  # noqa: B027 (a scripted world holds nothing)
        """Called when a run is over."""

    def redact(self, value: Json) -> Json:
        """The value without the secrets that the run was given."""
        return value

    def scrub(self, text: str) -> str:
        """An error's text without those secrets, or anything else that looks like one."""
        return text

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    def clock(self) -> float:
        return time.monotonic()
