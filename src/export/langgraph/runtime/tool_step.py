"""A node that calls one tool with no model."""

from dataclasses import dataclass, field

from langgraph.graph import END

from .node import Node
from .run import NodeError, Run
from .state import InvalidError, merged
from .subgraph import Subgraph, Work
from .text import render, say
from .tool_call import advance, new_call
from .values import Json, Object, look_up


@dataclass(frozen=True)
class Typed:
    """An argument that is a variable's value as it is, where a placeholder would make it text."""

    path: str


class _Step(Work):
    value: Json


@dataclass(eq=False, kw_only=True)
class ToolStep(Node):
    tool: str
    arguments: Object = field(default_factory=dict)
    writes: str | None = None

    async def work(self, run: Run) -> str:
        run.books["tool_calls"] += 1
        call = new_call(self.tool, _filled(self.arguments, run.state))
        done = await _STEP.run(self, run, _Step(call=call, failure=None, value=None))
        if done["failure"]:
            raise NodeError(done["failure"])
        if self.writes:
            try:
                run.state[self.writes] = self._written(self.writes, run.state, done["value"])
            except InvalidError as error:
                message = say("failure.invalid_value", tool=self.tool, problem=str(error))
                raise run.error("invalid_output", message) from None
        return "next"

    def _written(self, name: str, state: Object, value: Json) -> Json:
        """A list that appends takes a list of items, or else one item."""
        variable = self.workflow.variables[name]
        if variable.merge != "append":
            return merged(name, variable, state, value)
        if not isinstance(value, list):
            return merged(name, variable, state, [value])
        try:
            return merged(name, variable, state, value)
        except InvalidError as as_items:
            try:
                return merged(name, variable, state, [value])
            except InvalidError:
                raise as_items from None


def _filled(argument: Json, state: Object) -> Json:
    match argument:
        case Typed(path):
            return look_up(state, path)
        case str():
            return render(argument, state)
        case list():
            return [_filled(item, state) for item in argument]
        case dict():
            return {name: _filled(item, state) for name, item in argument.items()}
    return argument


async def _call(step: ToolStep, run: Run, work: _Step) -> str:
    outcome = work["call"] and await advance(run, work["call"])
    if not outcome:
        return "person"
    if outcome.kind != "value" and (outcome.kind != "excused" or step.writes):
        raise run.error("tool_error", outcome.error)
    work["value"] = outcome.value
    return END


_STEP = Subgraph("tool_step", {"call": _call})
