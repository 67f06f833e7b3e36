import json
import subprocess
import sys

import msgspec
import numpy as np
import pytest

from tests.faults.harm import full_disk, needs_linux, obey_file_modes
from tests.helpers import cells, state
from tests.server import Server, add_world

pytestmark = needs_linux

EVERYWHERE = [0, 0, 200, 200]


def stored(server):
    with server.read() as world:
        return state(world)


def assert_memory_agrees_with_file(server, socket):
    with server.read() as world:
        for layer in world.spec.planes:
            assert np.array_equal(
                socket.do("read", rect=EVERYWHERE, layer=layer)["cells"], cells(world, layer)
            )
        entities = [msgspec.structs.asdict(entity) for entity in world.all_entities()]
        assert socket.do("list_entities")["entities"] == json.loads(json.dumps(entities))
        watcher = server.socket()
        watcher.send("camera", view=EVERYWHERE)
        assert watcher.until(type="state")["step"] == world.step


def furnished(server):
    socket = server.socket(query="?client=test")
    socket.do("rectangle", layer="blocks", value=1, box=[0, 150, 200, 10])
    socket.do("place_entity", kind="creature", at=[64, 20])
    socket.do("rectangle", layer="liquids", value=1, box=[40, 10, 60, 60])
    return socket


@pytest.mark.parametrize("room", [0, 6000], ids=["no room", "room for part of an edit"])
def test_a_full_disk_refuses_each_kind_of_change_until_there_is_room(server, room):
    socket = furnished(server)
    before = stored(server)
    changes = {
        "paint": {"layer": "blocks", "value": 2, "points": [[0, 0], [199, 199]], "size": 9},
        "step": {"count": 5},
        "undo": {},
        "add_layer": {"name": "front"},
        "delete_entity": {"entity": 1},
        "resize": {"width": 70, "height": 70},
        "take_snapshot": {"name": "now"},
    }
    with full_disk(server, room):
        for op, fields in changes.items():
            ack = socket.ask(op, **fields)
            assert (ack.get("unsaved"), "full" in ack.get("error", "")) == (True, True), (op, ack)
            assert stored(server) == before
            assert_memory_agrees_with_file(server, socket)
        assert socket.do("list_snapshots")["snapshots"] == []
    socket.do("paint", **changes["paint"])
    assert_memory_agrees_with_file(server, socket)
    assert stored(server) != before
    socket.do("undo")
    assert stored(server) == before
    for _ in range(3):
        socket.do("undo")
    with server.read() as world:
        assert not any(cells(world, layer).any() for layer in world.spec.planes)


def test_a_playing_world_that_cannot_be_saved_pauses_at_its_last_save(server):
    socket = furnished(server)
    before = stored(server)
    socket.do("camera", view=EVERYWHERE)
    with full_disk(server):
        socket.do("play")
        assert "full" in socket.until(type="state", playing=False)["stopped_because"]
        assert stored(server) == before
        assert_memory_agrees_with_file(server, socket)
    socket.do("step", count=3)
    assert stored(server)[1] == 3


def test_a_file_made_writable_takes_the_very_first_edit(tmp_path):
    (path := add_world(tmp_path)).chmod(0o444)
    with Server(tmp_path, preexec_fn=obey_file_modes) as server:
        socket = server.socket()
        socket.do("ping")
        path.chmod(0o644)
        socket.do("paint", layer="blocks", value=1, points=[[1, 1]])
        with server.read() as world:
            assert cells(world)[1, 1] == 1


def test_a_world_in_a_read_only_folder_can_be_read_but_not_written(tmp_path):
    (folder := tmp_path / "sealed").mkdir()
    path = add_world(folder)
    folder.chmod(0o555)

    def run(*arguments):
        command = [sys.executable, "-m", "cenote", *arguments]
        return subprocess.run(command, capture_output=True, text=True, preexec_fn=obey_file_modes)

    assert run("export", path, tmp_path / "out.npz").returncode == 0
    assert "cannot write to the folder of test.cenote" in run("step", path, "--steps", "1").stderr
    folder.chmod(0o755)
