"""What the private graphs of agents and tool steps share.

Each question, worker and call that changes things is a step of its own. LangGraph checkpoints
between steps, so counters survive a pause and a resumed run repeats nothing.
"""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypedDict, TypeVar

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command

from .person import ask_person
from .run import Books, Failure, NodeError, Run
from .tool_call import ToolCall

_NO_LIMIT = 2**31 - 1
"""The most that LangGraph's server takes. The counters in the work are the real limit."""


class Work(TypedDict):
    call: ToolCall | None
    failure: Failure | None


Owner = TypeVar("Owner")
W = TypeVar("W", bound=Work)
Step: TypeAlias = Callable[[Owner, Run, W], Awaitable[str]]


class _State(TypedDict):
    books: Books
    work: Any


@dataclass(frozen=True)
class _Context:
    owner: Any
    run: Any


class Subgraph(Generic[Owner, W]):
    """Steps that each name the next. The first one starts, and `person` goes back to `call`."""

    def __init__(self, name: str, steps: Mapping[str, Step[Owner, W]]) -> None:
        builder = StateGraph(_State, context_schema=_Context)
        for label, step in {**steps, "person": _person}.items():
            builder.add_node(label, _as_node(step))
        builder.add_edge(START, next(iter(steps)))
        self._graph = builder.compile(name=name)

    async def run(self, owner: Owner, run: Run, work: W) -> W:
        """Runs to the end, and brings the run's books up to date."""
        final = await self._graph.ainvoke(
            _State(books=run.books.copy(), work=work),
            {"recursion_limit": _NO_LIMIT},
            context=_Context(owner, run),
        )
        run.books.update(final["books"])
        done: W = final["work"]
        return done


def _as_node(step: Step[Any, Any]) -> Any:
    async def node(state: _State, runtime: Runtime[_Context]) -> Command[Any]:
        run = runtime.context.run.with_books(state["books"])
        work = state["work"].copy()
        work["call"] = work["call"] and work["call"].copy()
        try:
            following = await step(runtime.context.owner, run, work)
        except NodeError as error:
            work["failure"], following = error.failure, END
        return Command(update={"books": run.books, "work": work}, goto=following)

    return node


async def _person(_: object, run: Run, work: Work) -> str:
    if (call := work["call"]) and call["question"]:
        call["decision"] = ask_person(run, call["question"])
    return "call"
