"""Plausible inputs and replies for any workflow."""

import importlib.util
import json
import os
import sys

from .model_server import call


def own_tests(project):
    project.module("graph")
    spec = importlib.util.spec_from_file_location("own", project.folder / "tests/test_workflow.py")
    sys.modules["own"] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def play(project, model, tools, monkeypatch):
    """Has the servers answer as the project's own scripted world would. Returns the inputs."""
    own = own_tests(project)
    for line in (project.folder / ".env.example").read_text().splitlines():
        if (name := line.removesuffix("=")) != line and name not in os.environ:
            monkeypatch.setenv(name, tools.url if name.endswith("_URL") else "a-secret-value")

    def answer(seen):
        if seen.tools and not seen.results:
            return call(seen.tools[-1], **own.example(seen.schemas[seen.tools[-1]]))
        if "JSON Schema:\n" in seen.system:
            return own.example(json.loads(seen.system.rpartition("\n")[2]))
        routes = [
            line[2:].partition(":")[0] for line in seen.system.splitlines() if line[:2] == "- "
        ]
        return {"route": routes[0], "reason": "Fine."} if "these routes" in seen.system else "Text."

    def reply(request):
        for each in own.WORKFLOW.tools.values():
            url = getattr(each.via, "url", "")
            if url.endswith("/" + request.path.rpartition("/")[2]) or (
                url.endswith("}") and "/" in url
            ):
                return json.dumps(own.example(each.returns))
        return {}

    model.will(answer)
    tools.will(reply)
    variables = own.WORKFLOW.variables.items()
    return {name: own.example(variable.schema) for name, variable in variables if variable.input}
