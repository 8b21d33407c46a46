"""Prompts and fixed sentences."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from string import Formatter

from .values import Json, look_up, show

_SENTENCES: dict[str, str] = json.loads(Path(__file__).with_name("sentences.json").read_bytes())

WHITESPACE = " \t\r\n"


def say(key: str, /, **values: Json) -> str:
    return re.sub(r"\{(\w+)\}", lambda found: show(values[found[1]]), _SENTENCES[key])


def render(template: str, values: Mapping[str, Json]) -> str:
    """Fills `{name}` and `{name.field}`. As in `str.format`, a doubled brace is a brace."""
    return "".join(
        literal + (show(look_up(values, path)) if path else "")
        for literal, path, _, _ in Formatter().parse(template)
    )


def is_blank(text: str) -> bool:
    return not text.strip(WHITESPACE)


def paragraphs(*texts: str) -> str:
    return "\n\n".join(text for text in texts if not is_blank(text))


def with_reads(prompt: str, reads: Iterable[str], state: Mapping[str, Json]) -> str:
    blocks = (say("prompt.read", name=name, value=state.get(name)) for name in reads)
    return paragraphs(prompt, *blocks)
