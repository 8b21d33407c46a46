"""`python -m <package>`: prints a run's result as one JSON object, and logs to standard error."""

import argparse
import asyncio
import json
import logging
import os
import signal
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

from dotenv import load_dotenv

from . import terminal
from .live import live_world
from .pauses import CannotResumeError, SavedRuns
from .person import Decision
from .run import Result, log
from .runner import Graph
from .settings import PROJECT_ROOT, Workflow
from .values import Object

_EXIT_STATUS = {"answered": 0, "failed": 1, "incomplete": 3, "paused": 4}
_SECONDS_TO_CLOSE = 5


def main(graph: Graph, workflow: Workflow) -> int:
    parser = _parser(workflow)
    options = parser.parse_args()
    try:
        " ".join(sys.argv[1:]).encode()
    except UnicodeEncodeError:
        parser.error("the arguments are not UTF-8 text")
    if not options.resume and (options.answer, options.reason, options.value) != (None,) * 3:
        parser.error("--answer, --reason and --value need --resume")
    load_dotenv(PROJECT_ROOT / ".env")
    _start_logging(workflow)
    try:
        with _output_to_the_log():
            result = asyncio.run(_run(graph, workflow, options))
    except KeyboardInterrupt:
        return 130
    except (CannotResumeError, argparse.ArgumentError) as error:
        parser.exit(2, f"error: {error}\n")
    except (sqlite3.Error, PermissionError) as error:
        parser.exit(2, f"error: {options.database}: {error}\n")
    if result["status"] == "paused":
        choices = "|".join(result["question"]["choices"])
        log.info("paused; carry on with --resume %s --answer %s", result["pause_id"], choices)
    elif result["error"]:
        log.error("%s", result["error"])
    sys.stdout.buffer.write(json.dumps(result, ensure_ascii=False).encode() + b"\n")
    return _EXIT_STATUS[result["status"]]


@contextmanager
def _output_to_the_log() -> Iterator[None]:
    """What a tool prints, or a process that it starts, must not spoil the result."""
    output = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(output, 1)
        os.close(output)


def _parser(workflow: Workflow) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"python -m {__name__.partition('.')[0]}",
        description=workflow.name,
        epilog="Exit status: 0 answered, 1 failed, 2 wrong usage, 3 incomplete, 4 paused.",
    )
    either = parser.add_mutually_exclusive_group()
    either.add_argument(
        "--input",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="an input: text as it is, anything else as JSON",
    )
    either.add_argument(
        "--resume", metavar="ID", help="carry on from a pause, or with a run whose process died"
    )
    parser.add_argument("--answer", metavar="CHOICE", help="the answer to its question")
    parser.add_argument("--reason", metavar="TEXT", help="why, for a route or a denial")
    parser.add_argument("--value", help="the tool's value, for the answer `value`")
    parser.add_argument(
        "--database",
        default=str(PROJECT_ROOT / "runs.sqlite"),
        metavar="PATH",
        help="where unfinished runs are kept (default: runs.sqlite in the project)",
    )
    return parser


def _start_logging(workflow: Workflow) -> None:
    class Scrubbed(logging.Formatter):
        def format(self, record: logging.LogRecord) -> str:
            return live_world(workflow).scrub(super().format(record))

    handler = logging.StreamHandler()
    handler.setFormatter(Scrubbed("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler])
    log.setLevel(logging.INFO)


async def _run(graph: Graph, workflow: Workflow, options: argparse.Namespace) -> Result:
    async with SavedRuns.open(graph, options.database) as runs:
        if options.resume and "-" not in options.resume and options.answer is None:
            result = await runs.recover(options.resume)
        elif options.resume:
            result = await runs.paused(options.resume)
            if problems := await live_world(workflow).problems():
                raise CannotResumeError(" ".join(problems))
            if options.answer is not None:
                result = await runs.resume(options.resume, _answer(options, result["question"]))
        else:
            result = await runs.start(_inputs(workflow, options.input))
        while result["status"] == "paused" and (decision := _ask(result["question"])):
            result = await runs.resume(result["pause_id"], decision)
    live_world(workflow).release(result["run_id"])
    if closing := asyncio.all_tasks() - {asyncio.current_task()}:
        await asyncio.wait(closing, timeout=_SECONDS_TO_CLOSE)
    return result


def _ask(question: Object) -> Decision | None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return None
    # With asyncio's handler in place, Ctrl-C would not end the wait for a line.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return terminal.ask(question)
    finally:
        signal.signal(signal.SIGINT, previous)


def _inputs(workflow: Workflow, pairs: list[str]) -> Object:
    inputs: Object = {}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        if not equals or name in inputs:
            raise argparse.ArgumentError(None, f"give each input once, as NAME=VALUE: {name}")
        variable = workflow.variables.get(name)
        inputs[name] = terminal.typed(text, variable.schema if variable else {})
    return inputs


def _answer(options: argparse.Namespace, question: Object) -> Object:
    answer: Object = {"choice": options.answer, "reason": options.reason}
    if options.value is not None:
        answer["value"] = terminal.typed(options.value, question.get("schema", {}))
    return answer
