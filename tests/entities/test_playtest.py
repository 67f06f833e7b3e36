import pytest

from tests.helpers import cells, state


@pytest.fixture
def socket(server):
    socket = server.socket()
    socket.do("rectangle", layer="blocks", value=1, box=[0, 100, 200, 50])
    socket.do("place_entity", kind="crate", at=[30, 50])
    socket.do("camera", view=[0, 0, 200, 200])
    return socket


def stored(server):
    with server.read() as world:
        return state(world)


def dig_down(socket):
    socket.do("start_playtest", at=[64, 98])
    socket.do("steer", dive=True, dig=True)
    while socket.until(type="character")["character"]["y"] < 102:
        pass


def test_discarding_gives_the_world_back_and_keeping_is_one_undo_step(server, socket):
    before = stored(server)
    socket.do("speed", steps_per_second=10)
    dig_down(socket)
    socket.do("end_playtest", keep=False)
    assert stored(server) == before
    dig_down(socket)
    socket.do("end_playtest", keep=True)
    clock = [news for news in socket.news if isinstance(news, dict) and news["type"] == "state"][-1]
    assert (clock["playing"], clock["speed"]) == (False, 10)
    with server.read() as world:
        assert not cells(world)[100:103, 63:65].any()
        assert [(entity.kind, entity.y > 50) for entity in world.all_entities()] == [("crate", True)]
    socket.do("undo")
    assert stored(server) == before


def test_undoing_its_start_ends_it(server, socket):
    before = stored(server)
    dig_down(socket)
    socket.send("undo")
    socket.until(type="character", character=None)
    socket.do("end_playtest", keep=False)
    assert stored(server) == before


def test_a_tab_that_closes_takes_its_character_with_it(server, socket):
    watcher = server.socket()
    watcher.do("camera", view=[0, 0, 200, 200])
    dig_down(socket)
    while not (seen := watcher.until(type="character"))["character"]:
        pass
    assert not seen["own"]
    socket.close()
    watcher.until(type="character", character=None)
    watcher.until(type="state", playing=False)


def test_a_killed_server_leaves_no_character(server, socket):
    dig_down(socket)
    socket.do("pause")
    server.kill()
    with server.read() as world:
        assert not cells(world)[100, 64]
        assert [entity.kind for entity in world.all_entities()] == ["crate"]
    server.start()
    returning = server.socket()
    returning.send("camera", view=[0, 0, 200, 200])
    assert returning.until(type="character")["character"] is None


def test_it_needs_room_and_respects_a_locked_layer(server, socket):
    for at in ([64, 125], [-3, 50]):
        assert "no room" in socket.ask("start_playtest", at=at)["error"]
    socket.do("set_layer", layer="blocks", locked=True)
    socket.do("start_playtest", at=[64, 98])
    assert "locked" in socket.ask("steer", dive=True, dig=True)["error"]
    while socket.until(type="character")["character"]["tick"] < 15:
        pass
    socket.do("end_playtest", keep=True)
    with server.read() as world:
        assert cells(world)[100].all()


def test_entities_and_colliders_are_sent_as_they_change(socket):
    socket.do("watch", topics=["entities"])
    socket.send("edit_entity", entity=1, at=[70, 50])
    while len(chunks := socket.until(type="entities")["chunks"]) < 2:
        pass
    assert sorted(chunks) == [[0, 0, []], [1, 0, [[1, "crate", "", 70, 50, 2, 2, 1]]]]
    socket.send("watch", topics=["colliders"])
    assert [0, 1, [0, 36, 64, 28]] in socket.until(type="colliders")["chunks"]
    socket.send("paint", layer="blocks", value=1, points=[[3, 4]])
    assert socket.until(type="colliders")["chunks"] == [[0, 0, [3, 4, 1, 1]]]


def test_the_character_stands_on_sand_and_digs_through_it(socket):
    socket.do("add_materials", names=["sand"])
    socket.do("rectangle", layer="liquids", value="sand", box=[0, 94, 200, 6])
    socket.do("start_playtest", at=[64, 88])
    while not (character := socket.until(type="character")["character"]) or not character["grounded"]:
        pass
    assert character["y"] + character["height"] / 2 == pytest.approx(94)
    socket.do("steer", dive=True, dig=True)
    while socket.until(type="character")["character"]["y"] < 96:
        pass
