"""A world that is being made asks its file only for what it has put there."""

import numpy as np

from cenote.tiles.builtin import builtin_tileset, with_builtin_tileset
from cenote.tiles.sheets import stored_sprites
from cenote.world.spec import BLOCKS, WALLS, Spec
from cenote.world.world import World


def test_it_reads_back_the_chunks_that_it_has_saved_and_unloaded(tmp_path):
    cells = np.random.default_rng(0).integers(0, 9, (200, 150))
    with World.create(tmp_path / "new.cenote", Spec(150, 200), memory=0) as world:
        world.write(BLOCKS, world.spec.bounds, cells)
        world.commit()
        assert (world.read(BLOCKS, world.spec.bounds) == cells).all()
        assert not world.read(WALLS, world.spec.bounds).any()


def test_the_built_in_sheet_is_stored_with_its_true_grid(tmp_path):
    with World.create(tmp_path / "new.cenote", Spec(8, 8)) as world:
        with_builtin_tileset(world)
        (sheet,) = world.spec.sheets
        sprites = stored_sprites(world.asset(sheet.asset), sheet.cell_size)
    assert sheet.count == len(sprites)
    assert (sprites == builtin_tileset().sprites).all()
