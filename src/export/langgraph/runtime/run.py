"""A run's books: what it has used, what it has noticed, and how it stands."""

import logging
import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Literal, NotRequired, Self, TypeAlias, TypeVar

from typing_extensions import TypedDict  # The one that Pydantic can describe on Python 3.11.

from .settings import Workflow
from .text import say
from .values import Json, Object
from .world import Message, TimedOutError, World

log = logging.getLogger(__package__)

LONGEST_WAIT_SECONDS = 60

Status: TypeAlias = Literal["answered", "incomplete", "failed", "paused"]
T = TypeVar("T")


class Notice(TypedDict):
    kind: str
    node: str
    message: str


class Failure(TypedDict):
    reason: str
    node: str
    message: str
    ends_run: bool


class Books(TypedDict):
    """Plain JSON, for checkpoints. Its lists and maps are replaced, never changed in place."""

    id: str
    model_calls: int
    tool_calls: int
    seconds: float
    notices: list[Notice]
    visits: dict[str, int]
    routes_taken: dict[str, int]
    histories: dict[str, list[Message]]
    branch: list[int]
    """Two numbers for each fork around the node: which step it was, and which branch this is."""
    steps: int
    """How many nodes this branch has entered."""
    node: str
    way_out: str
    status: Status
    failure: Failure | None
    answer: str | None


class Progress(TypedDict):
    """What passes from node to node."""

    inputs: Json
    state: Json
    books: Books


class Result(TypedDict):
    status: Status
    reason: str | None
    node: str
    state: Object
    notices: list[Notice]
    usage: dict[str, int]
    answer: str | None
    error: str | None
    run_id: str
    question: NotRequired[Object]
    seconds: NotRequired[float]
    """The clock of a branch that has paused, for its fork."""
    pause_id: NotRequired[str]


@dataclass
class NodeError(Exception):
    failure: Failure


@dataclass
class Tally:
    """What a whole run has used, while each branch's books hold only its own part."""

    model_calls: int
    seconds: float
    """The run's clock when it last paused, which is where a branch carries on from."""


@dataclass(frozen=True)
class InBranch:
    """The context of a branch's graph."""

    world: World
    tally: Tally


@dataclass(frozen=True)
class Run:
    """A run as one node sees it."""

    workflow: Workflow
    world: World
    node: str
    title: str
    state: Object
    books: Books
    tally: Tally | None = None

    def with_books(self, books: Books) -> Self:
        """Takes a copy, because LangGraph may still be saving the original."""
        return replace(self, books=books.copy())

    def notice(self, kind: str, message: str) -> None:
        _add_notice(self.books, Notice(kind=kind, node=self.node, message=message))

    def model_calls(self) -> int:
        made = self.tally.model_calls if self.tally else self.books["model_calls"]
        return made + self.world.calls_to_replay()

    def count_model_call(self) -> None:
        self.books["model_calls"] += 1
        if self.tally:
            self.tally.model_calls += 1

    def error(self, reason: str, message: str, *, ends_run: bool = False) -> NodeError:
        return NodeError(Failure(reason=reason, node=self.node, message=message, ends_run=ends_run))

    def limit_reached(self, reason: str, limit: float | None) -> NodeError:
        message = say(f"failure.{reason}", node=self.title, limit=limit)
        return self.error(reason, message, ends_run=True)

    def out_of_time(self) -> NodeError:
        return self.limit_reached("time_limit", self.workflow.limits.max_seconds)

    def seconds_allowed(self, wanted: float) -> float:
        """As much of `wanted` as the run has left. With nothing left, the run ends."""
        if (left := self._seconds_left()) <= 0:
            raise self.out_of_time()
        return min(wanted, left)

    async def timed(self, seconds: float, work: Callable[[], Awaitable[T]]) -> T:
        """Charges the run for work that times out after `seconds`."""
        started = self.world.clock()
        at_least = 0.0
        try:
            return await work()
        except TimedOutError:
            at_least = seconds  # A timer can fire a little early.
            raise
        finally:
            self.books["seconds"] += max(at_least, self.world.clock() - started)

    async def wait_to_retry(self, delay: float, doublings: int, retry_after: float | None) -> None:
        seconds = min(max(delay * 2 ** min(doublings, 64), retry_after or 0), LONGEST_WAIT_SECONDS)
        if seconds >= self._seconds_left():
            raise self.out_of_time()
        await self.timed(seconds, lambda: self.world.sleep(seconds))

    def _seconds_left(self) -> float:
        limit = self.workflow.limits.max_seconds
        return math.inf if limit is None else limit - self.books["seconds"]


def note_failure_edge(books: Books) -> None:
    """A failure that is still in the books when a node starts has come along a failure edge."""
    if failure := books["failure"]:
        message = say("notice.failure_edge", error=failure["message"])
        _add_notice(books, Notice(kind="failure_edge", node=failure["node"], message=message))
    books.update({"status": "answered", "failure": None})


def _add_notice(books: Books, notice: Notice) -> None:
    log.info("run %s: %s: %s", books["id"], notice["node"], notice["message"])
    books["notices"] = [*books["notices"], notice]


def result_of(state: Object, books: Books) -> Result:
    failure = books["failure"]
    return Result(
        status=books["status"],
        reason=failure["reason"] if failure else None,
        node=failure["node"] if failure else books["node"],
        state=state,
        notices=books["notices"],
        usage={"model_calls": books["model_calls"], "tool_calls": books["tool_calls"]},
        answer=books["answer"],
        error=failure["message"] if failure else None,
        run_id=books["id"],
    )
