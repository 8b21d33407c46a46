"""Small workflows, as the dictionaries that a workflow file holds."""

TEXT = {"type": "string"}
FOUND = {"type": "object", "properties": {"found": {"type": "boolean"}}, "required": ["found"]}


def record(**properties):
    return {"type": "object", "properties": properties}


def tool(**settings):
    """A tool that reads from the tool server, unless the settings say otherwise."""
    way = {} if {"mcp", "python"} & set(settings) else {"http": {"url": "${TOOLS_URL}/lookup"}}
    return {"effect": "read", "parameters": record(detail=TEXT), **way, **settings}


def agent(**settings):
    return {"kind": "agent", "prompt": "Work.", **settings}


def edge(source, target, **settings):
    return {"from": source, "to": target, **settings}


def flow(nodes, *edges, **settings):
    """The entry leads to the first node. An edge may be a pair of ids."""
    edges = [("entry", next(iter(nodes))), *edges]
    return {
        "loopwright": 1,
        "name": "Under test",
        "nodes": {"entry": {"kind": "entry"}, **nodes},
        "edges": [edge(*each) if isinstance(each, tuple) else each for each in edges],
        **settings,
    }


def one_agent(lookup=None, /, **settings):
    """One agent with the tool `lookup`."""
    return flow({"a": agent(tools=["lookup"], **settings)}, tools={"lookup": lookup or tool()})


def one_step(lookup, /, **arguments):
    """One tool step that writes the variable `out`."""
    step = {"kind": "tool", "tool": "lookup", "arguments": arguments, "writes": ["out"]}
    return flow({"t": step}, tools={"lookup": lookup}, state={"out": {}})
