"""Asking a person on the terminal."""

import sys
from contextlib import suppress

from .person import Decision, decision_from
from .values import Json, Object, compact, parse

# Line ends, spaces, and the joiners that Persian and emoji need.
_HARMLESS = "\n\t\xa0\u2009\u202f\u3000\u200c\u200d"
_LONGEST_LINE_BYTES = 4095


def typed(text: str, schema: Object) -> Json:
    """What was typed, as JSON unless the schema takes text or it is not JSON."""
    kinds = schema.get("type", [])
    if "string" not in ([kinds] if isinstance(kinds, str) else kinds):
        with suppress(ValueError):
            return parse(text)
    return text


def ask(question: Object) -> Decision | None:
    """None if the person leaves the question for later."""
    _tell(f"\n{question['text']}")
    for name, description in question["choices"].items():
        _tell(f"  {name}: {description}" if description else f"  {name}")
    try:
        while choice := _read("Your choice (nothing to decide later)"):
            answer: Object = {"choice": choice}
            if question["kind"] == "tool_error" and choice == "value":
                if question["schema"]:
                    _tell(f"It must fit this JSON Schema: {compact(question['schema'])}")
                answer["value"] = typed(_read("The value"), question["schema"])
            elif choice in question["choices"] and (
                question["kind"] == "route" or choice == "deny"
            ):
                answer["reason"] = _read("Why (optional)")
            try:
                return decision_from(answer, question)
            except ValueError as error:
                _tell(str(error))
    except (EOFError, KeyboardInterrupt):
        _tell("")
    return None


def _tell(text: str) -> None:
    # A model wrote part of this. It must not be able to redraw what the person is approving.
    safe = (c if c.isprintable() or c in _HARMLESS else ascii(c)[1:-1] for c in text)
    print("".join(safe), file=sys.stderr)


def _read(label: str) -> str:
    while True:
        print(f"{label}: ", end="", file=sys.stderr, flush=True)
        line = input().encode(errors="replace")
        if len(line) < _LONGEST_LINE_BYTES:
            return line.decode().strip()
        _tell("A terminal cuts a line that long. Press Ctrl+C, and answer with --resume.")
