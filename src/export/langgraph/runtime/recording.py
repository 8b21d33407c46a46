"""The world of a saved run: it writes each reply down, and first gives back those that it has."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass

from .journal import Journal
from .settings import Tool
from .sorting import Broken, Declined, Good, sort_reply
from .values import Json, Object
from .world import ModelError, ModelReply, Request, TimedOutError, ToolReply, World


@dataclass
class Recording(World):
    _live: World
    _journal: Journal
    _place: str = ""
    _seconds: float = 0
    _request: Request | None = None

    def for_visit(self, node: str, branch: Sequence[int], step: int) -> "Recording":
        return Recording(self._live, self._journal, str([*branch, step]))

    async def ask_model(self, request: Request, seconds: float) -> ModelReply:
        async def ask() -> Object:
            try:
                return asdict(await self._live.ask_model(request, seconds))
            except ModelError as error:
                return {"error": asdict(error) | {"detail": self.scrub(error.detail)}}

        # A request that is tried again is the same object, and no further call.
        kind, self._request = "retry" if request is self._request else "model", request
        reply = await self._once(kind, ask)
        if "error" in reply:
            raise ModelError(**reply["error"])
        return ModelReply(**reply)

    async def call_tool(
        self, run_id: str, tool: Tool, arguments: Object, seconds: float
    ) -> ToolReply:
        # The journal gets no secret, while this process goes on with what really came.
        came: list[ToolReply | Exception] = []

        async def call() -> Object:
            try:
                reply = await self._live.call_tool(run_id, tool, arguments, seconds)
            except TimedOutError:
                raise
            except Exception as error:
                came.append(error)
                return {"raised": self.scrub(f"{type(error).__name__}: {error}")}
            came.append(reply)
            return vars(self._without_secrets(reply, tool))

        reply = await self._once(f"tool {tool.name}", call, may_repeat=tool.effect == "read")
        if not came:
            came.append(RuntimeError(reply["raised"]) if "raised" in reply else ToolReply(**reply))
        if isinstance(came[0], Exception):
            raise came[0]
        return came[0]

    def _without_secrets(self, reply: ToolReply, tool: Tool) -> ToolReply:
        """A reply that is sorted as this one is, with only what the run takes from it."""
        match sort_reply(reply, tool.returns):
            case Good(value):
                return ToolReply({"ok": True, "error": None, "value": self.redact(value)})
            case Declined(message):
                return ToolReply({"message": self.scrub(message)}, is_error=True)
            case Broken(cause, retry_after=retry_after):
                return ToolReply("", retry_after=retry_after, broken_because=cause)

    async def sleep(self, seconds: float) -> None:
        async def wait() -> Object:
            await self._live.sleep(seconds)
            return {}

        await self._once("wait", wait)

    async def _once(
        self, kind: str, work: Callable[[], Awaitable[Object]], *, may_repeat: bool = True
    ) -> Object:
        entry = self._journal.replay(self._place, kind)
        if entry is None:
            # Should the process die meanwhile, the next finds a timeout: the outcome is unknown.
            entry = {"seconds": 0, "reply": None}
            row = None if may_repeat else await self._journal.add(self._place, kind, entry)
            started = self._live.clock()
            with suppress(TimedOutError):
                entry["reply"] = await work()
            entry["seconds"] = self._live.clock() - started
            await self._journal.add(self._place, kind, entry, row)
        self._seconds += entry["seconds"]
        reply: Object | None = entry["reply"]
        if reply is None:
            raise TimedOutError
        return reply

    def clock(self) -> float:
        return self._seconds

    def run_id(self) -> str:
        return self._journal.run_id

    def calls_to_replay(self) -> int:
        is_replaying = self._journal.to_replay.get((self._place, "model"))
        return 0 if is_replaying else self._journal.calls_to_replay

    async def problems(self) -> list[str]:
        return await self._live.problems()

    def release(self, run_id: str) -> None:
        self._live.release(run_id)

    def redact(self, value: Json) -> Json:
        return self._live.redact(value)

    def scrub(self, text: str) -> str:
        return self._live.scrub(text)
