import json
import shutil
import sqlite3
from contextlib import closing

import msgspec
import numpy as np
import pytest
from PIL import Image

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
