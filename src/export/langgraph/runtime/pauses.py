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


@dataclass(frozen=True)
class SavedRuns:
    _graph: runner.Graph
    _saver: AsyncSqliteSaver

    @classmethod
    @asynccontextmanager
    async def open(cls, graph: runner.Graph, path: str) -> AsyncIterator[Self]:
        async with aiosqlite.connect(path, timeout=60) as database:
            await database.execute(
                "CREATE TABLE IF NOT EXISTS paused (run TEXT PRIMARY KEY, thread TEXT, result TEXT)"
            )
            saver = AsyncSqliteSaver(database)
            await saver.setup()
            yield cls(graph.copy({"checkpointer": saver}), saver)

    async def start(self, inputs: Mapping[str, Json]) -> Result:
        thread = uuid.uuid4().hex
        return await self._settle(thread, await runner.start(self._graph, inputs, thread=thread))

    async def paused(self, run_id: str) -> Result:
        """Raises LookupError unless the run is waiting for a person."""
        result: Result = json.loads((await self._row(run_id))[1])
        return result

    async def resume(self, paused: Result, answer: Json) -> Result:
        """Takes the pause before anything runs, so that no answer can run a tool twice."""
        decision = decision_from(answer, paused["question"])
        thread, _ = await self._row(paused["run_id"])
        if not (await self._graph.aget_state({"configurable": {"thread_id": thread}})).next:
            raise LookupError("The node at which this run paused is no longer in the workflow.")
        taken = await self._saver.conn.execute(
            "DELETE FROM paused WHERE run = ? AND result = ?",
            (paused["run_id"], json.dumps(paused)),
        )
        await self._saver.conn.commit()
        if taken.rowcount != 1:
            raise LookupError("That question has been answered already.")
        return await self._settle(thread, await runner.resume(self._graph, decision, thread=thread))

    async def _row(self, run_id: str) -> tuple[str, str]:
        query = "SELECT thread, result FROM paused WHERE run = ?"
        for thread, result in await self._saver.conn.execute_fetchall(query, (run_id,)):
            return thread, result
        raise LookupError(f"No run {run_id} is paused here. It may have been resumed already.")

    async def _settle(self, thread: str, result: Result) -> Result:
        if result["status"] == "paused":
            row = (result["run_id"], thread, json.dumps(result))
            await self._saver.conn.execute("INSERT INTO paused VALUES (?, ?, ?)", row)
            await self._saver.conn.commit()
        else:
            await self._saver.adelete_thread(thread)
        return result
