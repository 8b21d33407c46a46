"""Other programs agree with Loopwright about its files."""

import itertools
import json
import subprocess
import zipfile
from xml.etree import ElementTree

import jsonschema
import pytest
import yaml

from harness.project import LOOPWRIGHT, ROOT

SCHEMA = json.loads((ROOT / "public/workflow.schema.json").read_text())
GALLERY = sorted(ROOT.glob("gallery/*.yaml"))
FRAGMENTS = [
    *"ay \n\t\r:#-?,[]{}\"'\\&*!|>%@`=~._$/é\0\x7f\x85\xa0\u2028\ufeff🙂",
    *["<<", "---", "on", "No", "null", "12", "0o7", "1_0", "1:30", "1e3", ".inf", "2024-01-02"],
]


def workflow(**nodes):
    return {"loopwright": 1, "nodes": nodes}


def export(source, target):
    command = [LOOPWRIGHT, "export", "-", "--to", target]
    return subprocess.run(command, input=source, capture_output=True, check=True).stdout


def smallest(**more):
    nodes = workflow(a={"kind": "entry"}, b={"kind": "end"})
    return {**nodes, "edges": [{"from": "a", "to": "b"}], **more}


@pytest.mark.parametrize("path", GALLERY, ids=lambda path: path.stem)
def test_the_schema_accepts_the_gallery(path):
    jsonschema.validate(yaml.safe_load(path.read_text()), SCHEMA)


@pytest.mark.parametrize(
    "file",
    [
        {"nodes": {}},
        {"loopwright": 2, "nodes": {}},
        workflow(a={"title": "No kind"}),
        workflow(a={"kind": "agent", "max_tool_iteration": 5}),
        workflow(a={"kind": "router", "max_tool_iterations": 5}),
        workflow(a={"kind": "end", "status": "done"}),
        smallest(layout={"a": [1, 2, 3]}),
    ],
)
def test_the_schema_refuses_what_the_reader_does(file):
    assert not jsonschema.Draft7Validator(SCHEMA).is_valid(file)
    with pytest.raises(subprocess.CalledProcessError) as refusal:
        export(json.dumps(file).encode(), "json")
    assert refusal.value.returncode == 2


def test_pyyaml_reads_any_text_and_number_as_written():
    pairs = ["".join(pair) for pair in itertools.product(["", *FRAGMENTS], repeat=2)]
    texts = [shape.format(pair) for pair in pairs for shape in ("{}", "a{}", "a{}b", "a\n{}\n")]
    examples = [texts, [{text: [text]} for text in texts], [1e21, 1e-7, -0.5, 2**63]]
    file = smallest(state={"x": {"examples": examples}})
    assert yaml.safe_load(export(json.dumps(file).encode(), "yaml")) == file


def test_a_picture_is_well_formed_whatever_the_title():
    file = smallest(name="".join(FRAGMENTS))
    file["nodes"]["b"]["title"] = "<a>&审查"
    picture = ElementTree.fromstring(export(json.dumps(file).encode(), "svg"))
    assert "<a>&审查" in [text.text for text in picture.findall(".//{*}text")]


def test_a_bundle_zipped_again_opens_the_same(tmp_path):
    first, second = tmp_path / "first.zip", tmp_path / "second.zip"
    first.write_bytes(export((ROOT / "tests/fixtures/agentish.json").read_bytes(), "agentish"))
    with zipfile.ZipFile(first) as old, zipfile.ZipFile(second, "w", zipfile.ZIP_DEFLATED) as new:
        new.writestr("my flow/", "")
        for name in old.namelist():
            with new.open(f"my flow/{name}", "w", force_zip64=True) as member:
                member.write(old.read(name).decode().replace("\n", "\r\n").encode("utf-16"))
    assert export(second.read_bytes(), "json") == export(first.read_bytes(), "json")
