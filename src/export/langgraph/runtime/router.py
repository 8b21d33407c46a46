"""Routes and their caps, and the routers that need no model."""

import operator
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from .node import Node
from .person import ask_person, question
from .run import NodeError, Run
from .text import paragraphs, render, say, with_reads
from .values import Json, Object, compact, equal, is_number, look_up

_ORDERS = {
    "less": operator.lt,
    "at_most": operator.le,
    "greater": operator.gt,
    "at_least": operator.ge,
}


@dataclass(frozen=True)
class When:
    variable: str
    comparison: Literal[
        "equal",
        "not_equal",
        "less",
        "at_most",
        "greater",
        "at_least",
        "contains",
        "empty",
        "not_empty",
    ]
    value: Json = None

    def holds(self, state: Object) -> bool:
        found = look_up(state, self.variable)
        match self.comparison:
            case "equal" | "not_equal":
                return equal(found, self.value) == (self.comparison == "equal")
            case "empty" | "not_empty":
                return (found in (None, "", [], {})) == (self.comparison == "empty")
            case "contains" if isinstance(found, list):
                return any(equal(item, self.value) for item in found)
            case "contains":
                can_hold = isinstance(found, str | dict) and isinstance(self.value, str)
                return can_hold and self.value in found
            case order:
                both = (found, self.value)
                ordered = all(map(is_number, both)) or all(isinstance(it, str) for it in both)
                return ordered and _ORDERS[order](*both)

    def __str__(self) -> str:
        return say(f"is.{self.comparison}", variable=self.variable, value=compact(self.value))


@dataclass(frozen=True)
class Route:
    name: str
    _: KW_ONLY
    description: str = ""
    when: Sequence[When] = ()
    max_times: int | None = None
    fallback: bool = False


@dataclass(eq=False, kw_only=True)
class Router(Node):
    routes: Sequence[Route]

    def _is_open(self, run: Run, route: Route) -> bool:
        taken = run.books["routes_taken"].get(self._key(route), 0)
        return route.max_times is None or taken < route.max_times

    def _take(self, run: Run, route: Route, reason: str) -> str:
        if route.max_times is not None:
            taken, key = run.books["routes_taken"], self._key(route)
            run.books["routes_taken"] = {**taken, key: taken.get(key, 0) + 1}
        run.state["routing_reason"] = reason or say("route.chosen", route=route.name)
        # A second colon keeps the label from being STOP.
        return f":{route.name}" if route.name.startswith(":") else route.name

    def _pass_over(self, run: Run, route: Route) -> None:
        message = say("notice.closed_route", closed=route.name, limit=route.max_times)
        run.notice("spent_cap", message)

    def _no_route(self, run: Run) -> NodeError:
        return run.error("no_route", say("failure.no_route", node=run.title), ends_run=True)

    def _key(self, route: Route) -> str:
        return compact([self.id, route.name])


@dataclass(eq=False, kw_only=True)
class RulesRouter(Router):
    async def work(self, run: Run) -> str:
        for route in sorted(self.routes, key=lambda route: not route.when):
            if not all(condition.holds(run.state) for condition in route.when):
                continue
            if self._is_open(run, route):
                key = "route.matched" if route.when else "route.otherwise"
                conditions = " and ".join(map(str, route.when))
                return self._take(run, route, say(key, route=route.name, conditions=conditions))
            self._pass_over(run, route)
        raise self._no_route(run)


@dataclass(eq=False, kw_only=True)
class PersonRouter(Router):
    prompt: str = ""
    reads: Sequence[str] = ()

    async def work(self, run: Run) -> str:
        offered: dict[str, Route] = {}
        for route in self.routes:
            if self._is_open(run, route):
                offered[route.name] = route
            else:
                self._pass_over(run, route)
        if not offered:
            raise self._no_route(run)
        prompt = paragraphs(render(self.prompt, run.state)) or say("question.route")
        choices = {name: route.description for name, route in offered.items()}
        asked = question("route", with_reads(prompt, self.reads, run.state), choices)
        decision = ask_person(run, asked)
        return self._take(run, offered[decision["choice"]], decision.get("reason", ""))
