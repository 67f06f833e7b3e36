import json

import pytest

from cenote.edit.editor import Editor
from cenote.errors import Cancelled, CenoteError
from cenote.generate import generate_world
from cenote.world import snapshots
from cenote.world.spec import BLOCKS
from cenote.world.world import World
from tests.helpers import cells, cenote, do, state


@pytest.fixture
def editor(tmp_path):
    generate_world(tmp_path / "cave.cenote", size=(200, 150), seed=2)
    with World(tmp_path / "cave.cenote") as world:
        yield Editor(world)


def names(editor):
    return [snapshot["name"] for snapshot in do(editor, "list_snapshots")["snapshots"]]


def stored_chunks(world):
    return world.store.query("SELECT * FROM chunks ORDER BY plane, y, x")


def change_everything(editor, size):
    do(editor, "add_layer", name="front")
    do(editor, "paint", layer="front", value="vine", points=[[0, 0], [90, 90]], size=9)
    do(editor, "paint", layer="blocks", value=0, points=[[0, 60], [199, 60]], size=32)
    do(editor, "set_world", drain_depth=0, model="level")
    do(editor, "resize", width=size[0], height=size[1], anchor="centre")
    do(editor, "paint", layer="liquids", value=3, points=[[0, 5], [400, 5]], size=6)
    do(editor, "step", count=7)


def cancel_halfway(label, share):
    if share > 0.5:
        raise Cancelled


@pytest.mark.parametrize("size", [(70, 70), (400, 300)])
def test_restoring_brings_back_everything_as_one_undo_step(editor, size):
    do(editor, "step", count=3)
    do(editor, "take_snapshot", name="洞窟")
    kept, kept_chunks = state(editor.world), stored_chunks(editor.world)
    change_everything(editor, size)
    changed = state(editor.world)
    assert kept[3] and all(before != after for before, after in zip(kept, changed, strict=True))

    assert do(editor, "restore_snapshot", name="洞窟") == {"damaged": []}
    assert state(editor.world) == kept and stored_chunks(editor.world) == kept_chunks
    do(editor, "undo")
    assert state(editor.world) == changed
    do(editor, "redo")
    assert state(editor.world) == kept


def test_a_restored_world_runs_as_it_did_the_first_time(editor):
    do(editor, "paint", layer="liquids", value=1, points=[[20, 3], [180, 3]], size=5)
    editor.run.advance(4, None)  # As the clock does: these steps are not saved yet.
    do(editor, "take_snapshot", name="start")
    do(editor, "step", count=20)
    first_time = state(editor.world)
    do(editor, "paint", layer="blocks", value=1, points=[[20, 9], [180, 9]])
    do(editor, "restore_snapshot", name="start")
    assert editor.world.step == 4
    do(editor, "step", count=20)
    assert state(editor.world) == first_time


def test_restoring_touches_only_the_chunks_that_differ(editor):
    do(editor, "take_snapshot", name="a")
    do(editor, "paint", layer="blocks", value="ice", points=[[70, 2]])
    editor.world.chunks.forget()
    do(editor, "restore_snapshot", name="a")
    assert list(editor.history.log.patch(editor.history.head).blobs) == [(BLOCKS, (1, 0))]
    assert len(editor.world.chunks.loaded) <= 9


def test_names_ignore_case_and_mistakes_change_nothing(editor, monkeypatch):
    monkeypatch.setattr(snapshots, "MAX_SNAPSHOTS", 2)
    do(editor, "take_snapshot", name=" Boss room ")
    do(editor, "take_snapshot", name="'; DROP TABLE chunks; --")
    for op, name, cause in [
        ("take_snapshot", "boss ROOM", "already a snapshot"),
        ("take_snapshot", "  ", "needs a name"),
        ("take_snapshot", "third", "at most 2 snapshots"),
        ("restore_snapshot", "boss", "no snapshot called 'boss'"),
        ("delete_snapshot", "boss", "no snapshot called 'boss'"),
    ]:
        with pytest.raises(CenoteError, match=cause):
            do(editor, op, name=name)
    assert names(editor) == ["'; DROP TABLE chunks; --", "Boss room"] and not editor.history.done
    for name in names(editor):
        do(editor, "delete_snapshot", name=name.upper())
    assert not names(editor) and not editor.world.store.query("SELECT * FROM snapshot_chunks")


def test_cancelling_leaves_no_half_snapshot_and_no_half_restore(editor):
    do(editor, "take_snapshot", name="a")
    change_everything(editor, (300, 100))
    before, rows = state(editor.world), editor.world.store.query("SELECT * FROM snapshot_chunks")
    editor.progress = cancel_halfway
    for op, name in [("take_snapshot", "b"), ("restore_snapshot", "a")]:
        with pytest.raises(Cancelled):
            do(editor, op, name=name)
    assert state(editor.world) == before and names(editor) == ["a"]
    assert editor.world.store.query("SELECT * FROM snapshot_chunks") == rows


def test_a_damaged_chunk_of_a_snapshot_is_reported_and_the_rest_restored(editor):
    do(editor, "take_snapshot", name="a")
    expected = cells(editor.world)
    expected[64:128, 128:192] = 0
    change_everything(editor, (70, 70))
    damage = "UPDATE snapshot_chunks SET data = 'junk' WHERE plane = ? AND x = 2 AND y = 1"
    editor.world.store.change(damage, [(BLOCKS,)])
    assert do(editor, "restore_snapshot", name="a") == {"damaged": [(2, 1)]}
    assert (cells(editor.world) == expected).all()


def test_a_snapshot_survives_a_killed_server(server):
    socket = server.socket()
    socket.do("paint", layer="blocks", value=1, points=[[5, 5]])
    socket.do("take_snapshot", name="one stone")
    socket.do("paint", layer="blocks", value=2, points=[[0, 5], [150, 5]])
    server.kill()
    restore = json.dumps({"op": "restore_snapshot", "name": "one stone"})
    assert cenote("edit", server.folder / "test.cenote", "-", stdin=restore).returncode == 0
    server.start()
    assert [kept["name"] for kept in server.socket().do("list_snapshots")["snapshots"]] == ["one stone"]
    with server.read() as world:
        assert cells(world).sum() == cells(world)[5, 5] == 1
