"""A workflow whose names and texts are as awkward as a designer can make them."""

import itertools

from .workflows import TEXT, agent, edge, flow, record, tool

PROSE = (
    'Say "hi", \'\'\' and """ \\ \\n \\N{EM DASH} %s {"a": {"b": 1}} { x } }{ {0} $HOME\r\n'
    "\t審査 🧑‍💻 नमस्ते \u202e\u2028\x1b\x7f # noqa\n\n" + "A long line. " * 12 + "end\\"
)
IDS = [
    *["class", "None", "graph", "builder", "finish", "state", "status", "books", "l"],
    *["__start__", "__end__", "__interrupt__", "configurable", "checkpoint_id", "checkpoint_ns"],
    *["a:b|c", "審査", "🙂", 'it\'s "x"', "step_1", "step1", "step10", "step2", "2nd", "Agent"],
]
VARIABLES = [
    *["class", "configurable", "checkpoint_id", "__x__", "_hidden", "größe", "審査", "None"],
    *["model_config", "json", "list", "self", "state", "books", "inputs", "status", "Größe"],
]


def workflow():
    """A chain of agents, each of which writes a variable. Then a worker, a step and a router."""
    nodes = {
        id: agent(
            title=PROSE,
            system_prompt=PROSE,
            prompt="{given}|{{given}}|\\{given}|" + PROSE,
            writes=[VARIABLES[index % len(VARIABLES)]],
        )
        for index, id in enumerate(IDS)
    }
    nodes["import"] = {"kind": "tool", "tool": "lambda", "arguments": {PROSE: PROSE}}
    nodes["def"] = {"kind": "router", "title": PROSE, "prompt": PROSE}
    nodes["__pregel_tasks"] = {"kind": "end"}
    chain = list(nodes)
    nodes["終"] = {"kind": "end"}
    nodes["助手 One"] = {"kind": "worker", "description": PROSE, "system_prompt": PROSE}
    post = {"method": "POST", "url": "${TOOLS_URL}/x"}
    return flow(
        nodes,
        *itertools.pairwise(chain),
        edge("def", "終", description=PROSE),
        ("class", "助手 One"),
        name=PROSE,
        description=PROSE,
        state={"given": TEXT | {"input": True}}
        | {name: {"type": "string", "enum": [PROSE, "x"]} for name in VARIABLES},
        tools={"lambda": tool(description=PROSE, http=post, parameters=record(**{PROSE: TEXT}))},
    )
