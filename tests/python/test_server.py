"""Exported projects under `langgraph dev`, which fails any run that blocks its loop."""

from harness import mcp_server
from harness.examples import play
from harness.model_server import Calls
from harness.project import ROOT
from harness.workflows import agent, flow, tool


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
        [pause] = result["__interrupt__"]
        answer = {"choice": next(iter(pause["value"]["question"]["choices"]))}
        body, pauses = {"command": {"resume": {pause["id"]: answer}}}, pauses + 1
    assert (result.get("status"), result.get("notices")) == ("answered", []), log.read_text()
    assert pauses > 0 and result["usage"]["model_calls"] == len(model.seen)
    assert [request.method for request in tools.received].count("POST") == 1

    def start(given):
        body = {"assistant_id": project.package, "input": {"inputs": given}}
        return client.post(runs, json=body).json()

    assert start("no object")["reason"] == "cannot_start"
    play(project, model, tools, monkeypatch)
    paused = start(inputs)
    assert paused["__interrupt__"] and paused.get("status") is None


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
