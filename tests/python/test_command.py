"""`python -m <package>`, and exporting over an earlier export."""

import json
import zipfile

from harness.project import export
from harness.workflows import TEXT, agent, flow, one_agent, one_step, tool


def test_all_that_is_missing_is_reported_before_any_model_call(build, model, monkeypatch):
    offered = {"lookup": tool(http={"url": "${NOT_SET}/x"}), "block": tool(python="firewall:block")}
    state = {"alert": TEXT | {"input": True}, "count": {"type": "integer", "input": True}}
    project = build(flow({"a": agent(tools=list(offered))}, tools=offered, state=state))
    monkeypatch.delenv("MODEL")
    status, result, log = project.command("--input", "count=many", "--input", "alret=x")
    assert (status, result["reason"], model.seen) == (1, "cannot_start", [])
    for problem in (
        "no input named alret",
        "The input alert is missing",
        "count must be of type integer",
        "NOT_SET is not set",
        "MODEL to provider:name",
        "firewall.py",
    ):
        assert problem in log


def test_an_input_that_is_not_utf8_is_wrong_usage(build):
    project = build(one_agent())
    done = project.python("-m", project.package, "--input", b"q=caf\xe9")
    assert done.returncode == 2 and "not UTF-8" in done.stderr


def test_a_tool_that_prints_and_hangs_spoils_neither_the_output_nor_the_exit(build):
    mine = (
        "import os, time\ndef f():\n    print(os.environ['FROM_FILE'])\n"
        "    os.system('echo from a child')\n    yield time.sleep(9999)\n"
    )
    project = build(one_step(tool(python="mine:f", timeout_seconds=0.2, retries=0)), mine)
    (project.folder / ".env").write_text("FROM_FILE=hello\n")
    status, result, log = project.command()
    assert (status, result["reason"]) == (1, "tool_error")
    assert "hello" in log and "tool lookup, attempt 1: it timed out" in log


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


def export_again(project, workflow, *options):
    source = project.folder.parent / "again.json"
    source.write_text(json.dumps(workflow))
    return export(source, project.folder, *options)


def test_exporting_again_updates_ours_and_leaves_the_users_alone(build):
    project = build(one_agent(), "# mine\n")
    folder, package = project.folder, project.folder / project.package
    theirs = [folder / "README.md", folder / "mine.py", package / "runtime/text.py"]
    for path in theirs:
        path.write_text("# mine\n")
    done = export_again(project, one_agent(tool(python="mine:f"), max_tool_iterations=7))
    assert done.returncode == 0 and "README.md" in done.stderr and "mine:f" in done.stderr
    assert [path.read_text() for path in theirs] == ["# mine\n"] * 3
    assert "max_tool_iterations=7," in (package / "graph.py").read_text()
    assert not (package / "runtime/http_tool.py").exists()


def test_an_archive_holds_the_same_project_and_can_be_exported_over(build, tmp_path):
    project = build(one_agent(prompt="審査"))
    assert export(project.folder / "workflow.yaml", tmp_path / "all.zip").returncode == 0
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        archive.extractall(tmp_path / "unpacked")
    assert contents(tmp_path / "unpacked") == contents(project.folder)
    project.folder = tmp_path / "unpacked"
    assert export_again(project, one_agent()).returncode == 0


def test_a_changed_module_that_needs_updating_stops_the_export_unless_forced(build):
    project = build(one_agent())
    graph = project.folder / project.package / "graph.py"
    graph.write_text("# mine\n")
    before = contents(project.folder)
    done = export_again(project, one_agent(max_tool_iterations=7))
    assert done.returncode == 2 and "graph.py" in done.stderr
    assert before == contents(project.folder)
    assert export_again(project, one_agent(max_tool_iterations=7), "--force").returncode == 0
    assert "max_tool_iterations=7," in graph.read_text()


def test_a_model_is_never_sent_to_another_provider_than_its_own(build, model):
    result = build(one_agent() | {"models": {"default": {"provider": "ollama"}}}).run()
    assert (result["reason"], model.seen) == ("cannot_start", [])
    assert "MODEL to ollama:name" in result["error"]
