"""The websocket of a real server."""

import json
import struct

import numpy as np
import pytest

from tests.helpers import cells, state
from tests.server import add_world


def stored(server, layer="blocks", name="test"):
    with server.read(name) as world:
        return cells(world, layer)


def paint(socket, *points, **fields):
    return socket.do("paint", **{"layer": "blocks", "value": 1, "points": points, **fields})


def liquids_from(messages, size):
    """Follows the documented format of the binary messages."""
    seen = np.zeros((size, size), np.uint8)
    for message in (one for one in messages if isinstance(one, bytes)):
        at = 11
        while at < len(message):
            x, y, count = struct.unpack_from("<3H", message, at)
            chunk, at = seen[y * 64 : y * 64 + 64, x * 64 : x * 64 + 64], at + 6
            if count == 0xFFFF:
                chunk[:] = np.frombuffer(message, "u1", 4096, at).reshape(64, 64)
                at += 4096
            elif count:
                chunk.flat[np.frombuffer(message, "<u2", count, at)] = np.frombuffer(
                    message, "u1", count, at + 2 * count
                )
                at += 3 * count
            else:
                chunk[:] = 0
    return seen


def test_the_basic_commands_are_saved_before_their_acks(server):
    socket = server.socket()
    assert paint(socket, [10, 10], [10, 20], [40, 20], [40, 10], size=1) == {"ack": 1}
    assert stored(server)[20, 10:41].all()
    socket.do("pour", at=[12, 19], value=1, max_fill=500)
    assert stored(server, "liquids").sum() == 29
    socket.do("step", count=1)
    socket.do("undo")
    assert not stored(server, "liquids").any()
    socket.do("redo")
    with server.read() as world:
        assert (world.step, cells(world, "liquids").sum()) == (1, 29)
    assert socket.news == []


def test_bad_commands_name_their_cause_change_nothing_and_leave_the_socket_open(server):
    socket = server.socket()
    paint(socket, [1, 1])
    with server.read() as world:
        before = state(world)
    stroke = {"op": "paint", "layer": "blocks", "value": 1, "points": [[5, 5]]}
    for message, cause in [
        ("{oops", "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ("[1]", "JSON object"),
        ({"op": "dig"}, "unknown op 'dig'"),
        (stroke | {"layer": "roof"}, "unknown layer 'roof'"),
        (stroke | {"value": 999}, "unknown block 999"),
        (stroke | {"layer": "liquids", "value": 77}, "unknown liquid 77"),
        (stroke | {"size": 10**9}, "size"),
        (stroke | {"points": [[1.5, "a"]]}, "points"),
        (stroke | {"colour": 1}, "colour"),
        ({"op": "step", "count": 10**12}, "count"),
        ({"op": "pour", "at": [50, 50], "value": 1, "max_fill": 10}, "10"),
    ]:
        socket.ws.send(message if isinstance(message, str) else json.dumps(message | {"id": "x"}))
        ack = socket.receive()
        assert ack["ack"] == (None if isinstance(message, str) else "x")
        assert cause in ack["error"]
    with server.read() as world:
        assert state(world) == before
    paint(socket, [2, 2])


def test_a_resent_command_is_applied_once_even_after_a_restart(server):
    step = json.dumps({"id": 1, "op": "step", "count": 5})
    for restart in (False, True, False):
        socket = server.socket(query="?client=one")
        socket.ws.send(step)
        assert "error" not in socket.until(ack=1)
        if restart:
            server.kill()
            server.start()
    with server.read() as world:
        assert world.step == 5


def test_only_the_union_of_the_windows_runs(server):
    add_world(server.folder, "wide", 64 * 30, 64)
    left, right, script = (server.socket("wide") for _ in range(3))
    drops = [100, 64 * 15, 64 * 28]
    for x in drops:
        paint(script, [x, 0], layer="liquids")
    left.do("camera", view=[60, 0, 80, 60])
    right.do("camera", view=[64 * 28, 0, 80, 60])
    left.do("step", count=4)
    assert stored(server, "liquids", "wide")[:, drops].argmax(0).tolist() == [4, 0, 4]
    script.do("step", count=1)
    assert stored(server, "liquids", "wide")[:, drops].argmax(0).tolist() == [5, 1, 5]


def test_a_step_travels_as_one_message_and_keeps_a_client_exact(server):
    socket = server.socket()
    socket.do("camera", view=[0, 0, 200, 200])
    paint(socket, [40, 100], [90, 130])
    paint(socket, [50, 50], [80, 60], layer="liquids", size=21)
    for _ in range(40):
        heard = len(socket.news)
        socket.do("step")
        assert sum(isinstance(message, bytes) for message in socket.news[heard:]) == 1
    assert np.array_equal(liquids_from(socket.news, 256)[:200, :200], stored(server, "liquids"))


def test_another_client_hears_which_cells_to_draw_again(server):
    watcher, painter = server.socket(), server.socket()
    watcher.do("camera", view=[0, 0, 200, 200])
    paint(painter, [63, 10])
    assert sorted(watcher.until(type="dirty")["cells"]) == [[62, 9, 2, 3], [64, 9, 1, 3]]


def test_playing_is_saved_on_pause_and_ends_when_the_last_client_leaves(server):
    socket = server.socket()
    socket.do("camera", view=[0, 0, 200, 200])
    socket.do("play")
    while socket.until(type="state")["step"] < 3:
        pass
    socket.do("pause")
    with server.read() as world:
        assert (
            world.step
            == [one for one in socket.news if isinstance(one, dict) and "playing" in one][-1]["step"]
            >= 3
        )
    socket.do("play")
    socket.close()
    for _ in range(1000):
        later = server.socket()
        later.do("camera", view=[0, 0, 9, 9])
        later.close()
        if not next(one for one in later.news if isinstance(one, dict) and "playing" in one)["playing"]:
            return
    pytest.fail("it went on playing with nobody watching")


def test_long_work_shows_progress_holds_up_no_other_world_and_can_be_cancelled(server):
    add_world(server.folder, "other")
    socket, second_tab = server.socket(), server.socket()
    paint(socket, [0, 150], [199, 150])
    paint(socket, [100, 50], layer="liquids", size=31)
    second_tab.do("camera", view=[0, 0, 200, 200])
    long_work = socket.send("step", count=1_000_000)
    while not second_tab.until(type="state")["busy"]:
        pass
    paint(server.socket("other"), [1, 1])
    assert server.request("/worlds/test/tiles/blocks/0/0/2.png")[0] == 200
    second_tab.do("cancel")
    assert socket.until(ack=long_work)["stopped"] == "cancelled"
    paint(socket, [1, 1])


def test_a_client_that_stops_reading_holds_nobody_up(server):
    add_world(server.folder, "big", 1024, 1024)
    stalled, painter = server.socket("big"), server.socket("big")
    stalled.do("camera", view=[0, 0, 1024, 1024])
    # Each is a megabyte for the stalled client, and together they overflow its buffers.
    for round_ in range(24):
        painter.do("rectangle", layer="liquids", value=1 + round_ % 2, box=[0, 0, 1024, 1024])
    stalled.do("ping")
    assert (liquids_from(stalled.news, 1024) == 2).all()
