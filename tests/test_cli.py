"""`cenote edit`, `info` and `serve`, as a user runs them."""

import json
import socket

import pytest

from tests.helpers import cenote
from tests.server import Server, add_world

PAINT = '{"op": "paint", "layer": "liquids", "value": "oil", "points": [[1, 1], [4, 1]]}'


def info(path):
    return json.loads(cenote("info", path, "--json").stdout)


def test_edit_reads_a_file_as_windows_saves_it_and_prints_answers(tmp_path):
    path, script = add_world(tmp_path, "my cave", 30, 20), tmp_path / "script.jsonl"
    script.write_text(
        f'\ufeff{PAINT}\r\n\r\n{{"op": "step"}}\r\n{{"id": 7, "op": "cell", "at": [1, 2]}}',
        "utf-8",
        newline="",
    )
    answers = cenote("edit", path, script).stdout.splitlines()
    assert json.loads(answers[-1]) == {"ack": 7, "cell": {"walls": 0, "blocks": 0, "liquids": 3}}
    facts = info(path)
    assert (facts["width"], facts["height"], facts["step"], facts["layers"]) == (
        30,
        20,
        1,
        ["walls", "blocks"],
    )
    assert facts["blocks"][0] == {"id": 1, "name": "stone"}
    assert "oil: 4 cells" in cenote("info", path).stdout


def test_a_bad_line_is_named_and_nothing_is_saved(tmp_path):
    path = add_world(tmp_path)
    result = cenote("edit", path, "-", stdin=f'{PAINT}\n{{"op": "play"}}\n')
    assert result.returncode == 1
    assert "line 2" in result.stderr
    assert not any(liquid["cells"] for liquid in info(path)["liquids"])


@pytest.mark.parametrize(
    ("name", "cause"), [("missing.cenote", "no world at"), ("notes.txt", "not a Cenote world")]
)
def test_what_is_not_a_world_gets_one_line(tmp_path, name, cause):
    (tmp_path / "notes.txt").write_text("hello")
    result = cenote("info", tmp_path / name)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert cause in result.stderr


def test_serving_an_empty_folder_generates_a_world_and_links_to_it(tmp_path):
    with Server(tmp_path / "new folder") as server:
        assert server.link == f"{server.url}/worlds/First%20cave/"
        assert b"First cave" in server.request("/worlds/First cave/")[2]


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = cenote("--worlds", tmp_path, "--port", port, "--no-browser")
    assert result.returncode == 1
    assert f"port {port}" in result.stderr


def test_any_name_can_be_printed_where_the_system_would_use_a_code_page(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    path = tmp_path / "洞窟.cenote"
    assert "洞窟" in cenote("new", path, "--recipe", "blank", "--size", "8x8").stdout
    assert "洞窟.cenote already exists" in cenote("new", path).stderr
