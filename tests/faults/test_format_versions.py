import json
import shutil
import sqlite3
from contextlib import closing

import msgspec
import numpy as np
import pytest
from PIL import Image

import cenote as api
from cenote.edit.editor import Editor
from cenote.live.receipts import Receipts
from cenote.world.schema import FORMAT_VERSION
from cenote.world.world import World
from tests.helpers import ROOT, cells, cenote, do, grid

FIXTURE = ROOT / "tests" / "fixtures" / "format-1.cenote"
CORNER = np.s_[62:66, 61:67]
"""Where its four chunks meet. Nothing is painted elsewhere."""
LAYERS = {
    "walls": grid("222222 2....2 2....2 222222"),
    "blocks": grid("1....1 1....1 1....1 111111") * 300,
    "前景": grid("2..... ...... ...... .....2"),
    "liquids": grid("...... .9999. .1111. ......"),
}


@pytest.fixture
def old_world(tmp_path):
    return shutil.copyfile(FIXTURE, tmp_path / "old.cenote")


def holds(found, listed):
    """Whether all that is listed is found. A later release may add fields."""
    if isinstance(found, msgspec.Struct):
        return all(holds(getattr(found, name), value) for name, value in listed.items())
    if isinstance(found, tuple | list):
        return len(found) == len(listed) and all(map(holds, found, listed))
    return found == listed


def test_a_world_of_version_1_opens_whole(old_world):
    listed = json.loads(FIXTURE.with_suffix(".json").read_text("utf-8"))
    with World(old_world) as world:
        assert holds(world.spec, listed["spec"])
        assert holds(sorted(world.all_entities(), key=lambda entity: entity.id), listed["entities"])
        for layer, corner in LAYERS.items():
            assert (cells(world, layer)[CORNER] == corner).all()
            assert cells(world, layer).sum() == corner.sum()
        assert (world.step, world.damaged()) == (1234, [])
        assert [Receipts(world).seen("a tab", number) for number in (7, 8)] == [True, False]


def test_its_stamp_its_snapshot_and_its_entity_ids_still_work(old_world):
    with World(old_world) as world:
        editor = Editor(world)
        assert do(editor, "place_entity", kind="crate", at=[5, 5]) == {"entity": 10}
        do(editor, "paste", stamp="cup", at=[0, 0])
        assert (cells(world)[:4, :6] == LAYERS["blocks"]).all()
        assert (cells(world, "liquids")[:4, :6] == LAYERS["liquids"]).all()
        assert do(editor, "list_snapshots")["snapshots"] == [{"name": "dry", "taken": 1.7e9, "step": 1000}]
        do(editor, "restore_snapshot", name="dry")
        assert (world.step, world.spec.stamps, cells(world, "liquids").any()) == (1000, (), False)
        assert cells(world).sum() == LAYERS["blocks"].sum()


def test_it_looks_as_it_did(old_world, tmp_path):
    layers = ["--layer", "walls", "--layer", "blocks"]
    assert cenote("export", old_world, tmp_path / "now.png", *layers).returncode == 0
    now, then = (
        Image.open(path).convert("RGBA") for path in (tmp_path / "now.png", FIXTURE.with_suffix(".png"))
    )
    assert np.array_equal(now, then)


def version_of(path):
    return int.from_bytes(path.read_bytes()[60:64])


@pytest.mark.parametrize("name", ["format-1-edited", "format-2"])
def test_a_stored_world_is_whole_before_and_after_its_first_write(tmp_path, name):
    path = shutil.copyfile(FIXTURE.with_stem(name), tmp_path / "old.cenote")
    with api.open_world(path) as world, np.load(FIXTURE.with_name(f"{name}.npz")) as stored:
        for _ in range(2):
            assert all((world.cells(layer) == stored[layer]).all() for layer in stored)
            assert (world.info()["step"], world.info()["damaged_parts"]) == (7, [])
            assert world.do("list_entities", kind="crate")["entities"][0]["properties"] == {"gold": 3}
            world.do("restore_snapshot", name="dry")
            world.do("paste", stamp="cup", at=[0, 0])
            assert (world.cells()[:12, :20] == stored["blocks"][55:67, 55:75]).all()
            world.do("undo")
            world.do("undo")
    assert version_of(path) == FORMAT_VERSION


def test_version_2_has_its_tables_and_a_history_that_can_be_travelled(tmp_path):
    with World(shutil.copyfile(FIXTURE.with_stem("format-2"), tmp_path / "old.cenote")) as world:
        editor, spec = Editor(world), world.spec
        assert (spec.liquid("sand").moves, spec.springs[0].rate) == ("powder", 0.5)
        assert (spec.blocks[-1].shape, spec.sheets[-1].tiles[0].frames[1].ms) == ("half_bottom", 50)
        assert {layer.name: layer.stand_in for layer in spec.layers if layer.stand_in} == {
            "sky": "an image",
            "moss": "drawn by rules",
        }
        (lever,) = do(editor, "list_entities", kind="lever")["entities"]
        assert lever["properties"] == {"opens": 1, "needs": "blue"}
        do(editor, "rewind")
        assert (world.step, cells(world)[1, 1], cells(world)[2, 2]) == (0, 0, 2)
        do(editor, "go_to_edit", entry=editor.history.cut_off()[0][-1].id)
        assert (cells(world)[1, 1], cells(world)[2, 2]) == (1, 0)
        do(editor, "go_to_edit", entry=0)
        assert not cells(world).any()


def test_a_first_write_that_is_not_committed_leaves_version_1(old_world):
    with World(old_world) as world:
        world.add_asset(b"never saved")
        assert world.store.version == FORMAT_VERSION
    assert old_world.read_bytes() == FIXTURE.read_bytes()


def test_a_newer_version_is_refused_untouched(server, tmp_path):
    path = server.folder / "test.cenote"
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"PRAGMA user_version = {FORMAT_VERSION + 1}; DROP TABLE meta")
    before = path.read_bytes(), path.stat().st_mtime_ns
    refusal = f"has format version {FORMAT_VERSION + 1}"
    for command in (["info", path], ["step", path, "--steps", 1], ["import", path, tmp_path / "new.cenote"]):
        result = cenote(*command)
        assert (result.returncode, refusal in result.stderr) == (1, True), result.stderr
    for route in ("/worlds/test/", "/api/worlds", "/worlds/test/download"):
        assert refusal in server.request(route)[2].decode()
    assert (path.read_bytes(), path.stat().st_mtime_ns) == before
    assert list(server.folder.iterdir()) == [path]
