"""The workflow's scenarios, with the replies that each was given in rehearsal. No key is needed."""

import asyncio
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from the_package.graph import graph
from the_package.runtime import (
    ModelError,
    ModelReply,
    Request,
    TimedOutError,
    Tool,
    ToolReply,
    World,
)

SCENARIOS = json.loads(Path(__file__).with_name("scenarios.json").read_bytes())
THREAD = {"configurable": {"thread_id": "scenario"}}


@dataclass
class Visit:
    node: str
    branch: Sequence[int]
    seconds: float = 0
    requests: list[Request] = field(default_factory=list)
    attempts: list[dict[str, Any]] = field(default_factory=list)


@dataclass
class Playback(World):
    """Gives each model and tool its recorded replies, in order and on a virtual clock."""

    tape: dict[str, Any]
    questions: list[dict[str, Any]] = field(default_factory=list)
    visits: dict[tuple[int, ...], Visit] = field(default_factory=dict)
    visit: Visit = field(default_factory=lambda: Visit("", []))
    _used: Counter[tuple[str, str]] = field(default_factory=Counter)

    def for_visit(self, node: str, branch: Sequence[int], step: int) -> "Playback":
        return replace(self, visit=self.visits.setdefault((*branch, step), Visit(node, branch)))

    def in_order(self) -> list[Visit]:
        """The visits as rehearsal makes them: a fork, each of its branches in turn, the join."""
        return [self.visits[place] for place in sorted(self.visits)]

    async def ask_model(self, request: Request, seconds: float) -> ModelReply:
        self.visit.requests.append(request)
        reply = self._next("models", request.node, seconds)
        if "status" in reply:
            raise ModelError(**reply)
        return ModelReply(**reply)

    async def call_tool(self, run_id: str, tool: Tool, arguments: Any, seconds: float) -> ToolReply:
        self.visit.attempts.append({"tool": tool.name, "arguments": arguments})
        reply = self._next("tools", tool.name, seconds)
        if "raised" in reply:
            raise RuntimeError(reply["raised"])
        return ToolReply(**reply)

    async def sleep(self, seconds: float) -> None:
        self.visit.seconds += seconds

    def clock(self) -> float:
        return self.visit.seconds

    def _next(self, kind: str, name: str, seconds: float) -> dict[str, Any]:
        name += f" in {self.visit.branch}" if self.visit.branch else ""
        replies, turn = self.tape[kind].get(name, []), self._used[kind, name]
        self._used[kind, name] += 1
        if turn >= len(replies):
            pytest.fail(f"{name} is called more often than it was in rehearsal")
        reply = dict(replies[turn] or {})
        self.visit.seconds += reply.pop("seconds", seconds)
        if not reply:
            raise TimedOutError
        return reply

    async def play(self, graph: Any) -> dict[str, Any]:
        """The result, once the run is over or nobody is left to answer it."""
        result = await self._until_it_stops(graph, {"inputs": self.tape["inputs"]})
        for decision in self.tape["decisions"]:
            if result["status"] == "paused":
                result = await self._until_it_stops(graph, Command(resume=decision))
        return result

    async def _until_it_stops(self, graph: Any, given: Any) -> dict[str, Any]:
        result: dict[str, Any] = await graph.ainvoke(given, THREAD, context=self, durability="exit")
        if "__interrupt__" in result:
            result = result["__interrupt__"][0].value
            self.questions.append(result["question"])
        return result


@pytest.mark.parametrize("name", SCENARIOS)
def test_scenario(name: str) -> None:
    if SCENARIOS[name]["is_a_race"] and not SCENARIOS[name]["failures"]:
        pytest.skip("A limit on the run cuts a fork short, and timing decides which branch")
    world = Playback(SCENARIOS[name]["tape"])
    result = asyncio.run(world.play(graph.copy({"checkpointer": InMemorySaver()})))
    visits = world.in_order()
    path = [visit.node for visit in visits]
    requests = [request for visit in visits for request in visit.requests]
    # A request that is tried again is the same object, and a worker's task starts with one message.
    openings = {id(it): it.node for it in requests if len(it.messages) == 1}
    tasks = [node for node in openings.values() if node not in path]
    found = {
        "status": result["status"],
        "reason": result["reason"] or "none",
        "path": path,
        "visits": Counter(path + tasks),
        "attempts": Counter(attempt["tool"] for visit in visits for attempt in visit.attempts),
        "notices": Counter(kind for it in result["notices"] for kind in (it["kind"], "any")),
        "state": result["state"],
        **result["usage"],
    }
    for what, expected in SCENARIOS[name]["expect"].items():
        if isinstance(expected, dict):
            assert {key: found[what][key] for key in expected} == expected, what
        else:
            assert found[what] == expected, what
    # Such as a cue that had no effect, which leaves no mark on the replies.
    assert not SCENARIOS[name]["failures"], "The scenario fails in rehearsal"
