"""Pausing for a person."""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

from langgraph.types import interrupt

from .run import Run, result_of
from .schema import problem_with
from .values import Json, Object, plain


class Decision(TypedDict):
    choice: str
    reason: NotRequired[str]
    value: NotRequired[Json]


def question(kind: str, text: str, choices: Mapping[str, str], **details: Json) -> Object:
    return {"kind": kind, "text": text, "choices": dict(choices), **details}


def decision_from(answer: Json, asked: Object) -> Decision:
    """Reads a choice's name, or an object with one. Raises ValueError if it answers nothing."""
    given = plain(answer) if isinstance(answer, dict) else {"choice": answer}
    choice, reason = given.get("choice"), given.get("reason") or ""
    if not isinstance(choice, str) or choice not in asked["choices"]:
        raise ValueError(f"The answer must be one of: {', '.join(asked['choices'])}.")
    if not isinstance(reason, str):
        raise ValueError("The reason must be text.")
    if asked["kind"] == "tool_error" and choice == "value":
        if "value" not in given:
            raise ValueError("That answer needs a value.")
        if problem := problem_with(given["value"], asked["schema"], "value"):
            raise ValueError(f"The value does not fit: {problem}.")
    return Decision(choice=choice, reason=reason, value=given.get("value"))


def ask_person(run: Run, asked: Object) -> Decision:
    """Pauses until the answer is valid.

    A resumed node starts again from its top, so the caller must have had no side effect yet.
    """
    paused = result_of(run.state, run.books)
    paused.update({"status": "paused", "reason": asked["kind"], "node": run.node})
    if run.tally:
        paused["seconds"] = run.books["seconds"]
    while True:
        answer = interrupt({**paused, "question": asked})
        if run.tally:
            run.books["seconds"] = max(run.books["seconds"], run.tally.seconds)
        try:
            return decision_from(answer, asked)
        except ValueError as error:
            asked = {**asked, "problem": str(error)}
