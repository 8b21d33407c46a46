"""What a run does. These modules are the same for every workflow."""

from .agent import Agent, Worker
from .branch import Branch, arrive
from .fork import Fork, Join
from .model_router import ModelRouter
from .node import STOP, End, Entry, Finish, way_out
from .router import PersonRouter, Route, RulesRouter, When
from .run import Books, Result
from .runner import resume, start
from .settings import Limits, Model, Tool, Variable, Workflow
from .tool_step import ToolStep, Typed
from .world import Call, ModelError, ModelReply, Request, TimedOutError, ToolReply, World

__all__ = [
    "STOP",
    "Agent",
    "Books",
    "Branch",
    "Call",
    "End",
    "Entry",
    "Finish",
    "Fork",
    "Join",
    "Limits",
    "Model",
    "ModelError",
    "ModelReply",
    "ModelRouter",
    "PersonRouter",
    "Request",
    "Result",
    "Route",
    "RulesRouter",
    "TimedOutError",
    "Tool",
    "ToolReply",
    "ToolStep",
    "Typed",
    "Variable",
    "When",
    "Worker",
    "Workflow",
    "World",
    "arrive",
    "resume",
    "start",
    "way_out",
]
