"""All that a saved run was given, so that another process can play it again up to where it was."""

import json
from collections import defaultdict, deque
from dataclasses import dataclass, field
from typing import TypeAlias

from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

from .values import Json

TABLES = (
    "CREATE TABLE IF NOT EXISTS journal"
    " (id INTEGER PRIMARY KEY, run TEXT, place TEXT, kind TEXT, value TEXT)",
    "CREATE INDEX IF NOT EXISTS journal_by_run ON journal (run)",
)

Entries: TypeAlias = defaultdict[tuple[str, str], deque[Json]]


@dataclass
class Journal:
    """An entry's place is a visit to a node, or is empty for the run as a whole."""

    saver: AsyncSqliteSaver
    run_id: str
    to_replay: Entries = field(default_factory=lambda: defaultdict(deque))
    calls_to_replay: int = 0

    async def load(self) -> None:
        query = "SELECT place, kind, value FROM journal WHERE run = ? ORDER BY id"
        for place, kind, value in await self.saver.conn.execute_fetchall(query, (self.run_id,)):
            self.to_replay[place, kind].append(json.loads(value))
            self.calls_to_replay += kind == "model"

    def replay(self, place: str, kind: str) -> Json:
        """The next entry that an earlier process left, or None."""
        if not (entries := self.to_replay.get((place, kind))):
            return None
        self.calls_to_replay -= kind == "model"
        return entries.popleft()

    async def add(self, place: str, kind: str, value: Json, row: int | None = None) -> int | None:
        """Returns the entry's row. Giving that again replaces the entry."""
        query = "INSERT OR REPLACE INTO journal VALUES (?, ?, ?, ?, ?)"
        return await self._commit(query, (row, self.run_id, place, kind, json.dumps(value)))

    async def delete(self) -> None:
        await self._commit("DELETE FROM journal WHERE run = ?", (self.run_id,))

    async def _commit(self, query: str, values: tuple[object, ...]) -> int | None:
        async with self.saver.lock, self.saver.conn.execute(query, values) as cursor:
            await self.saver.conn.commit()
            return cursor.lastrowid
