"""Runs kept in SQLite, so that another process can carry on after a pause or a crash."""

import asyncio
import hashlib
import json
import sqlite3
import uuid
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import aiosqlite
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

from . import runner
from .journal import TABLES, Journal
from .person import decision_from
from .run import Result, log
from .values import Json, Object, plain
from .world import new_run_id


class CannotResumeError(Exception):
    """The message says why. The run stays as it was."""


@dataclass(frozen=True)
class SavedRuns:
    """Each pause has an id of its own, so a repeated answer cannot approve the next call."""

    _graph: runner.Graph
    _saver: AsyncSqliteSaver
    _locks: Path

    @classmethod
    @asynccontextmanager
    async def open(cls, graph: runner.Graph, path: str) -> AsyncIterator[Self]:
        async with aiosqlite.connect(path, timeout=60) as database:
            await database.execute(
                "CREATE TABLE IF NOT EXISTS pauses (id TEXT PRIMARY KEY, thread TEXT, result TEXT)"
            )
            for statement in TABLES:
                await database.execute(statement)
            saver = AsyncSqliteSaver(database)
            await saver.setup()
            yield cls(graph.copy({"checkpointer": saver}), saver, Path(f"{path}.locks"))

    async def start(self, inputs: Mapping[str, Json]) -> Result:
        journal = Journal(self._saver, new_run_id())
        with self._holding(journal.run_id):
            await journal.add("", "start", {"program": _PROGRAM, "inputs": plain(dict(inputs))})
            log.info("run %s: started", journal.run_id)
            result = await runner.start(self._graph, inputs, thread=journal.run_id, world=journal)
            return await self._settle(journal.run_id, result)

    async def recover(self, run_id: str) -> Result:
        """Carries on with a run whose process died. What it had done is read back, not redone."""
        if not await self._start_of(run_id):
            raise CannotResumeError(await self._whereabouts(run_id))
        journal = Journal(self._saver, run_id)
        with self._holding(run_id):
            await journal.load()
            start = journal.replay("", "start")
            if not start or await self._pause_of(run_id):
                raise CannotResumeError(await self._whereabouts(run_id))
            await self._require_same_program(run_id)
            await self._saver.adelete_thread(run_id)
            result = await runner.start(self._graph, start["inputs"], thread=run_id, world=journal)
            while result["status"] == "paused" and (decision := journal.replay("", "decision")):
                result = await runner.resume(self._graph, decision, thread=run_id, world=journal)
            if result["reason"] == "cannot_start":
                raise CannotResumeError(result["error"])
            return await self._settle(run_id, result)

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
        journal = Journal(self._saver, pause_id.partition("-")[0])
        with self._holding(journal.run_id):
            taken = await self._saver.conn.execute("DELETE FROM pauses WHERE id = ?", (pause_id,))
            if taken.rowcount != 1:
                await self._saver.conn.commit()
                raise CannotResumeError("That question has been answered already.")
            await journal.add("", "decision", decision)  # One commit with the taking.
            result = await runner.resume(self._graph, decision, thread=thread, world=journal)
            return await self._settle(thread, result)

    @contextmanager
    def _holding(self, run_id: str) -> Iterator[None]:
        """An empty database serves as a lock that every system frees when its process dies."""
        self._locks.mkdir(exist_ok=True)
        with closing(sqlite3.connect(self._locks / run_id, timeout=0)) as lock:
            try:
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError:
                raise CannotResumeError("That run is going on in another process.") from None
            try:
                yield
            except asyncio.CancelledError:
                log.info("run %s: stopped; carry on with --resume %s", run_id, run_id)
                raise

    async def _require_same_program(self, run_id: str) -> None:
        """Or an approval could be spent on another tool, and saved state read under other names."""
        if (start := await self._start_of(run_id)) and start["program"] != _PROGRAM:
            raise CannotResumeError(
                "The workflow has changed since that run started. To carry on with it, put back"
                " graph.py, state.py and settings.py as they were."
            )

    async def _row(self, pause_id: str) -> tuple[str, str]:
        query = "SELECT thread, result FROM pauses WHERE id = ?"
        for thread, result in await self._saver.conn.execute_fetchall(query, (pause_id,)):
            await self._require_same_program(thread)
            return thread, result
        raise CannotResumeError(await self._whereabouts(pause_id))

    async def _whereabouts(self, given: str) -> str:
        run_id = given.partition("-")[0]
        if current := await self._pause_of(run_id):
            return f"That run now waits at the pause {current}."
        if await self._start_of(run_id):
            return (
                f"That run waits for no answer. If its process died, use --resume {run_id} alone."
            )
        return f"There is no pause or unfinished run {given}. It may have been answered already."

    async def _pause_of(self, run_id: str) -> str | None:
        query = "SELECT id FROM pauses WHERE id LIKE ? || '-%'"
        rows = await self._saver.conn.execute_fetchall(query, (run_id,))
        return next((pause_id for (pause_id,) in rows), None)

    async def _start_of(self, run_id: str) -> Object | None:
        query = "SELECT value FROM journal WHERE run = ? AND kind = 'start'"
        rows = await self._saver.conn.execute_fetchall(query, (run_id,))
        return next((json.loads(start) for (start,) in rows), None)

    async def _settle(self, thread: str, result: Result) -> Result:
        if result["status"] == "paused":
            result["pause_id"] = f"{result['run_id']}-{uuid.uuid4().hex[:6]}"
            row = (result["pause_id"], thread, json.dumps(result))
            await self._saver.conn.execute("INSERT INTO pauses VALUES (?, ?, ?)", row)
            await self._saver.conn.commit()
        else:
            await Journal(self._saver, result["run_id"]).delete()
            await self._saver.adelete_thread(thread)
            with suppress(OSError):  # Windows keeps a file that is open.
                (self._locks / result["run_id"]).unlink()
        return result


def _program() -> str:
    """A fingerprint of the modules that decide which replies a run asks for."""
    package = Path(__file__).parents[1]
    sources = [
        (package / f"{name}.py").read_text("utf-8") for name in ("graph", "state", "settings")
    ]
    return hashlib.sha256("".join(sources).encode()).hexdigest()


_PROGRAM = _program()  # Now, since the files may change while this process lives on.
