"""One branch of a fork, or one item: a graph of its own, run until it finishes or must ask.

Its checkpoints have a namespace that outlasts the step that started it, so a later step can
resume it with an answer that is meant for it alone.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, TypedDict

from langgraph.config import get_config
from langgraph.errors import GraphInterrupt
from langgraph.func import task
from langgraph.graph import StateGraph
from langgraph.types import Command

from .person import Decision
from .run import Books, InBranch, Progress, Result, note_failure_edge, result_of
from .runner import Graph
from .values import Object


class Strand(TypedDict):
    """How far one run of a branch has come."""

    number: int
    given: Object
    """Its item, if it has one."""
    result: Result | None
    """Set once it has paused or finished. Its state holds only what the join takes."""
    books: Books | None
    """Set once it has finished."""


@dataclass(frozen=True)
class Branch:
    builder: StateGraph[Any, Any, Any, Any]
    _: KW_ONLY
    writes: Sequence[str] = ()
    """The variables that the join takes from it."""

    @cached_property
    def _graph(self) -> Graph:
        return self.builder.compile()

    async def advance(
        self,
        strand: Strand,
        start: Progress,
        decision: Decision | None,
        context: InBranch,
        recursion_limit: int,
    ) -> Strand:
        # In a task, because LangGraph numbers the graphs that one node calls as they come.
        @task
        async def branch() -> Strand:
            namespace = "-".join(map(str, [start["books"]["id"], *start["books"]["branch"]]))
            configurable = get_config()["configurable"] | {"checkpoint_ns": f"branch:{namespace}"}
            config: Any = {"configurable": configurable, "recursion_limit": recursion_limit}
            given: Any = Command(resume=decision) if decision else start
            try:
                final = await self._graph.ainvoke(given, config, context=context)
            except GraphInterrupt as pause:
                return self._settled(strand, pause.args[0][0].value, None)
            return self._settled(strand, result_of(final["state"], final["books"]), final["books"])

        return await branch()

    def _settled(self, strand: Strand, result: Result, books: Books | None) -> Strand:
        result = result.copy()
        result["state"] = {it: result["state"][it] for it in self.writes if it in result["state"]}
        return Strand(number=strand["number"], given=strand["given"], result=result, books=books)


async def arrive(state: Progress) -> Object:
    """The last node of a branch. A failure edge that leads here has dealt with its failure."""
    books = state["books"].copy()
    note_failure_edge(books)
    return {"books": books}
