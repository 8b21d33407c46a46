"""JSON values: reading, comparing and writing them."""

import json
import math
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, TypeAlias

import pydantic_core

Json: TypeAlias = Any
Object: TypeAlias = dict[str, Json]

_quote = json.JSONEncoder(ensure_ascii=False).encode


def parse(text: str | bytes) -> Json:
    """Raises ValueError for anything that is not JSON."""
    return _storable(pydantic_core.from_json(text, allow_inf_nan=False))


def plain(value: object) -> Json:
    """A copy as JSON, with dates, dataclasses and Pydantic models converted."""
    return parse(pydantic_core.to_json(value))


def _storable(value: Json) -> Json:
    """Makes whole floats integers, and floats of integers too long for a checkpoint."""
    match value:
        case dict():
            return {key: _storable(item) for key, item in value.items()}
        case list():
            return [_storable(item) for item in value]
        case float() if math.isinf(value):
            raise ValueError("a number is out of range")
        case float() if value.is_integer() and abs(value) < 2**53:
            return int(value)
        case int() if not -(2**63) <= value < 2**64:
            return _storable(float(Decimal(value)))
    return value


def is_number(value: Json) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def equal(left: Json, right: Json) -> bool:
    """Equality as JSON has it, where `true` is not 1."""
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and all(equal(left[key], right[key]) for key in left)
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and all(map(equal, left, right))
    return isinstance(left, bool) == isinstance(right, bool) and bool(left == right)


def compact(value: Json) -> str:
    """JSON with no spaces, and numbers with no exponent and no `.0`."""
    match value:
        case dict():
            fields = (f"{_quote(key)}:{compact(item)}" for key, item in value.items())
            return "{" + ",".join(fields) + "}"
        case list():
            return "[" + ",".join(map(compact, value)) + "]"
        case float():
            return f"{Decimal(repr(value)):f}".removesuffix(".0")
    return _quote(value)


def show(value: Json) -> str:
    return value if isinstance(value, str) else compact(value)


def look_up(values: Mapping[str, Json], path: str) -> Json:
    """The value at a dotted path, or None if there is none."""
    found: Json = values
    for key in path.split("."):
        found = found.get(key) if isinstance(found, Mapping) else None
    return found
