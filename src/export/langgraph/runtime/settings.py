"""The parts of a workflow that its nodes share."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from .values import Object

if TYPE_CHECKING:
    from .world import ToolReply

PROJECT_ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Variable:
    schema: Object
    input: bool = False
    merge: Literal["replace", "append", "add"] = "replace"


@dataclass(frozen=True, kw_only=True)
class Model:
    """With no name, it is the `provider:name` in the MODEL environment variable."""

    provider: str = ""
    name: str = ""
    temperature: float | None = None
    timeout_seconds: float
    retries: int
    context_tokens: int
    max_output_tokens: int | None = None
    is_priced: bool = False
    """The worst-case cost rests on `context_tokens`, so no larger request is sent."""


class Transport(ABC):
    """A way to reach a tool."""

    def addresses(self) -> Sequence[str]:
        """The settings that say where the tool is. They may hold `${NAME}`."""
        return ()

    def credentials(self) -> Sequence[str]:
        """The settings in which any `${NAME}` is a secret."""
        return ()

    @abstractmethod
    def prepare(self) -> None:
        """Does the blocking part of getting ready, or raises an error that says what is missing."""

    @abstractmethod
    async def call(self, run_id: str, tool: "Tool", arguments: Object) -> "ToolReply": ...

    def release(self, run_id: str) -> None:  # noqa: B027 (most hold nothing)
        """Lets go of whatever was kept open for a run."""


class WebTransport(Transport):
    url: str
    headers: Mapping[str, str]

    def addresses(self) -> Sequence[str]:
        return [self.url]

    def credentials(self) -> Sequence[str]:
        return list(self.headers.values())


@dataclass(frozen=True)
class Tool:
    name: str
    via: Transport
    effect: Literal["read", "write", "destructive"]
    timeout_seconds: float
    retries: int
    description: str = ""
    parameters: Object = field(default_factory=dict)
    returns: Object = field(default_factory=dict)
    needs_approval: bool = False
    retry_delay_seconds: float = 1
    backoff: bool = True
    retry_with: Sequence[Object] = ()
    fallback: str | None = None
    on_error: Literal["return_error", "raise", "return_none", "ask_person"] = "return_error"
    max_result_chars: int = 20_000


@dataclass(frozen=True, kw_only=True)
class Limits:
    max_model_calls: int | None = None
    max_seconds: float | None = None


class Workflow:
    def __init__(
        self,
        name: str,
        *,
        variables: Mapping[str, Variable],
        models: Mapping[str, Model],
        tools: Sequence[Tool],
        limits: Limits,
    ) -> None:
        self.name = name
        self.variables = variables
        self.models = models
        self.tools = {tool.name: tool for tool in tools}
        self.limits = limits
