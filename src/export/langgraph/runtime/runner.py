"""Starting and resuming a run from Python."""

from collections.abc import Mapping
from typing import Any, TypeAlias, cast

from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command

from .journal import Journal
from .run import Result
from .values import Json, plain
from .world import World

Graph: TypeAlias = CompiledStateGraph[Any, Any, Any, Any]


async def start(
    graph: Graph,
    inputs: Mapping[str, Json],
    *,
    thread: str = "",
    world: World | Journal | None = None,
) -> Result:
    """Runs until the end or a pause. To be resumed, it needs a checkpointer and a `thread`."""
    return await _invoke(graph, {"inputs": plain(dict(inputs))}, thread, world)


async def resume(
    graph: Graph, answer: Json, *, thread: str, world: World | Journal | None = None
) -> Result:
    """`answer` is a choice's name, or `{"choice": ..., "reason": ..., "value": ...}`."""
    decision = answer if isinstance(answer, dict) and answer else {"choice": answer}
    return await _invoke(graph, Command(resume=decision), thread, world)


async def _invoke(graph: Graph, given: Any, thread: str, world: World | Journal | None) -> Result:
    config: Any = {"configurable": {"thread_id": thread}} if thread else {}
    durability: Any = "exit" if graph.checkpointer else None
    output = await graph.ainvoke(given, config, context=world, durability=durability)
    pauses = output.get("__interrupt__")
    return cast(Result, pauses[0].value if pauses else output)
