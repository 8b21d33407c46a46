"""Reading a model's final answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from pydantic import BaseModel, ValidationError

from .schema import problem_with
from .settings import Variable
from .state import InvalidError, merged, write_schema
from .text import WHITESPACE, is_blank, say
from .values import Object, parse
from .world import ModelReply


def json_object_in(text: str) -> Object | None:
    """The object that stands apart in an answer. One inside a sentence may be a quotation."""
    before, closing, after = text.partition("</think>")
    is_outside_a_fence = before.count("```") % 2 == 0
    answer = after if closing and is_outside_a_fence else text
    fenced = answer.partition("```")[2].rpartition("```")[0]
    lines = f"\n{answer.strip(WHITESPACE)}\n"
    apart = lines[lines.find("\n{") : lines.rfind("}\n") + 1]
    for candidate in (text, fenced.removeprefix("json").removeprefix("JSON"), apart):
        try:
            value = parse(candidate.strip(WHITESPACE))
        except ValueError:
            continue
        return value if isinstance(value, dict) else None
    return None


@dataclass
class AnswerShape:
    variables: Mapping[str, Variable]
    writes: Sequence[str] = ()
    model: type[BaseModel] | None = None
    """With none, the answer is text."""

    @cached_property
    def schema(self) -> Object:
        properties = {name: write_schema(self.variables[name]) for name in self.writes}
        return {"type": "object", "properties": properties, "required": list(self.writes)}

    @cached_property
    def instruction(self) -> str:
        return say("prompt.schema", schema=self.schema) if self.model else ""

    def read(self, reply: ModelReply, state: Object) -> Object:
        """The new values of the variables written. Raises `InvalidError`."""
        if reply.calls:
            raise InvalidError(say("answer.calls_tools"))
        if reply.problem:
            raise InvalidError(reply.problem)
        if is_blank(reply.text):
            raise InvalidError(say("answer.empty"))
        if self.model is None:
            given = dict.fromkeys(self.writes, reply.text)
        else:
            given = self._read_object(reply.text, self.model)
        return {
            name: merged(name, self.variables[name], state, given[name]) for name in self.writes
        }

    def _read_object(self, text: str, model: type[BaseModel]) -> Object:
        given = json_object_in(text)
        if given is None:
            raise InvalidError(say("answer.not_json"))
        if problem := problem_with(given, self.schema, ""):
            raise InvalidError(problem)
        try:
            model.model_validate(given)  # For validators that are added to the model.
        except ValidationError as error:
            first = error.errors(include_input=False)[0]
            raise InvalidError(": ".join([*map(str, first["loc"]), first["msg"]])) from None
        return given
