"""Agents and workers: their settings, and the messages that a visit starts with."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Literal

from pydantic import BaseModel

from .answer import AnswerShape
from .history import from_user
from .node import Node
from .run import NodeError, Run
from .settings import Workflow
from .text import paragraphs, render, say, with_reads
from .values import compact
from .visit import Visit, visit
from .world import Message, Offer


@dataclass(eq=False)
class Caller:
    """A model with tools and limits."""

    workflow: Workflow
    id: str
    _: KW_ONLY
    title: str = ""
    model: str = "default"
    system_prompt: str = ""
    reads: Sequence[str] = ()
    tools: Sequence[str] = ()
    max_tool_iterations: int = 0
    max_tool_calls: int = 0
    warn_at_round: int = 0
    warn_at_call: int = 0
    warning: str = ""
    on_limit: Literal["continue", "error", "end"] = "continue"
    max_output_retries: int

    @cached_property
    def offers(self) -> list[Offer]:
        return [
            Offer(
                name=tool.name,
                description=tool.description,
                parameters={"type": "object", "properties": {}} | tool.parameters,
            )
            for tool in (self.workflow.tools[name] for name in self.tools)
        ] + [worker.offer for worker in self._workers()]

    @cached_property
    def offers_size(self) -> int:
        """In UTF-8 bytes."""
        texts = (it["name"] + it["description"] + compact(it["parameters"]) for it in self.offers)
        return len("".join(texts).encode())

    @cached_property
    def shape(self) -> AnswerShape:
        return AnswerShape(self.workflow.variables)

    def worker_named(self, name: str) -> "Worker | None":
        return next((worker for worker in self._workers() if worker.name == name), None)

    def _workers(self) -> Sequence["Worker"]:
        return ()

    def _opening(self, run: Run, prompt: str) -> Message:
        return from_user(with_reads(prompt, self.reads, run.state) or say("prompt.begin"))

    async def _visit(self, run: Run, messages: list[Message]) -> Visit:
        system = paragraphs(render(self.system_prompt, run.state), self.shape.instruction)
        return await visit(self, run, system, messages)


@dataclass(eq=False, kw_only=True)
class Worker(Caller):
    """A sub-agent that agents call as a tool. Each call starts a new history."""

    name: str
    description: str = ""

    @cached_property
    def offer(self) -> Offer:
        task = {"type": "string", "description": say("prompt.task")}
        return Offer(
            name=self.name,
            description=self.description or self.title or self.id,
            parameters={"type": "object", "properties": {"task": task}, "required": ["task"]},
        )

    async def take(self, run: Run, task: str) -> Visit:
        return await self._visit(run, [self._opening(run, task)])


@dataclass(eq=False, kw_only=True)
class Agent(Caller, Node):
    prompt: str = ""
    workers: Sequence[Worker] = ()
    writes: Sequence[str] = ()
    answer: type[BaseModel] | None = None
    """With none, the agent answers in text."""
    loop_mode: Literal["fresh", "continue"] = "fresh"
    loop_feedback: str | None = None

    @cached_property
    def shape(self) -> AnswerShape:
        return AnswerShape(self.workflow.variables, self.writes, self.answer)

    async def work(self, run: Run) -> str:
        done = await self._visit(run, self._first_messages(run))
        self._remember(run, done)
        if done["failure"]:
            raise NodeError(done["failure"])
        run.state.update(done["writes"])
        run.books["answer"] = done["answer"]
        return "next"

    def _workers(self) -> Sequence[Worker]:
        return self.workers

    def _first_messages(self, run: Run) -> list[Message]:
        earlier = run.books["histories"].get(self.id)
        messages = earlier or [self._opening(run, render(self.prompt, run.state))]
        if earlier is None:
            return messages
        feedback = run.state.get(self.loop_feedback) if self.loop_feedback else None
        if feedback not in (None, ""):
            return [*messages, from_user(say("prompt.feedback", feedback=feedback))]
        return [*messages, from_user(say("prompt.again"))] if earlier else messages

    def _remember(self, run: Run, done: Visit) -> None:
        """A fresh loop keeps an empty history, which only says that there has been a visit."""
        if self.loop_mode == "fresh" and not self.loop_feedback:
            return
        kept = done["messages"] if self.loop_mode == "continue" else []
        if kept and done["failure"] and kept[-1]["role"] != "assistant":
            stopped = say("history.stopped", error=done["failure"]["message"])
            kept = [*kept, Message(role="assistant", content=stopped)]
        run.books["histories"] = {**run.books["histories"], self.id: kept}
