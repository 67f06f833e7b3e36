"""Scripts on a world, alone and while the editor has it open."""

import json
import socket

import numpy as np
import pytest

import cenote as api
from cenote.edit.remote import Channel
from tests.helpers import cells, cenote, state

DOTS = [{"op": "paint", "value": 1, "points": [[x, 0]]} for x in (1, 2)]
HIDE = {"op": "set_layer", "layer": "walls", "visible": False}


@pytest.fixture(params=["alone", "in the editor"])
def path(request, server):
    if request.param == "in the editor":
        request.node.tab = server.socket()
        request.node.tab.do("ping")
    return server.folder / "test.cenote"


def lines(commands):
    return "\n".join(map(json.dumps, commands))


def stored(server):
    with server.read() as world:
        return state(world)


def test_a_file_of_commands_is_one_undo_step_that_the_tabs_see(server):
    tab, before = server.socket(), stored(server)
    tab.do("camera", view=[0, 0, 200, 200])
    commands = [HIDE, DOTS[0], {"op": "step", "count": 2}, DOTS[1], {"id": 5, "op": "cell", "at": [2, 0]}]
    done = cenote("edit", server.folder / "test.cenote", "-", stdin=lines(commands))
    assert (done.returncode, json.loads(done.stdout)["cell"]["blocks"]) == (0, 1), done.stderr
    tab.until(type="dirty")
    tab.do("undo")
    assert stored(server) == before


def test_a_file_may_undo_its_own_commands_and_be_one_array(server, path):
    done = cenote("edit", path, "-", stdin=json.dumps([*DOTS, {"op": "undo"}], indent=2))
    assert done.returncode == 0, done.stderr
    with server.read() as world:
        assert cells(world)[0, :3].tolist() == [0, 1, 0]


@pytest.mark.parametrize(("text", "place"), [(lines, "line 3"), (json.dumps, "command 3")])
def test_a_file_with_a_bad_command_changes_nothing(server, path, text, place):
    before = stored(server)
    done = cenote("edit", path, "-", stdin=text([*DOTS, {**DOTS[0], "value": "cheese"}]))
    assert (done.returncode, f"{place}: unknown block 'cheese'" in done.stderr) == (1, True), done.stderr
    server.socket().do("pause")
    assert stored(server) == before


def test_a_transaction_is_one_undo_step_or_nothing(server, path):
    with api.open_world(path) as world:
        with pytest.raises(KeyError), world.transaction():
            world.do("paint", value=2, points=[[9, 9]])
            raise KeyError
        with world.transaction("Door"):
            crate = world.do("place_entity", kind="crate", at=[5, 5])["entity"]
            world.do("edit_entity", entity=crate, at=[7, 7])
            world.set_cells("walls", [[1, 2]], at=(3, 4))
            assert world.cells("walls", (3, 4, 2, 1)).tolist() == [[1, 2]]
            with pytest.raises(api.CenoteError, match="undo cannot be part of a transaction"):
                world.do("undo")
        assert (world.info()["entities"], world.cells().any()) == (1, False)
        world.do("undo")
        assert (world.info()["entities"], world.cells("walls").any()) == (0, False)
        with pytest.raises(api.CenoteError, match="nothing to undo"):
            world.do("undo")


def test_set_cells_writes_an_array_clipped_to_the_world(path, monkeypatch):
    monkeypatch.setattr("cenote.api._CELLS_A_COMMAND", 1000)
    array, expected = np.random.default_rng(0).integers(0, 9, (90, 130)), np.zeros((200, 200), int)
    expected[:80, 100:] = array[10:, :100]
    with api.open_world(path) as world:
        world.set_cells("liquids", np.ones((200, 200), bool))
        world.set_cells(" Blocks ", np.asfortranarray(array, float), at=(100.0, -10))
        assert (world.cells() == expected).all()
        assert (world.cells("liquids") == (expected == 0)).all()
        world.do("undo")
        assert not world.cells().any()


@pytest.mark.parametrize(
    ("layer", "array", "cause"),
    [
        ("blocks", [1, 2], r"shape \(height, width\)"),
        ("blocks", [[1], [1, 2]], "differ in length"),
        ("blocks", [[1.5]], "whole numbers"),
        ("blocks", [[np.nan]], "whole numbers"),
        ("blocks", [["stone"]], "whole numbers"),
        ("blocks", [[-1]], "not -1"),
        ("blocks", [[1, 9999]], "unknown block 9999"),
        ("liquids", [[257]], "unknown liquid 257"),
    ],
)
def test_set_cells_refuses_by_cause(make_world, layer, array, cause):
    (made := make_world()).close()
    with api.open_world(made.store.path) as world:
        with pytest.raises(api.CenoteError, match=cause):
            world.set_cells(layer, array)
        assert not world.cells(layer).any()


def test_a_script_that_dies_in_a_transaction_leaves_nothing_and_frees_the_tabs(server):
    tab, before = server.socket(), stored(server)
    world = api.open_world(server.folder / "test.cenote")
    transaction = world.transaction()
    transaction.__enter__()
    world.do("paint", value=1, points=[[1, 1]])
    world.close()
    assert tab.do("cell", at=[1, 1])["cell"]["blocks"] == 0
    assert stored(server) == before


def test_the_door_needs_the_key_and_says_when_the_editor_has_gone(server):
    server.socket().do("ping")
    address = json.loads((server.folder / "test.cenote-door").read_text())
    channel = Channel(socket.create_connection(("127.0.0.1", address["port"])))
    channel.send("wrong")
    with pytest.raises(ConnectionError):
        channel.receive()
    channel.close()
    with api.open_world(server.folder / "test.cenote") as world:
        server.kill()
        with pytest.raises(api.CenoteError, match="the editor no longer has"):
            world.do("undo")
    server.start()
