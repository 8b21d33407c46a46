"""Exported projects under `langgraph dev`, which fails any run that blocks its loop."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from harness import mcp_server
from harness.examples import play
from harness.model_server import Calls
from harness.project import ROOT, Project
from harness.workflows import agent, flow, tool


@pytest.fixture
def langgraph_dev(tmp_path):
    started = []

    def serve(project: Project):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        command = [Path(sys.executable).with_name("langgraph"), "dev", "--host", "127.0.0.1"]
        command += ["--port", str(port), "--no-browser", "--no-reload"]
        log = tmp_path / "server.log"
        with log.open("w") as output:
            server = subprocess.Popen(
                command, cwd=project.folder, stdout=output, stderr=output, start_new_session=True
            )
        started.append(server)
        client = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120)
        for _ in range(1500):
            assert server.poll() is None, log.read_text()
            with suppress(httpx.TransportError):
                if client.get("/ok").is_success:
                    return client, log
            time.sleep(0.2)
        pytest.fail(log.read_text())

    yield serve
    for server in started:
        os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def test_an_example_pauses_and_resumes_under_langgraph_dev(
    build, model, tools, monkeypatch, langgraph_dev
):
    project = build(ROOT / "gallery/approval.yaml")
    inputs = play(project, model, tools, monkeypatch)
    client, log = langgraph_dev(project)
    [assistant] = client.post("/assistants/search", json={}).json()
    about = f"/assistants/{assistant['assistant_id']}"
    assert "inputs" in client.get(f"{about}/schemas").json()["input_schema"]["properties"]
    assert client.get(f"{about}/graph").json()["edges"]

    runs = f"/threads/{client.post('/threads', json={}).json()['thread_id']}/runs/wait"
    body, pauses = {"input": {"inputs": inputs}}, 0
    while "__interrupt__" in (
        result := client.post(runs, json={"assistant_id": project.package, **body}).json()
    ):
        choices = result["__interrupt__"][0]["value"]["question"]["choices"]
        body, pauses = {"command": {"resume": {"choice": next(iter(choices))}}}, pauses + 1
    assert (result.get("status"), result.get("notices")) == ("answered", []), log.read_text()
    assert pauses > 0 and result["usage"]["model_calls"] == len(model.seen)
    assert [request.method for request in tools.received].count("POST") == 1


def test_every_kind_of_tool_runs_there_and_no_secret_is_logged(
    build, model, monkeypatch, langgraph_dev, over_http
):
    monkeypatch.setenv("ACCESS", "mcp-secret-0001")
    offered = {
        "web": tool(http={"url": "${TOOLS_URL}/x?access=${ACCESS}"}),
        "rate": tool(mcp=over_http),
        "environment": tool(mcp=mcp_server.STDIO),
        "function": tool(python="mine:f"),
    }
    mine = "import pathlib\nasync def f(**_):\n    return pathlib.Path('mine.py').read_text()\n"
    project = build(flow({"a": agent(tools=list(offered))}, tools=offered), mine)
    model.will(Calls([(name, {"currency": "EUR"}) for name in offered]), "done")
    client, log = langgraph_dev(project)
    result = client.post("/runs/wait", json={"assistant_id": project.package, "input": {}}).json()
    assert (result.get("status"), result.get("notices")) == ("answered", []), log.read_text()
    assert [envelope["ok"] for envelope in model.seen[-1].envelopes] == [True] * 4
    assert "mcp-secret-0001" not in log.read_text()
