"""Tools that are the user's own functions."""

import pytest

from harness.model_server import call
from harness.project import ending
from harness.workflows import FOUND, TEXT, one_agent, one_step, record, tool

MINE = """
import asyncio, dataclasses, datetime, os, sys, time

def raises(detail):
    raise RuntimeError("PAYLOAD " + os.environ["SERVICE_TOKEN"])

def exits(detail):
    sys.exit("PAYLOAD")

def hangs(detail):
    time.sleep(600)

async def awaits_for_ever(detail):
    await asyncio.sleep(600)

async def exits_later(detail):
    sys.exit("PAYLOAD")

def sends_html(detail):
    return "<html>PAYLOAD</html>"

def sends_no_json(detail):
    return object()

def mended_by_brief(fault):
    return lambda detail: {"found": True} if detail == "brief" else fault(detail)

for name in "raises exits hangs awaits_for_ever exits_later sends_html sends_no_json".split():
    globals()[name] = mended_by_brief(globals()[name])

@dataclasses.dataclass
class Echo:
    given: dict
    on: datetime.date
    huge: int

async def echo(**given):
    return Echo(given, datetime.date(2020, 1, 2), 10**30)
"""


@pytest.mark.parametrize(
    "function",
    ["raises", "exits", "hangs", "awaits_for_ever", "exits_later", "sends_html", "sends_no_json"],
)
def test_a_broken_function_is_retried_with_changed_arguments(
    build, model, monkeypatch, caplog, function
):
    monkeypatch.setenv("SERVICE_TOKEN", "0123456789abcdef")
    model.will(call(detail="full"), "done")
    lookup = tool(python=f"mine:{function}", returns=FOUND, retry_with=[{"detail": "brief"}])
    build(one_agent(lookup | {"timeout_seconds": 0.5}), MINE).run()
    assert model.seen[1].envelopes[0]["value"] == {"found": True}
    assert "attempt 1" in caplog.text and "0123456789abcdef" not in caplog.text
    assert "PAYLOAD" not in model.seen[1].text


def test_any_parameter_name_arrives_and_rich_values_become_json(build, model):
    given = dict.fromkeys(["config", "self", "args", "kwargs", "_x", "model_config", "class"], "v")
    lookup = tool(python="mine:echo", parameters=record(**dict.fromkeys(given, TEXT)))
    model.will(call(**given), "done")
    build(one_agent(lookup), MINE).run()
    assert model.seen[1].envelopes[0]["value"] == {
        "given": given,
        "on": "2020-01-02",
        "huge": 10**30,
    }


@pytest.mark.parametrize(
    ("target", "problem"),
    [
        ("os:getcwd", "needs a file of yours"),
        ("under_test.runtime.values:parse", "needs a file of yours"),
        ("mine:absent", "has no function named absent"),
    ],
)
def test_functions_resolve_only_in_the_users_own_files(build, target, problem):
    result = build(one_step(tool(python=target)), MINE).run()
    assert ending(result) == ("failed", "cannot_start")
    assert problem in result["error"]


def test_a_file_that_another_module_hides_is_reported(build):
    project = build(one_step(tool(python="os:getcwd")))
    (project.folder / "os.py").touch()
    assert "hidden by another module" in project.run()["error"]


def test_an_installed_copy_does_not_reach_the_modules_beside_it(build):
    project = build(one_step(tool(python="mine:echo")), MINE)
    (project.folder / "pyproject.toml").unlink()
    assert "needs a file of yours" in project.run()["error"]
