"""Paused runs, kept in SQLite so that another process can resume them."""

import json
import uuid
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Self

import aiosqlite
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

from . import runner
from .person import decision_from
from .run import Result
from .values import Json


class CannotResumeError(Exception):
    """The message says why. The run stays as it was."""


@dataclass(frozen=True)
class SavedRuns:
    """Each pause has an id of its own, so a repeated answer cannot approve the next call."""

    _graph: runner.Graph
    _saver: AsyncSqliteSaver

    @classmethod
    @asynccontextmanager
    async def open(cls, graph: runner.Graph, path: str) -> AsyncIterator[Self]:
        async with aiosqlite.connect(path, timeout=60) as database:
            await database.execute(
                "CREATE TABLE IF NOT EXISTS pauses (id TEXT PRIMARY KEY, thread TEXT, result TEXT)"
            )
            saver = AsyncSqliteSaver(database)
            await saver.setup()
            yield cls(graph.copy({"checkpointer": saver}), saver)

    async def start(self, inputs: Mapping[str, Json]) -> Result:
        thread = uuid.uuid4().hex
        return await self._settle(thread, await runner.start(self._graph, inputs, thread=thread))

    async def paused(self, pause_id: str) -> Result:
        result: Result = json.loads((await self._row(pause_id))[1])
        return result

    async def resume(self, pause_id: str, answer: Json) -> Result:
        """Takes the pause before anything runs, so an answer that is sent twice acts once."""
        thread, paused = await self._row(pause_id)
        try:
            decision = decision_from(answer, json.loads(paused)["question"])
        except ValueError as error:
            raise CannotResumeError(str(error)) from None
        if not (await self._graph.aget_state({"configurable": {"thread_id": thread}})).next:
            raise CannotResumeError(
                "The node at which the run paused is no longer in the workflow."
            )
        taken = await self._saver.conn.execute("DELETE FROM pauses WHERE id = ?", (pause_id,))
        await self._saver.conn.commit()
        if taken.rowcount != 1:
            raise CannotResumeError("That question has been answered already.")
        return await self._settle(thread, await runner.resume(self._graph, decision, thread=thread))

    async def _row(self, pause_id: str) -> tuple[str, str]:
        query = "SELECT thread, result FROM pauses WHERE id = ?"
        for thread, result in await self._saver.conn.execute_fetchall(query, (pause_id,)):
            return thread, result
        query = "SELECT id FROM pauses WHERE id LIKE ? || '-%'"
        run_id = pause_id.partition("-")[0]
        for (current,) in await self._saver.conn.execute_fetchall(query, (run_id,)):
            raise CannotResumeError(f"That run now waits at the pause {current}.")
        raise CannotResumeError(f"There is no pause {pause_id}. It may have been answered already.")

    async def _settle(self, thread: str, result: Result) -> Result:
        if result["status"] == "paused":
            result["pause_id"] = f"{result['run_id']}-{uuid.uuid4().hex[:6]}"
            row = (result["pause_id"], thread, json.dumps(result))
            await self._saver.conn.execute("INSERT INTO pauses VALUES (?, ?, ?)", row)
            await self._saver.conn.commit()
        else:
            await self._saver.adelete_thread(thread)
        return result
