"""Names and texts arrive as typed, and validation follows JSON Schema."""

import json
import random

import pytest
from jsonschema import Draft202012Validator

from harness import awkward
from harness.awkward import PROSE
from harness.model_server import call
from harness.workflows import agent, flow


@pytest.mark.usefixtures("each_provider")
def test_awkward_names_and_texts_export_run_and_arrive(build, model, tools):
    answer = dict.fromkeys(awkward.VARIABLES, PROSE) | {"route": "終", "reason": PROSE}
    model.will(call("one", task=PROSE), "helped", answer)
    project = build(awkward.workflow())
    result = project.run(given="{given} \\1")

    assert (result["status"], result["node"], result["notices"]) == ("answered", "終", [])
    first, worker, *_, router = model.seen
    assert first.system.startswith(PROSE)
    assert first.turns[0].text == "{given} \\1|{given} \\1|{given}|" + PROSE
    assert (worker.system, worker.turns[0].text, router.turns[0].text) == (PROSE,) * 3
    assert f"- 終: {PROSE}" in router.system
    assert json.dumps(PROSE) in json.dumps(first.body["tools"])
    assert tools.received[0].body == {PROSE: PROSE}
    assert [result["state"][name] for name in awkward.VARIABLES] == [PROSE] * len(awkward.VARIABLES)

    model.will("")
    result = project.run(given="")
    assert (result["node"], result["error"][: len(PROSE)]) == ("class", PROSE)


def test_random_texts_survive_the_trip_through_python_source(build):
    dice = random.Random(1)
    pieces = [*"\"'\\ \n\r\t\0\x85\xa0\u200b\ufeff\U000e0001é語🙂ab%", "{ ", "}", "long" * 9]
    prompts = ["".join(dice.choices(pieces, k=dice.randrange(1, 90))) for _ in range(200)]
    nodes = {f"n{index}": agent(prompt=prompt) for index, prompt in enumerate(prompts)}
    graph = build(flow(nodes, *zip(nodes, list(nodes)[1:], strict=False))).module("graph")
    assert [getattr(graph, id).prompt.format() for id in nodes] == prompts


def test_validation_agrees_with_the_jsonschema_package(build):
    problem_with = build(flow({"a": agent()})).module("runtime.schema").problem_with
    dice = random.Random(2)

    def value(depth):
        plain = [None, True, False, 0, 1, 1.0, 2, 2.5, -1, "", "a", "語語"]
        if not depth or dice.random() < 0.5:
            return dice.choice(plain)
        items = [value(depth - 1) for _ in range(dice.randrange(3))]
        return dice.choice([items, dict(zip("ab", items, strict=False))])

    def schema(depth):
        if not depth or dice.random() < 0.1:
            return dice.choice([True, True, False, {}])
        kinds = ["null", "boolean", "integer", "number", "string", "array", "object"]
        bounds = "minimum maximum exclusiveMinimum exclusiveMaximum"
        sizes = "minLength maxLength minItems maxItems"
        keywords = {
            "type": lambda: dice.choice([dice.choice(kinds), dice.sample(kinds, 4)]),
            "enum": lambda: [value(1) for _ in range(4)],
            "anyOf": lambda: [schema(depth - 1), schema(depth - 1)],
            "properties": lambda: {"a": schema(depth - 1)},
            "required": lambda: [dice.choice("ab")],
            "additionalProperties": lambda: schema(depth - 1),
            "items": lambda: schema(depth - 1),
        } | dict.fromkeys(f"{bounds} {sizes}".split(), lambda: dice.randrange(3))
        return {name: keywords[name]() for name in dice.sample(list(keywords), 3)}

    for _ in range(10_000):
        given, wanted = value(2), schema(3)
        fits = Draft202012Validator(wanted).is_valid(given)
        assert (problem_with(given, wanted, "") is None) == fits, (given, wanted)
