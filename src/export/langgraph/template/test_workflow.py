"""Runs the workflow against scripted models and tools. Nothing here uses the network."""

import asyncio
import json
import math
from dataclasses import dataclass, field
from typing import Any

from langgraph.checkpoint.memory import InMemorySaver

from the_package import graph as nodes
from the_package.runtime import (
    Agent,
    Call,
    ModelReply,
    ModelRouter,
    Request,
    Result,
    Tool,
    ToolReply,
    World,
    resume,
    start,
)
from the_package.settings import WORKFLOW

ASKERS = {node.id: node for node in vars(nodes).values() if isinstance(node, Agent | ModelRouter)}


def example(schema: Any) -> Any:
    """A value that fits the schema."""
    match schema:
        case {"enum": [first, *_]}:
            return first
        case {"type": [first, *_]}:
            return example(schema | {"type": first})
        case {"anyOf": [first, *_]} if "type" not in schema:
            return example(first)
        case {"type": "object"}:
            fields = schema.get("properties", {})
            return {name: example(fields.get(name)) for name in schema.get("required", fields)}
        case {"type": "array"}:
            count = min(max(schema.get("minItems", 0), 1), schema.get("maxItems", math.inf))
            return [example(schema.get("items"))] * count
        case {"type": "integer" | "number"}:
            high = schema.get("maximum", schema.get("exclusiveMaximum", math.inf) - 1)
            low = schema.get("minimum", schema.get("exclusiveMinimum", min(high, 1) - 1) + 1)
            return max(min(low, high), schema.get("exclusiveMinimum", -math.inf) + 1e-6)
        case {"type": "boolean" | "null"}:
            return True if schema["type"] == "boolean" else None
        case {"type": "string"}:
            return "example".ljust(schema.get("minLength", 0), "x")[: schema.get("maxLength")]
    return "example"


@dataclass
class Scripted(World):
    stubborn: bool = False
    """Whether the model calls a tool whenever it is offered one."""
    tools_work: bool = True
    requests: list[Request] = field(default_factory=list)

    async def ask_model(self, request: Request, seconds: float) -> ModelReply:
        self.requests.append(request)
        if request.tools and (self.stubborn or len(request.messages) == 1):
            name, arguments = request.tools[0]["name"], example(request.tools[0]["parameters"])
            return ModelReply(calls=[Call(id="call", name=name, arguments=arguments)])
        match ASKERS.get(request.node):
            case ModelRouter(routes=routes):
                way_on = next(route for route in routes if route.max_times is None)
                return ModelReply(json.dumps({"route": way_on.name, "reason": "example"}))
            case Agent(answer=answer, shape=shape) if answer:
                return ModelReply(json.dumps(example(shape.schema)))
        return ModelReply("example")

    async def call_tool(self, run_id: str, tool: Tool, arguments: Any, seconds: float) -> ToolReply:
        return ToolReply(example(tool.returns) if self.tools_work else "<html>Bad Gateway</html>")

    async def sleep(self, seconds: float) -> None:
        pass


def run(world: Scripted) -> Result:
    """Runs to the end, allowing every call and passing every error on."""

    async def to_the_end() -> Result:
        graph = nodes.graph.copy({"checkpointer": InMemorySaver()})
        inputs = {name: example(it.schema) for name, it in WORKFLOW.variables.items() if it.input}
        result = await start(graph, inputs, thread="test", world=world)
        while result["status"] == "paused":
            is_error = result["reason"] == "tool_error"
            choice = "error" if is_error else next(iter(result["question"]["choices"]))
            result = await resume(graph, choice, thread="test", world=world)
        return result

    return asyncio.run(to_the_end())


def test_a_helpful_model_gets_through() -> None:
    result = run(Scripted())
    assert result["reason"] in (None, "loop_limit", "item_limit", "model_call_limit"), result[
        "error"
    ]


def test_a_model_that_never_stops_asking_is_stopped_and_it_shows() -> None:
    world = Scripted(stubborn=True)
    result = run(world)
    assert result["usage"]["model_calls"] == len(world.requests)
    if any(request.tools for request in world.requests):
        assert result["notices"] or result["status"] != "answered"


def test_no_model_sees_a_broken_reply() -> None:
    world = Scripted(tools_work=False)
    run(world)
    for request in world.requests:
        for message in request.messages:
            tool = WORKFLOW.tools.get(message.get("tool", ""))
            if tool and tool.returns.get("type") != "string":
                assert "Bad Gateway" not in message["content"]
