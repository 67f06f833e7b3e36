"""Linked folders and the live link, on a real server."""

import json
import shutil
import struct
import time
from contextlib import closing

import numpy as np
import pytest
import websocket

from cenote.formats.game.envelope import sections
from cenote.formats.game.planes import read_plane
from cenote.world.spec import BLOCKS, ENTITIES, LIQUIDS
from tests.formats.test_game import painted, plainly_read
from tests.helpers import cenote
from tests.server import Server, add_world

OTHER_SITE = "http://localhost:8000"


def ask(server, path, data=None, method=None, **options):
    status, _, body = server.request(f"/api/worlds/{path}", data, method, **options)
    return status, json.loads(body)


def until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def link(server, folder):
    status, answer = ask(
        server, "test/links", {"folder": str(folder), "format": "game", "options": {"engine": "web"}}
    )
    assert status == 202, answer
    until(lambda: json.loads(server.request(f"/api/jobs/{answer['job']}")[2])["state"] == "done")
    return folder / "test.cenote.bytes"


def paint(server, x, name="test"):
    with closing(server.socket(name)) as editor:
        editor.do("paint", layer="blocks", value=2, points=[[x, 1]])


def test_a_linked_folder_follows_edits_through_a_restart_and_a_rename(server, tmp_path):
    data = link(server, tmp_path / "my game")
    paint(server, 1)
    until(lambda: painted(data) == [1])
    server.kill()
    server.start()
    assert ask(server, "test/rename", {"name": "deep"})[0] == 200
    add_world(server.folder, "test")
    paint(server, 9)
    paint(server, 2, "deep")
    until(lambda: painted(data) == [1, 2])
    assert ask(server, "test/links")[1]["exports"] == []
    assert ask(server, "deep/links", {"out": str(data)}, "DELETE")[1]["exports"] == []


def test_a_folder_that_has_gone_is_reported_and_written_once_it_is_back(server, tmp_path):
    data = link(server, tmp_path / "game")
    data.parent.rename(tmp_path / "away")
    paint(server, 4)
    assert "cannot write" in until(lambda: ask(server, "test/links")[1]["exports"][0]["error"])
    (tmp_path / "away").rename(data.parent)
    until(lambda: painted(data) == [4])


def test_a_world_file_carries_no_link_and_no_key(server, tmp_path):
    link(server, tmp_path / "secret-folder")
    key = turn_on(server)
    paint(server, 1)
    content = server.request("/worlds/test/download")[2]
    assert content.startswith(b"SQLite") and b"secret-folder" not in content and key.encode() not in content


@pytest.mark.parametrize("folder", ["", "game", "../game", "/nul\0"])
def test_a_folder_needs_its_full_path(server, folder):
    status, answer = ask(server, "test/links", {"folder": folder, "format": "png"})
    assert status == 400 and "path" in answer["error"]


def turn_on(server, name="test", **options):
    return ask(server, f"{name}/live-link", {"on": True}, "PUT", **options)[1]["key"]


def connect(server, query, route="link"):
    url = f"ws://127.0.0.1:{server.port}/worlds/test/{route}?{query}"
    return websocket.create_connection(url, timeout=60, origin=OTHER_SITE)


def refusal(*arguments):
    with pytest.raises(websocket.WebSocketBadStatusException) as caught:
        connect(*arguments)
    return caught.value.status_code


def edit_in(message):
    """The cells that it sets, as (plane, x, y, id), and the entities' kinds, as (plane, chunk, kinds)."""
    found = []
    for _, content in sections(message):
        plane, records = read_plane(content, 4)
        for (x, y), record in records.items():
            if plane == ENTITIES:
                found.append((plane, (x, y), [entity["kind"] for entity in json.loads(record)]))
                continue
            ids = [
                None if n > 128 else id_
                for n, id_ in struct.iter_unpack("<BH", record)
                for _ in range(n % 128)
            ]
            found += [
                (plane, 64 * x + at % 64, 64 * y + at // 64, id_)
                for at, id_ in enumerate(ids)
                if id_ is not None
            ]
    return found


def test_a_game_gets_the_world_and_then_only_the_cells_that_edits_change(server):
    game = connect(server, f"key={turn_on(server)}&edition=stale")
    assert not plainly_read(game.recv())[2][BLOCKS].any()
    with closing(server.socket()) as editor:
        editor.do("paint", layer="liquids", value=3, points=[[63, 70], [64, 70]])
        assert sorted(edit_in(game.recv())) == [(LIQUIDS, 63, 70, 3), (LIQUIDS, 64, 70, 3)]
        editor.do("paint", layer="blocks", value=2, points=[[64, 70]])
        assert edit_in(game.recv()) == [(BLOCKS, 64, 70, 2), (LIQUIDS, 64, 70, 0)]
        editor.do("undo")
        assert edit_in(game.recv()) == [(BLOCKS, 64, 70, 0), (LIQUIDS, 64, 70, 3)]
        editor.do("step", count=5)
        editor.do("set_layer", layer="walls", locked=True)
        editor.do("place_entity", kind="crate", at=[130, 5])
        assert edit_in(game.recv()) == [(ENTITIES, (2, 0), ["crate"])]
        editor.do("set_liquid", liquid=3, colour="#123456")
        head, _, planes = plainly_read(game.recv())
    assert (head["liquids"][2]["colour"], np.argwhere(planes[LIQUIDS]).tolist()) == (
        "#123456",
        [[75, 63], [75, 64]],
    )
    game.close()


def test_a_game_of_the_present_edition_is_not_started_again(server, tmp_path):
    cenote("export", server.folder / "test.cenote", tmp_path / "game", "--engine", "unity")
    edition = plainly_read((tmp_path / "game" / "test.cenote.bytes").read_bytes())[0]["edition"]
    game = connect(server, f"key={turn_on(server)}&edition={edition}")
    game.settimeout(1)
    with pytest.raises(websocket.WebSocketTimeoutException):
        game.recv()
    game.close()


def test_the_key_opens_one_world_for_reading_until_it_is_turned_off(server):
    add_world(server.folder, "other")
    assert refusal(server, "key=") == refusal(server, f"key={turn_on(server, 'other')}") == 403
    key = turn_on(server)
    assert refusal(server, f"key={key}", "ws") == refusal(server, "key=é") == 403
    assert (
        ask(server, f"test/live-link?key={key}", {"on": False}, "PUT", headers={"Origin": OTHER_SITE})[0]
        == 403
    )
    assert server.request(f"/worlds/test/link?key={key}", headers={"Host": "example.test"})[0] in (400, 403)
    game = connect(server, f"key={key}")
    game.recv()
    game.send(json.dumps({"id": 1, "op": "paint", "layer": "blocks", "value": 1, "points": [[5, 1]]}))
    paint(server, 7)
    assert edit_in(game.recv()) == [(BLOCKS, 7, 1, 2)]
    assert ask(server, "test/links")[1]["games"] == 1
    ask(server, "test/live-link", {"on": False}, "PUT")
    assert game.recv() == "" and refusal(server, f"key={key}") == 403
    assert turn_on(server) != key
    with server.read() as world:
        assert np.count_nonzero(world.cells(BLOCKS, (0, 0))) == 1


def test_a_shared_server_links_no_folder_and_its_key_is_no_token(server, tmp_path):
    data = link(server, tmp_path / "game")
    server.kill()
    shutil.rmtree(data.parent)
    data.parent.mkdir()
    with Server(server.folder, "--host", "0.0.0.0") as shared:
        token = {"headers": {"Authorization": f"Bearer {shared.link.partition('token=')[2]}"}}
        assert ask(shared, "test/links", {"folder": str(tmp_path), "format": "png"}, **token)[0] == 403
        assert ask(shared, "test/links", **token)[1]["exports"] is None
        key = turn_on(shared, **token)
        assert ask(shared, f"test/links?key={key}&token={key}")[0] == 401
        game = connect(shared, f"key={key}")
        assert game.recv().startswith(b"CENOTEGM")
        game.close()
    assert not data.exists()
