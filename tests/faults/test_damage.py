import json

import numpy as np
import pytest

from cenote.edit.editor import Editor
from cenote.errors import CenoteError, StorageError
from cenote.world.codec import pack
from cenote.world.grid import chunk_rect
from cenote.world.spec import BLOCKS, ENTITIES, LIQUIDS
from cenote.world.world import World
from tests.faults.harm import flip_a_bit, rocky, spoil
from tests.helpers import cells, cenote, do
from tests.server import add_world

PAGE_BYTES = 4096


@pytest.mark.parametrize(
    "change",
    [flip_a_bit, lambda blob: blob[:99], lambda blob: b"", lambda blob: "text", lambda blob: pack(b"short")],
)
def test_a_damaged_chunk_reads_as_empty_until_it_is_painted(tmp_path, change):
    blocks = rocky(path := add_world(tmp_path))
    spoil(path, change)
    blocks[64:128, 128:192] = 0
    with World(path) as world:
        assert (cells(world) == blocks).all()
        assert world.damaged() == [(2, 1)]
        do(Editor(world), "paint", layer="blocks", value=1, points=[[130, 70]])
        assert world.damaged() == []


@pytest.mark.parametrize("plane", [BLOCKS, LIQUIDS, ENTITIES])
def test_running_the_world_leaves_damage_as_it_is(tmp_path, plane):
    rocky(path := add_world(tmp_path))
    with World(path) as world:
        editor = Editor(world)
        do(editor, "rectangle", layer="blocks", value=0, box=[140, 0, 20, 100])
        do(editor, "rectangle", layer="liquids", value=1, box=[140, 0, 20, 20])
    spoil(path, lambda blob: b"what a rescuer may want", plane)
    with World(path) as world:
        do(Editor(world), "step", count=120)
        assert np.count_nonzero(cells(world, "liquids")) == 400
        assert (world.damaged(), world.store.blob(plane, (2, 1))) == ([(2, 1)], b"what a rescuer may want")


def test_with_any_page_of_the_file_wiped_each_chunk_is_right_or_reported(tmp_path):
    blocks = rocky(path := add_world(tmp_path, width=400, height=400))
    whole, partly_damaged = path.read_bytes(), 0
    for start in range(0, len(whole), PAGE_BYTES):
        path.write_bytes(whole[:start] + bytes(PAGE_BYTES) + whole[start + PAGE_BYTES :])
        try:
            world = World(path)
        except CenoteError as refusal:
            assert "damaged" in str(refusal) or "not a Cenote world" in str(refusal)
            continue
        with world:
            listed, scanned = world.keys(BLOCKS), dict(world.scan(BLOCKS))
            for key in set(world.spec.area.positions()) - set(world.damaged()):
                rect = chunk_rect(key).clip(world.spec.bounds)
                assert key in listed and key in scanned
                assert (world.read(BLOCKS, rect) == blocks[rect.within(world.spec.bounds)]).all()
            partly_damaged += 0 < len(world.damaged()) < 10
    assert partly_damaged > 10


def test_a_file_that_is_only_out_of_reach_is_not_taken_for_damaged(tmp_path):
    """If it were, the next stroke would replace a sound chunk."""
    rocky(path := add_world(tmp_path))
    with World(path) as world:
        world.store.close()
        with pytest.raises(StorageError):
            world.cells(BLOCKS, (0, 0))
        assert world.damaged() == []


def test_the_command_line_names_a_damaged_chunk(tmp_path):
    blocks = rocky(path := add_world(tmp_path))
    spoil(path, flip_a_bit)
    info, export = cenote("info", path, "--json"), cenote("export", path, tmp_path / "out.npz")
    for result in (info, export):
        assert result.returncode == 0
        assert "chunk (2, 1), from cell (128, 64), is damaged" in result.stderr
    assert json.loads(info.stdout)["damaged_chunks"] == [[2, 1]]
    assert (np.load(tmp_path / "out.npz")["blocks"][:64] == blocks[:64]).all()


def test_a_snapshot_mends_a_damaged_chunk(tmp_path):
    blocks = rocky(path := add_world(tmp_path))
    with World(path) as world:
        do(Editor(world), "take_snapshot", name="sound")
    spoil(path, flip_a_bit)
    with World(path) as world:
        do(Editor(world), "restore_snapshot", name="sound")
        assert (cells(world) == blocks).all()
        assert world.damaged() == []
