"""What every node does on the way in and out, and the nodes that do nothing else."""

from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from langgraph.runtime import Runtime

from .journal import Journal
from .live import live_world
from .recording import Recording
from .run import (
    Books,
    InBranch,
    NodeError,
    Progress,
    Result,
    Run,
    Status,
    note_failure_edge,
    result_of,
)
from .settings import Workflow
from .state import starting_state
from .values import Object, compact, plain
from .world import World

_LIMITS = {"tool_limit", "loop_limit", "item_limit", "model_call_limit", "time_limit"}

STOP = ":stop"
"""The way out of any node when the run is over."""


def world_of(workflow: Workflow, runtime: Runtime[Any]) -> World:
    world = runtime.context.world if isinstance(runtime.context, InBranch) else runtime.context
    if isinstance(world, Journal):
        return Recording(live_world(workflow), world)
    return world if isinstance(world, World) else live_world(workflow)


@dataclass(eq=False)
class Node(ABC):
    """Leaves the books as they should stand if the run ended here. The edges decide if it does."""

    workflow: Workflow
    id: str
    _: KW_ONLY
    title: str = ""
    max_visits: int | None = None

    @abstractmethod
    async def work(self, run: Run) -> str:
        """Returns the label of the edge to follow, or raises `NodeError`."""

    async def __call__(self, state: Progress, runtime: Runtime[Any]) -> Object:
        world = world_of(self.workflow, runtime)
        books = state["books"].copy()
        tally = runtime.context.tally if isinstance(runtime.context, InBranch) else None
        title, variables = self.title or self.id, dict(state["state"])
        run = Run(self.workflow, world, self.id, title, variables, books, tally)
        note_failure_edge(books)
        books.update({"node": self.id, "steps": books["steps"] + 1})
        try:
            self._count_visit(run)
            run = replace(run, world=world.for_visit(self.id, books["branch"], books["steps"]))
            books["way_out"] = await self.work(run)
        except NodeError as error:
            failure = books["failure"] = error.failure
            books["status"] = "incomplete" if failure["reason"] in _LIMITS else "failed"
            books["way_out"] = STOP if failure["ends_run"] else "failure"
            run.state["last_error"] = f"{failure['reason']}: {failure['message']}"
        return {"state": run.state, "books": books}

    def _count_visit(self, run: Run) -> None:
        if self.max_visits is not None:
            visits = run.books["visits"].get(self.id, 0)
            if visits >= self.max_visits:
                raise run.limit_reached("loop_limit", self.max_visits)
            run.books["visits"] = {**run.books["visits"], self.id: visits + 1}


@dataclass(eq=False)
class Entry(Node):
    """Opens the books, and reports all that is missing before anything is spent."""

    async def __call__(self, state: Progress, runtime: Runtime[Any]) -> Object:
        books = Books(
            id=world_of(self.workflow, runtime).run_id(),
            model_calls=0,
            tool_calls=0,
            seconds=0,
            notices=[],
            visits={},
            routes_taken={},
            histories={},
            branch=[],
            steps=0,
            node=self.id,
            way_out=STOP,
            status="answered",
            failure=None,
            answer=None,
        )
        inputs = plain(state.get("inputs") or {})
        if not isinstance(inputs, dict):
            inputs = {compact(inputs): None}  # Refused, with the names that it could have had.
        opening = Progress(inputs=None, state=inputs, books=books)
        # A thread's runs share its state, and must inherit neither inputs nor results.
        cleared = dict.fromkeys(["inputs", *result_of({}, books)])
        return cleared | await super().__call__(opening, runtime)

    async def work(self, run: Run) -> str:
        state, problems = starting_state(self.workflow.variables, run.state)
        run.state.clear()
        run.state.update(state)
        if problems := problems + await run.world.problems():
            raise run.error("cannot_start", " ".join(problems), ends_run=True)
        return "next"


@dataclass(eq=False, kw_only=True)
class End(Node):
    status: Status = "answered"

    async def work(self, run: Run) -> str:
        run.books["status"] = self.status
        return STOP


@dataclass(eq=False)
class Finish:
    """The last node of every run, which turns the books into the result."""

    workflow: Workflow

    async def __call__(self, state: Progress, runtime: Runtime[Any]) -> Result:
        world_of(self.workflow, runtime).release(state["books"]["id"])
        return result_of(state["state"], state["books"])


async def way_out(state: Progress) -> str:
    """`next`, `failure`, a route's name, or `STOP`."""
    return state["books"]["way_out"]
