"""An exported project, run in this process or in its own."""

import importlib
import json
import os
import subprocess
import sys
from pathlib import Path

from langgraph.checkpoint.memory import InMemorySaver

ROOT = Path(__file__).parents[3]
LOOPWRIGHT = os.environ.get("LOOPWRIGHT_CLI", ROOT / "target/debug/loopwright")


def export(source, folder, *options):
    command = [LOOPWRIGHT, "export", source, "--to", "langgraph", "-o", folder, *options]
    return subprocess.run(command, capture_output=True, text=True)


def kinds(result):
    return [notice["kind"] for notice in result["notices"]]


def ending(result):
    return result["status"], result["reason"]


def usage(result):
    return result["usage"]["model_calls"], result["usage"]["tool_calls"]


class Project:
    def __init__(self, source, folder, loop=None):
        exported = export(source, folder)
        assert exported.returncode == 0, exported.stdout + exported.stderr
        self.folder, self._loop = folder, loop
        self.package = next(iter(json.loads((folder / "langgraph.json").read_text())["graphs"]))
        self.waits = []

    def module(self, name):
        if str(self.folder) not in sys.path:
            sys.path.insert(0, str(self.folder))
        return importlib.import_module(f"{self.package}.{name}")

    def run(self, /, **inputs):
        """Runs in the live world, but notes each wait between tries in place of waiting."""
        waits = self.waits

        class Impatient(self.module("runtime.live").LiveWorld):
            async def sleep(self, seconds):
                waits.append(seconds)

        return self.run_in(Impatient(self.module("settings").WORKFLOW), inputs)

    def run_in(self, world, inputs):
        self._world = world
        self._graph = self.module("graph").graph.copy({"checkpointer": InMemorySaver()})
        start = self.module("runtime").start
        return self._loop.run(start(self._graph, inputs, thread="t", world=world))

    def resume(self, choice, **details):
        resume, answer = self.module("runtime").resume, {"choice": choice, **details}
        return self._loop.run(resume(self._graph, answer, thread="t", world=self._world))

    def python(self, *arguments):
        return subprocess.run(
            [sys.executable, *arguments],
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=300,
        )

    def command(self, *arguments):
        """The exit status, the result and the log of `python -m <package>`."""
        done = self.python("-m", self.package, *arguments)
        return done.returncode, json.loads(done.stdout or "null"), done.stderr

    def forget(self):
        """Unloads the project, so that the next may have the same module names."""
        for name, module in list(sys.modules.items()):
            if str(module.__dict__.get("__file__")).startswith(str(self.folder)):
                del sys.modules[name]
        sys.path[:] = [entry for entry in sys.path if entry != str(self.folder)]
