import threading

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from cenote.edit.editor import Editor
from cenote.tiles.cache import TileCache
from cenote.tiles.encode import encode_cells
from cenote.tiles.pyramid import LEVELS
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS, WALLS
from cenote.world.world import World
from tests.helpers import cells, do
from tests.server import add_world
from tests.tiles import reference
from tests.tiles.art import add, noise
from tests.tiles.reference import decoded


def scatter(world, seed=0):
    """Stone and dirt, which join, and brick, which does not."""
    choices = [0, 0, 1, 1, 2, world.spec.block("brick").id]
    painted = np.random.default_rng(seed).choice(choices, (world.spec.height, world.spec.width))
    world.write(BLOCKS, world.spec.bounds, painted)
    world.commit()
    return painted


def tile(cache, level, x, y, plane=BLOCKS):
    return decoded(cache.tile(plane, level, x, y)[0])


def stitched(cache, spec):
    rows = [[tile(cache, 0, x, y) for x in range(spec.area.width)] for y in range(spec.area.height)]
    whole = np.vstack([np.hstack(row) for row in rows])
    height, width = spec.height * spec.cell_size, spec.width * spec.cell_size
    assert not whole[height:, :, 3].any() and not whole[:, width:, 3].any()
    return whole[:height, :width]


@pytest.mark.parametrize("size", [(1, 1), (64, 64), (65, 3), (131, 70)])
def test_stitched_tiles_equal_an_unchunked_render(make_world, size):
    world = make_world(*size)
    painted = scatter(world)
    assert (stitched(TileCache(world), world.spec) == reference.render(world, painted)).all()


@pytest.mark.parametrize("corner", [(63, 63), (64, 63), (63, 64), (64, 64)])
def test_so_they_do_after_edits_and_undo_at_a_corner_whose_neighbours_are_unloaded(tmp_path, corner):
    with World(add_world(tmp_path, width=70, height=70), memory=1) as world:
        first = np.zeros((70, 70), np.uint16)
        first[60:68, 60:68] = 1
        world.write(BLOCKS, world.spec.bounds, first)
        world.commit()
        editor, cache = Editor(world), TileCache(world)
        before = stitched(cache, world.spec)
        assert (before == reference.render(world, first)).all()

        do(editor, "paint", layer="blocks", value=0, points=[corner])
        assert list(world.chunks.loaded) == [(corner[0] // 64, corner[1] // 64)]
        dug = first.copy()
        dug[corner[::-1]] = 0
        assert (stitched(cache, world.spec) == reference.render(world, dug)).all()
        do(editor, "undo")
        assert (stitched(cache, world.spec) == before).all()
        do(editor, "redo")
        assert (stitched(cache, world.spec) == reference.render(world, dug)).all()


@pytest.mark.parametrize(
    ("points", "dirtied"),
    [
        ([(100, 100)], {(1, 1)}),
        ([(65, 126)], {(1, 1)}),
        ([(64, 100)], {(1, 1), (0, 1)}),
        ([(100, 127)], {(1, 1), (1, 2)}),
        ([(64, 64)], {(1, 1), (0, 1), (1, 0), (0, 0)}),
        ([(127, 64)], {(1, 1), (2, 1), (1, 0), (2, 0)}),
        ([(64, 70), (70, 64)], {(1, 1), (0, 1), (1, 0)}),
        ([(0, 0)], {(0, 0)}),
    ],
)
def test_an_edit_renders_again_only_the_tiles_whose_ring_it_is_in(make_editor, points, dirtied):
    editor = make_editor(192, 192)
    cache = TileCache(editor.world)

    def rendered():
        found = set()
        for plane in (BLOCKS, WALLS):
            for key in editor.world.spec.area.positions():
                renders = cache.renders
                cache.tile(plane, 0, *key)
                found |= {(plane, key)} if cache.renders > renders else set()
        return found

    assert len(rendered()) == 18
    assert rendered() == set()
    do(editor, "paint", layer="blocks", value=1, points=points)
    assert rendered() == {(BLOCKS, key) for key in dirtied}


def test_a_level_shows_the_one_below_at_half_the_size(make_world):
    world = make_world(200, 150)
    scatter(world)
    cache = TileCache(world)
    for level in (1, 2):
        children = [[tile(cache, level - 1, x, y) for x in (0, 1)] for y in (0, 1)]
        halved = Image.fromarray(np.vstack([np.hstack(row) for row in children])).reduce(2)
        shown = Image.fromarray(tile(cache, level, 0, 0))
        assert np.abs(np.asarray(shown.convert("RGBa"), int) - np.asarray(halved.convert("RGBa"))).max() <= 3


def test_every_level_puts_a_chunk_in_its_place(make_world):
    world = make_world(32_768, 32_768)
    world.write(BLOCKS, Rect(301 * 64, 86 * 64, 64, 64), 1)
    cache = TileCache(world)
    for level in range(LEVELS):
        side = 512 >> level
        expected = np.zeros((512, 512), bool)
        expected[86 * side % 512 :, 301 * side % 512 :][:side, :side] = True
        shown = tile(cache, level, 301 >> level, 86 >> level)[..., 3] > 0
        assert not (shown & ~expected).any() and shown.sum() > 0.99 * side**2


@pytest.mark.parametrize("cell_size", [8, 12])
def test_every_level_follows_edits_rules_and_undo(make_editor, cell_size):
    editor = make_editor(140, 70, cell_size=cell_size)
    scatter(editor.world)
    cache = TileCache(editor.world)

    def pyramid(cache):
        return [cache.tile(BLOCKS, level, 1 >> level, 0) for level in (0, 1, 2, 3, 4, LEVELS - 1)]

    seen = [pyramid(cache)]
    do(editor, "paint", layer="blocks", value="sand", points=[[40, 30], [63, 63], [100, 20]], size=40)
    seen.append(pyramid(cache))
    do(editor, "set_block", block="sand", rules=[], sprites=[{"sheet": 1, "index": 622}])
    assert pyramid(cache) == pyramid(TileCache(editor.world))
    assert all(len(set(versions)) == 3 for versions in zip(*seen, pyramid(cache), strict=True))
    while seen:
        do(editor, "undo")
        assert pyramid(cache) == seen.pop()


def test_the_cache_keeps_the_latest_tiles_under_its_memory_bound(make_world):
    world = make_world(512, 256)
    scatter(world)
    cache = TileCache(world, memory=400_000)
    first = cache.tile(BLOCKS, 0, 0, 0)
    served = 0
    for key in world.spec.area.positions():
        served += len(cache.tile(BLOCKS, 0, *key)[0])
        assert 0 < cache.bytes_held <= 400_000
    assert served > 800_000
    renders = cache.renders
    cache.tile(BLOCKS, 0, *key)
    assert cache.renders == renders
    assert cache.tile(BLOCKS, 0, 0, 0) == first
    assert cache.renders == renders + 1


def test_tiles_fetched_during_edits_end_up_right(make_editor):
    editor = make_editor(70, 70)
    cache, done = TileCache(editor.world), threading.Event()

    def fetch():
        while not done.is_set():
            for address in ((0, 0, 0), (0, 1, 1), (1, 0, 0)):
                cache.tile(BLOCKS, *address)

    threads = [threading.Thread(target=fetch) for _ in range(2)]
    for thread in threads:
        thread.start()
    try:
        for points in np.random.default_rng(1).integers(58, 70, (40, 2, 2)).tolist():
            do(editor, "paint", layer="blocks", value=points[0][0] % 3, points=points)
    finally:
        done.set()
        for thread in threads:
            thread.join()
    assert (stitched(cache, editor.world.spec) == reference.render(editor.world, cells(editor.world))).all()
    assert cache.tile(BLOCKS, 1, 0, 0) == TileCache(editor.world).tile(BLOCKS, 1, 0, 0)


@pytest.mark.parametrize("size", [16, 32])
def test_full_colour_tiles_and_patches_are_exact(make_editor, size):
    editor = make_editor(70, 40, cell_size=size)
    [block] = add(editor, noise(12, 4, size), layout="blob")
    painted = np.random.default_rng(2).choice([0, block, block], (40, 70))
    editor.world.write(BLOCKS, editor.world.spec.bounds, painted)
    cache, expected = TileCache(editor.world), reference.render(editor.world, painted)
    assert (stitched(cache, editor.world.spec) == expected).all()
    patch = decoded(cache.piece(BLOCKS, Rect(54, 8, 16, 16)))
    assert (patch == expected[8 * size : 24 * size, 54 * size :]).all()


@given(
    size=st.sampled_from([1, 3, 8, 9, 16, 33, 64, 65, 130]),
    count=st.integers(1, 40),
    shape=st.tuples(st.integers(1, 4), st.sampled_from([1, 2, 17, 70, 300])),
    shades=st.sampled_from([1, 2, 4, 256]),
)
def test_the_encoder_writes_the_picture_that_it_is_given(size, count, shape, shades):
    random = np.random.default_rng(size * count)
    sprites = 255 - random.integers(0, shades, (count, size, size, 4)).astype(np.uint8)
    places = random.integers(0, count, shape)
    expected = np.vstack([np.hstack(sprites[row]) for row in places])
    assert (decoded(encode_cells(sprites, places)) == expected).all()
