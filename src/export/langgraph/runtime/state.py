"""The variables: how they start, and how writes are checked and merged."""

from collections.abc import Mapping

from .schema import problem_with
from .settings import Variable
from .text import say
from .values import Json, Object, equal, plain

_BOUNDS_ON_THE_TOTAL = {
    "enum",
    "minItems",
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
}


class InvalidError(Exception):
    """A value cannot be used. The message says why."""


def starting_state(variables: Mapping[str, Variable], inputs: Object) -> tuple[Object, list[str]]:
    """The state, and what is wrong with the inputs."""
    accepted = [name for name, variable in variables.items() if variable.input]
    problems = [
        say("start.unknown", name=name, inputs=", ".join(accepted) or "none")
        for name in inputs
        if name not in accepted
    ]
    state: Object = {}
    for name, variable in variables.items():
        if variable.input and name in inputs:
            if problem := problem_with(inputs[name], variable.schema, name):
                problems.append(say("start.wrong", problem=problem))
            state[name] = inputs[name]
        elif "default" in variable.schema:
            state[name] = plain(variable.schema["default"])
        elif variable.merge != "replace":
            state[name] = [] if variable.merge == "append" else 0
        elif variable.input:
            problems.append(say("start.missing", name=name))
    return state, problems


def write_schema(variable: Variable) -> Object:
    """What one write must fit."""
    return {
        keyword: value
        for keyword, value in variable.schema.items()
        if keyword != "default"
        and (variable.merge == "replace" or keyword not in _BOUNDS_ON_THE_TOTAL)
    }


def merged(name: str, variable: Variable, state: Object, value: Json) -> Json:
    """The variable's value after a write. Raises `InvalidError` if that does not fit it."""
    if variable.merge == "replace":
        _check(value, variable.schema, name)
        return value
    _check(value, {"type": "array" if variable.merge == "append" else "number"}, name)
    before = state.get(name) or type(value)()
    try:
        total = before + plain(value) if variable.merge == "append" else plain(before + value)
    except ValueError as error:
        raise InvalidError(f"{name} is out of range") from error
    _check(total, variable.schema, name, len(before) if variable.merge == "append" else 0)
    return total


def joined(name: str, variable: Variable, before: Object, state: Object, value: Json) -> Json:
    """The variable's value once `state` has what a branch made of it, starting from `before`."""
    if variable.merge == "replace" or equal(before[name], state[name]):
        return value
    if variable.merge == "append":
        return merged(name, variable, state, value[len(before[name]) :])
    return merged(name, variable, state, value - before[name])


def _check(value: Json, schema: Object, name: str, valid_items: int = 0) -> None:
    if problem := problem_with(value, schema, name, valid_items):
        raise InvalidError(problem)
