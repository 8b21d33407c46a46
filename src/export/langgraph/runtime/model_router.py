"""A router that asks a model, once."""

from collections.abc import Sequence
from dataclasses import dataclass

from .answer import json_object_in
from .history import from_user, size
from .model_call import call_model
from .router import Router
from .run import NodeError, Run, log
from .text import paragraphs, render, say, with_reads
from .world import Request

_LONGEST_LOGGED_REPLY = 2000


@dataclass(eq=False, kw_only=True)
class ModelRouter(Router):
    model: str = "default"
    system_prompt: str = ""
    prompt: str = ""
    reads: Sequence[str] = ()

    async def work(self, run: Run) -> str:
        request = self._request(run)
        try:
            reply = await call_model(
                run, request, size([from_user(request.system), *request.messages])
            )
        except NodeError as error:
            error.failure["ends_run"] = True  # An outage is no choice.
            raise
        answer = json_object_in("" if reply.problem else reply.text) or {}
        reason = answer["reason"] if isinstance(answer.get("reason"), str) else ""
        chosen = next((route for route in self.routes if route.name == answer.get("route")), None)
        if chosen and self._is_open(run, chosen):
            return self._take(run, chosen, reason)

        still_open = [route for route in self.routes if self._is_open(run, route)]
        if not still_open:
            raise self._no_route(run)
        taken = next((route for route in still_open if route.fallback), still_open[0])
        if chosen:
            notice = say(
                "notice.closed_choice", closed=chosen.name, limit=chosen.max_times, route=taken.name
            )
        else:
            notice = say("notice.router_fallback", route=taken.name)
            said = run.world.scrub(reply.text)[:_LONGEST_LOGGED_REPLY]
            log.warning("run %s: the model of %s replied %r", run.books["id"], self.id, said)
        run.notice("spent_cap" if chosen else "router_fallback", notice)
        objection = say("route.objection", notice=notice, reason=reason) if reason else notice
        return self._take(run, taken, objection)

    def _request(self, run: Run) -> Request:
        routes = "\n".join(
            say("prompt.route", route=route.name, description=route.description or route.name)
            for route in self.routes
        )
        system = render(self.system_prompt, run.state)
        prompt = with_reads(render(self.prompt, run.state), self.reads, run.state)
        return Request(
            node=self.id,
            model=self.workflow.models[self.model],
            system=paragraphs(system, say("prompt.routes", routes=routes)),
            messages=[from_user(prompt or say("prompt.begin"))],
        )
