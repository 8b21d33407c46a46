"""Tools that are functions in this project."""

import asyncio
import importlib
import inspect
import sys
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from .settings import PROJECT_ROOT, Tool, Transport
from .values import Object, plain
from .world import ToolReply


@dataclass(frozen=True)
class Python(Transport):
    """`module:function`, called with keyword arguments.

    It runs on a daemon thread, so one that hangs holds up neither the run nor the process's exit.
    """

    target: str

    def prepare(self) -> None:
        _ = self._function

    async def call(self, run_id: str, tool: Tool, arguments: Object) -> ToolReply:
        function, done = self._function, Future[object]()

        def work() -> None:
            if done.set_running_or_notify_cancel():
                try:
                    value = function(**plain(arguments))
                    # A generator does its work while it is converted.
                    done.set_result(value if inspect.isawaitable(value) else plain(value))
                except BaseException as error:
                    done.set_exception(_contained(error))

        threading.Thread(target=work, name=tool.name, daemon=True).start()
        value = await asyncio.wrap_future(done)
        if inspect.isawaitable(value):
            running = asyncio.run_coroutine_threadsafe(_awaited(value), _tools_loop())
            value = await asyncio.wrap_future(running)
        return ToolReply(value)

    @cached_property
    def _function(self) -> Callable[..., object]:
        name, _, attribute = self.target.partition(":")
        stem = PROJECT_ROOT.joinpath(*name.split("."))
        path = stem / "__init__.py" if (stem / "__init__.py").is_file() else Path(f"{stem}.py")
        if not all(map(str.isidentifier, name.split("."))) or not _is_the_users(path):
            raise LookupError(f"The tool {self.target} needs a file of yours at {path}.")
        if str(PROJECT_ROOT) not in sys.path:
            sys.path.insert(0, str(PROJECT_ROOT))
        try:
            module = importlib.import_module(name)
        except Exception as error:
            raise LookupError(f"{path} cannot be imported: {error!r}.") from error
        if not module.__file__ or not path.samefile(module.__file__):
            raise LookupError(f"{path} is hidden by another module named {name}. Rename it.")
        function: Callable[..., object] | None = getattr(module, attribute, None)
        if not callable(function):
            raise LookupError(f"{path} has no function named {attribute}.")
        return function


def _is_the_users(path: Path) -> bool:
    runtime = Path(__file__).resolve().parent
    # Installed as a copy, the package has only other people's modules beside it.
    home = PROJECT_ROOT if (PROJECT_ROOT / "pyproject.toml").is_file() else runtime.parent
    return home in path.parents and runtime not in path.parents and path.is_file()


async def _awaited(value: Awaitable[object]) -> object:
    try:
        return plain(await value)
    except SystemExit as error:
        raise _contained(error) from None


def _contained(error: BaseException) -> Exception:
    """These two would stop or confuse an event loop."""
    if isinstance(error, Exception) and not isinstance(error, StopIteration):
        return error
    return RuntimeError(repr(error))


@cache
def _tools_loop() -> asyncio.AbstractEventLoop:
    """One loop for all async tools, so that they can share clients and cannot block the run."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="async tools", daemon=True).start()
    return loop
