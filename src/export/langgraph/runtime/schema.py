"""The JSON Schema keywords that a run enforces, with no coercion."""

import operator

from .text import say
from .values import Json, Object, equal, is_number

_CLASSES = {"null": type(None), "boolean": bool, "string": str, "array": list, "object": dict}
_NUMBER_BOUNDS = {
    "minimum": operator.ge,
    "exclusiveMinimum": operator.gt,
    "maximum": operator.le,
    "exclusiveMaximum": operator.lt,
}
_TEXT_BOUNDS = {"minLength": operator.ge, "maxLength": operator.le}
_LIST_BOUNDS = {"minItems": operator.ge, "maxItems": operator.le}


def problem_with(value: Json, schema: Object | bool, path: str, valid_items: int = 0) -> str | None:
    """The first way in which the value breaks the schema. It never quotes the value.

    A list's first `valid_items` are not checked again.
    """
    if isinstance(schema, bool):
        schema = {} if schema else {"enum": []}
    if keyword := _broken_keyword(value, schema):
        return _worded(keyword, path, schema[keyword])
    if isinstance(value, list) and "items" in schema:
        for index, item in enumerate(value[valid_items:], valid_items):
            if problem := problem_with(item, schema["items"], f"{path}[{index}]"):
                return problem
    return _problem_with_fields(value, schema, path) if isinstance(value, dict) else None


def _broken_keyword(value: Json, schema: Object) -> str | None:
    if "enum" in schema and not any(equal(value, choice) for choice in schema["enum"]):
        return "enum"
    if (kinds := schema.get("type")) and not any(
        _is_of_type(value, kind) for kind in ([kinds] if isinstance(kinds, str) else kinds)
    ):
        return "type"
    if "anyOf" in schema and all(problem_with(value, each, "") for each in schema["anyOf"]):
        return "anyOf"
    if is_number(value):
        amount, bounds = value, _NUMBER_BOUNDS
    elif isinstance(value, str | list):
        amount, bounds = len(value), _TEXT_BOUNDS if isinstance(value, str) else _LIST_BOUNDS
    else:
        return None
    given = (keyword for keyword in bounds if keyword in schema)
    return next(
        (keyword for keyword in given if not bounds[keyword](amount, schema[keyword])), None
    )


def _is_of_type(value: Json, kind: str) -> bool:
    if kind in ("number", "integer"):
        return is_number(value) and (kind == "number" or value % 1 == 0)
    return isinstance(value, _CLASSES[kind])


def _problem_with_fields(record: Object, schema: Object, path: str) -> str | None:
    prefix = f"{path}." if path else ""
    for name in schema.get("required", ()):
        if name not in record:
            return _worded("required", prefix + name)
    for name, value in record.items():
        member = schema.get("properties", {}).get(name, schema.get("additionalProperties", True))
        if member is False:
            return _worded("additionalProperties", prefix + name)
        if member is not True and (problem := problem_with(value, member, prefix + name)):
            return problem
    return None


def _worded(keyword: str, path: str, expected: Json = None) -> str:
    return say(f"schema.{keyword}", path=path or say("schema.whole"), expected=expected)
