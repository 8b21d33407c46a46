"""The real world: model providers, the workflow's tools and the clock."""

import asyncio
import logging
import os
from collections.abc import Coroutine
from functools import cache
from typing import Any, TypeVar

from .chat import Chat
from .environment import names_in
from .redaction import Redactor
from .settings import Model, Tool, Workflow
from .values import Json, Object
from .world import ModelReply, Request, TimedOutError, ToolReply, World

T = TypeVar("T")


class LiveWorld(World):
    def __init__(self, workflow: Workflow) -> None:
        self._models = workflow.models
        self._transports = [tool.via for tool in workflow.tools.values()]
        self._redactor = Redactor(self._transports)
        self._chats: dict[Model, Chat] = {}
        self._is_ready = False
        for name in ("httpx", "httpx2"):  # They log whole addresses.
            logging.getLogger(name).addFilter(self._scrub_record)

    async def problems(self) -> list[str]:
        if self._is_ready:
            return []
        problems = await asyncio.to_thread(self._prepare)
        self._is_ready = not problems
        return problems

    async def ask_model(self, request: Request, seconds: float) -> ModelReply:
        if request.model not in self._chats:  # As in a process that resumes a run.
            self._chats[request.model] = await asyncio.to_thread(Chat.connect, request.model)
        return await _within(seconds, self._chats[request.model].ask(request))

    async def call_tool(
        self, run_id: str, tool: Tool, arguments: Object, seconds: float
    ) -> ToolReply:
        await self.problems()
        return await _within(seconds, tool.via.call(run_id, tool, arguments))

    def release(self, run_id: str) -> None:
        for via in self._transports:
            via.release(run_id)

    def redact(self, value: Json) -> Json:
        return self._redactor.redact(value)

    def scrub(self, text: str) -> str:
        return self._redactor.scrub(text)

    def _prepare(self) -> list[str]:
        self._redactor = Redactor(self._transports)
        settings = (it for via in self._transports for it in (*via.addresses(), *via.credentials()))
        problems = [
            f"The environment variable {name} is not set."
            for name in names_in(settings)
            if not os.environ.get(name)
        ]
        for name, model in self._models.items():
            try:
                self._chats[model] = Chat.connect(model)
            except Exception as error:
                problems.append(f"The model {name} cannot be used: {error}")
        for via in self._transports:
            try:
                via.prepare()
            except Exception as error:
                problems.append(str(error))
        return [self.scrub(problem) for problem in dict.fromkeys(problems)]

    def _scrub_record(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = self.scrub(record.getMessage()), None
        return True


@cache
def live_world(workflow: Workflow) -> LiveWorld:
    return LiveWorld(workflow)


async def _within(seconds: float, work: Coroutine[Any, Any, T]) -> T:
    """Unlike `asyncio.timeout`, does not wait for the work to wind down."""
    task = asyncio.create_task(work)
    try:
        await asyncio.wait([task], timeout=seconds)
        if not task.done():
            raise TimedOutError
        if task.cancelled():
            raise RuntimeError("the call cancelled itself")
        return task.result()
    finally:
        task.cancel()
