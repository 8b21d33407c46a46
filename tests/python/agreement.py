"""Plays rehearsals back in their exported projects, and compares all that can be seen of the runs.

`make test-agreement` writes the runtime to a folder, and sends one workflow on each line of input.
"""

import asyncio
import importlib
import json
import logging
import os
import sys
from pathlib import Path

from langgraph.checkpoint.memory import InMemorySaver

RESULT_KEYS = ("status", "reason", "node", "state", "notices", "usage", "answer", "error")


def load(folder, modules):
    for path, source in modules.items():
        (folder / path).write_text(source, encoding="utf-8")
        sys.modules.pop(path.removesuffix(".py").replace("/", "."), None)
    importlib.invalidate_caches()
    return importlib.import_module("drawn_by_dice.graph").graph


async def observe(graph, tape):
    scenarios = importlib.import_module("test_scenarios")
    world = scenarios.Playback(tape)
    graph = graph.copy({"checkpointer": InMemorySaver()})
    result = await world.play(graph)
    visits = world.in_order()
    books = (await graph.aget_state(scenarios.THREAD)).values["books"]
    # The books of a paused run lack the visit that waits. Only branches overlap in time.
    is_serial = not any(visit.branch for visit in visits)
    result["usage"]["seconds"] = sum(it.seconds for it in visits) if is_serial else books["seconds"]
    return {
        "requests": [
            {"node": it.node, "system": it.system, "messages": it.messages, "tools": list(it.tools)}
            for visit in visits
            for it in visit.requests
        ],
        "attempts": [attempt for visit in visits for attempt in visit.attempts],
        "questions": [[it["text"], [*map(list, it["choices"].items())]] for it in world.questions],
        "path": [visit.node for visit in visits],
        "result": {key: result[key] for key in RESULT_KEYS},
    }


def differences(rust, python, place):
    if isinstance(rust, dict) and isinstance(python, dict) and rust.keys() == python.keys():
        for key in rust:
            yield from differences(rust[key], python[key], f"{place}.{key}")
    elif isinstance(rust, list) and isinstance(python, list):
        for index, pair in enumerate(zip(rust, python, strict=False)):
            yield from differences(*pair, f"{place}[{index}]")
        yield from differences(len(rust), len(python), f"the length of {place}")
    elif rust != python or isinstance(rust, bool) != isinstance(python, bool):
        yield f"{place}\n  interpreter: {rust!r}\n  export:      {python!r}"


async def main(folder):
    workflows = runs = requests = 0
    for line in sys.stdin.buffer:
        case = json.loads(line)
        graph = load(folder, case["modules"])
        for run in case["runs"]:
            found = await observe(graph, run["tape"])
            if not run["is_timed"]:
                found["result"]["usage"]["seconds"] = run["expected"]["result"]["usage"]["seconds"]
            for difference in differences(run["expected"], found, f"workflow {case['seed']}"):
                sys.exit(f"They disagree on {difference}\nIts modules are in {folder}.")
            runs += 1
            requests += len(found["requests"]) + len(found["attempts"])
        workflows += 1
    print(f"They agree on {workflows} workflows: {runs} runs, {requests} requests and attempts.")


if __name__ == "__main__":
    os.environ["LANGSMITH_TRACING"] = "false"
    logging.disable(logging.WARNING)
    sys.path[:0] = [sys.argv[1], f"{sys.argv[1]}/tests"]
    asyncio.run(main(Path(sys.argv[1])))
