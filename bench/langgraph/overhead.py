"""CPU time per tool round: an exported agent beside `create_agent`, on one instant model."""

import asyncio
import importlib
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, Self
from unittest.mock import patch

from langchain.agents import create_agent
from langchain.agents.middleware import ToolCallLimitMiddleware, ToolRetryMiddleware
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langgraph.checkpoint.memory import InMemorySaver

import lookup

HERE = Path(__file__).parent
ROUNDS = 30
REPEATS = 15
TARGET = 0.5


class InstantModel(BaseChatModel):
    """Asks for the tool `rounds` times, then answers."""

    rounds: int = 0

    @property
    def _llm_type(self) -> str:
        return "instant"

    def bind_tools(self, *_: Any, **__: Any) -> Self:
        return self

    def _generate(self, messages: list[BaseMessage], *_: Any, **__: Any) -> ChatResult:
        call = {"id": f"call_{len(messages)}", "name": "lookup", "args": {"key": "k"}}
        is_done = len(lookup.calls) >= self.rounds
        reply = AIMessage("Done.") if is_done else AIMessage("", tool_calls=[call])
        return ChatResult(generations=[ChatGeneration(message=reply)])

    async def _agenerate(self, messages: list[BaseMessage], *_: Any, **__: Any) -> ChatResult:
        return self._generate(messages)


MODEL = InstantModel()


def exported_graph(folder: str) -> Any:
    program = HERE.parents[1] / "target/debug/loopwright"
    arguments = ["export", str(HERE / "workflow.yaml"), "--to", "langgraph", "-o", folder]
    subprocess.run([program, *arguments], check=True, capture_output=True)
    shutil.copy(HERE / "lookup.py", folder)
    sys.path.insert(0, folder)
    return importlib.import_module("overhead_bench.graph").graph


async def milliseconds_per_round(run: Callable[[], Awaitable[object]]) -> float:
    """Takes away a run with no rounds, so that starting up does not count."""
    seconds = []
    for MODEL.rounds in (0, ROUNDS):
        lookup.calls.clear()
        started = time.process_time()
        await run()
        seconds.append(time.process_time() - started)
        assert len(lookup.calls) == MODEL.rounds
    return (seconds[1] - seconds[0]) / ROUNDS * 1000


async def compare(ours: Any, theirs: Any, checkpoints: bool) -> str:
    def runner(graph: Any, given: object) -> Callable[[], Awaitable[object]]:
        graph = graph.copy({"checkpointer": InMemorySaver() if checkpoints else None})
        return lambda: graph.ainvoke(given, {"configurable": {"thread_id": uuid.uuid4().hex}})

    sides = [runner(ours, {"inputs": {}}), runner(theirs, {"messages": "Look it up."})]
    samples = [[await milliseconds_per_round(side) for side in sides] for _ in range(REPEATS + 1)]
    our_time, their_time = map(statistics.median, zip(*samples[1:], strict=True))
    ratio = our_time / their_time
    verdict = "met" if ratio <= TARGET else "**missed**"
    label = "Every step, in memory" if checkpoints else "None"
    return f"| {label} | {our_time:.2f} | {their_time:.2f} | {ratio:.2f} | Half: {verdict} |"


async def main(ours: Any) -> None:
    middleware: list[Any] = [ToolCallLimitMiddleware(run_limit=300), ToolRetryMiddleware()]
    theirs = create_agent(
        MODEL, [lookup.lookup], system_prompt="You look things up.", middleware=middleware
    )
    print(f"\n## LangGraph\n\nCPU ms per tool round. Medians of {REPEATS} runs of {ROUNDS}.\n")
    print("| Checkpoints | Ours | create_agent | Ratio | Target |\n|---|---|---|---|---|")
    for checkpoints in (False, True):
        print(await compare(ours, theirs, checkpoints))


if __name__ == "__main__":
    os.environ.update(
        MODEL="instant:model", LANGSMITH_TRACING="false", LANGCHAIN_TRACING_V2="false"
    )
    with tempfile.TemporaryDirectory() as project:
        graph = exported_graph(project)
        lookup = importlib.reload(lookup)  # From the project, where its tools must be.
        with patch("overhead_bench.runtime.chat.init_chat_model", return_value=MODEL):
            asyncio.run(main(graph))
