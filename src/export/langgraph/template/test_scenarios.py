"""The workflow's scenarios, with the replies that each was given in rehearsal. No key is needed."""

import asyncio
import json
from collections import Counter
from dataclasses import dataclass, field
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
class Playback(World):
    """Gives each model and tool its recorded replies, in order and on a virtual clock."""

    tape: dict[str, Any]
    now: float = 0
    path: list[str] = field(default_factory=list)
    requests: list[Request] = field(default_factory=list)
    attempts: list[dict[str, Any]] = field(default_factory=list)
    questions: list[dict[str, Any]] = field(default_factory=list)
    _used: Counter[tuple[str, str]] = field(default_factory=Counter)

    async def ask_model(self, request: Request, seconds: float) -> ModelReply:
        self.requests.append(request)
        reply = self._next("models", request.node, seconds)
        if "status" in reply:
            raise ModelError(**reply)
        return ModelReply(**reply)

    async def call_tool(self, run_id: str, tool: Tool, arguments: Any, seconds: float) -> ToolReply:
        self.attempts.append({"tool": tool.name, "arguments": arguments})
        reply = self._next("tools", tool.name, seconds)
        if "raised" in reply:
            raise RuntimeError(reply["raised"])
        return ToolReply(**reply)

    async def sleep(self, seconds: float) -> None:
        self.now += seconds

    def clock(self) -> float:
        return self.now

    def _next(self, kind: str, name: str, seconds: float) -> dict[str, Any]:
        replies, turn = self.tape[kind].get(name, []), self._used[kind, name]
        self._used[kind, name] += 1
        if turn >= len(replies):
            pytest.fail(f"{name} is called more often than it was in rehearsal")
        reply = dict(replies[turn] or {})
        self.now += reply.pop("seconds", seconds)
        if not reply:
            raise TimedOutError
        return reply

    async def play(self, graph: Any) -> dict[str, Any]:
        """The result, once the run is over or nobody is left to answer it."""
        graph = graph.copy({"checkpointer": InMemorySaver()})
        result = await self._until_it_stops(graph, {"inputs": self.tape["inputs"]})
        for decision in self.tape["decisions"]:
            if result["status"] == "paused":
                result = await self._until_it_stops(graph, Command(resume=decision))
        if result["status"] == "paused":
            [waiting] = (await graph.aget_state(THREAD)).next
            self.path.append(graph.builder.nodes[waiting].runnable.afunc.id)
        return result

    async def _until_it_stops(self, graph: Any, given: Any) -> dict[str, Any]:
        async for step in graph.astream(given, THREAD, context=self, durability="exit"):
            [update] = step.values()
            if "__interrupt__" in step:
                result: dict[str, Any] = update[0].value
                self.questions.append(result["question"])
            elif "books" not in update:
                result = update
            elif (update["books"]["failure"] or {}).get("reason") != "loop_limit":
                self.path.append(update["books"]["node"])
        return result


@pytest.mark.parametrize("name", SCENARIOS)
def test_scenario(name: str) -> None:
    world = Playback(SCENARIOS[name]["tape"])
    result = asyncio.run(world.play(graph))
    # A request that is tried again is the same object, and a worker's task starts with one message.
    openings = {id(it): it.node for it in world.requests if len(it.messages) == 1}
    tasks = [node for node in openings.values() if node not in world.path]
    found = {
        "status": result["status"],
        "reason": result["reason"] or "none",
        "path": world.path,
        "visits": Counter(world.path + tasks),
        "attempts": Counter(attempt["tool"] for attempt in world.attempts),
        "notices": Counter(notice["kind"] for notice in result["notices"]),
        "state": result["state"],
        **result["usage"],
    }
    for what, expected in SCENARIOS[name]["expect"].items():
        if isinstance(expected, dict):
            assert {key: found[what][key] for key in expected} == expected, what
        else:
            assert found[what] == expected, what
