"""Forks, whose branches run at the same time, and joins.

Branches run until each has finished or needs a person. Questions are then put one at a time, in
the order of the branches, so a run never has two pauses to confuse.
"""

import asyncio
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from langgraph.graph import END

from .branch import Branch, Strand
from .node import Node
from .person import Decision, ask_person
from .run import Books, InBranch, NodeError, Progress, Run, Tally
from .state import InvalidError, joined, merged
from .subgraph import Subgraph, Work
from .text import say
from .values import Object, look_up


class _Pass(Work):
    strands: list[Strand]
    free_lanes: list[float]
    """When each fell free, in the run's seconds. A branch keeps its lane while it waits."""


@dataclass(eq=False, kw_only=True)
class Fork(Node):
    branches: Sequence[Branch]
    for_each: str | None = None
    item: str = ""
    max_items: int = 0
    max_concurrency: int | None = None
    scratch: Sequence[str] = ()
    """Variables that several branches or items replace, which are unset at the join."""
    has_failure_edge: bool = False
    recursion_limit: int

    async def work(self, run: Run) -> str:
        strands = [
            Strand(number=number, given=given, result=None, books=None)
            for number, given in enumerate(self._items(run))
        ]
        lanes = [run.books["seconds"]] * min(len(strands), self.max_concurrency or len(strands))
        start = _Pass(call=None, failure=None, strands=strands, free_lanes=lanes)
        strands = (await _PASS.run(self, run, start))["strands"]

        state, problems = self.state_after(run, strands)
        run.books.update(self.books_after(run, strands))
        failures = [it["books"]["failure"] for it in strands if it["books"]]
        failures += [self._invalid(run, "failure.invalid_merge", it).failure for it in problems]
        failure = min(filter(None, failures), key=lambda it: not it["ends_run"], default=None)
        if failure and self.has_failure_edge and not failure["ends_run"]:
            raise NodeError(failure)  # As with any node, a failure edge carries no writes.
        run.state.clear()
        run.state.update(state)
        if failure:
            raise NodeError(failure)
        for name in self.scratch:
            run.state.pop(name, None)
        return "next"

    async def advance(
        self, run: Run, strand: Strand, decision: Decision | None, seconds: float, tally: Tally
    ) -> Strand:
        books = run.books.copy()
        books.update({"model_calls": 0, "tool_calls": 0, "notices": [], "answer": None})
        books["branch"] = [*books["branch"], books["steps"], strand["number"]]
        books.update({"steps": 0, "seconds": seconds})
        if self.for_each:
            books.update({"visits": {}, "routes_taken": {}, "histories": {}})
        start = Progress(inputs=None, state=run.state | strand["given"], books=books)
        context = InBranch(run.world, tally)
        branch = self._branch(strand)
        return await branch.advance(strand, start, decision, context, self.recursion_limit)

    def state_after(self, run: Run, strands: Sequence[Strand]) -> tuple[Object, list[str]]:
        """The state with each branch's writes in turn, and the problems with those left out."""
        state, problems = dict(run.state), []
        for strand in strands:
            if not (result := strand["result"]):
                continue
            for name in self._branch(strand).writes:
                if name not in result["state"]:
                    state.pop(name, None)
                    continue
                variable, value = self.workflow.variables[name], result["state"][name]
                try:
                    state[name] = joined(name, variable, run.state, state, value)
                except InvalidError as error:
                    problems.append(str(error))
        return state, problems

    def books_after(self, run: Run, strands: Sequence[Strand]) -> Books:
        books = run.books.copy()
        results = [strand["result"] for strand in strands if strand["result"]]
        books["model_calls"] += sum(result["usage"]["model_calls"] for result in results)
        books["tool_calls"] += sum(result["usage"]["tool_calls"] for result in results)
        books["notices"] = books["notices"] + [it for each in results for it in each["notices"]]
        answers = [result["answer"] for result in results if result["answer"] is not None]
        books["answer"] = answers[-1] if answers else books["answer"]
        books["seconds"] = max([books["seconds"], *(it.get("seconds", 0) for it in results)])
        for own in filter(None, (strand["books"] for strand in strands)):
            books["seconds"] = max(books["seconds"], own["seconds"])
            for key in () if self.for_each else ("visits", "routes_taken", "histories"):
                books[key] = books[key] | _changes(run.books[key], own[key])
        return books

    def _branch(self, strand: Strand) -> Branch:
        return self.branches[0 if self.for_each else strand["number"]]

    def _items(self, run: Run) -> list[Object]:
        if not self.for_each:
            return [{} for _ in self.branches]
        items = look_up(run.state, self.for_each) or []
        if len(items) > self.max_items:
            raise run.limit_reached("item_limit", self.max_items)
        variable = self.workflow.variables[self.item]
        try:
            return [{self.item: merged(self.item, variable, {}, item)} for item in items]
        except InvalidError as error:
            raise self._invalid(run, "failure.invalid_item", str(error)) from None

    def _invalid(self, run: Run, sentence: str, problem: str) -> NodeError:
        return run.error("invalid_output", say(sentence, node=run.title, problem=problem))


@dataclass(eq=False)
class Join(Node):
    """Its fork has merged the writes by the time it runs."""

    async def work(self, run: Run) -> str:
        return "next"


def _changes(before: Any, after: Any) -> Any:
    return {key: value for key, value in after.items() if value != before.get(key)}


async def _branches(fork: Fork, run: Run, work: _Pass) -> str:
    """Puts the first question that is waiting, and then runs all that can run.

    They are one step because LangGraph resumes subgraphs only in the step that it resumes.
    """
    strands = work["strands"] = list(work["strands"])
    unstarted = deque(strand for strand in strands if not strand["result"])
    books = fork.books_after(run, strands)
    tally = run.tally or Tally(books["model_calls"], books["seconds"])

    async def lane(seconds: float, answered: tuple[Strand, Decision] | None = None) -> float | None:
        """Takes one branch after another. Returns when it fell free, unless its branch waits."""
        while answered or unstarted:
            strand, decision = answered or (unstarted.popleft(), None)
            done = await fork.advance(run, strand, decision, seconds, tally)
            strands[done["number"]], answered = done, None
            if not done["books"]:
                return None
            seconds = done["books"]["seconds"]
        return seconds

    resumed = []
    for strand in strands:
        if (paused := strand["result"]) and not strand["books"]:
            state, _ = fork.state_after(run, strands)
            asker = replace(run, node=paused["node"], state=state, books=books)
            resumed.append(lane(0, (strand, ask_person(asker, paused["question"]))))
            break
    lanes = await asyncio.gather(*resumed, *map(lane, work["free_lanes"]))
    work["free_lanes"] = [seconds for seconds in lanes if seconds is not None]
    return END if all(strand["books"] for strand in strands) else "branches"


_PASS = Subgraph("fork", {"branches": _branches})
