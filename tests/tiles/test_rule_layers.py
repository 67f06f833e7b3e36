"""Rule layers against a plain reference: in pictures, in tiles as they are edited, and in exports."""

import base64
import json
import re

import numpy as np
import pytest

from cenote.edit.editor import Editor
from cenote.errors import CenoteError
from cenote.formats.importing import import_world
from cenote.tiles.cache import TileCache
from cenote.tiles.look import Look
from cenote.tiles.overview import overview
from cenote.tiles.sheets import join
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS
from cenote.world.world import World
from tests.formats.export_scene import difference, export, pixels, rasterized
from tests.helpers import ROOT, do, state
from tests.tiles.art import add, noise, png
from tests.tiles.rule_reference import RULED, picture, random_rules, with_rules

GRASS = {
    "pattern": [{"x": 0, "y": 0}, {"x": 0, "y": 1, "block": 2}],
    "variants": [{"tiles": [{"sheet": 1, "index": 5}]}],
}
WIDE = {"offset_x": [-30_000, 30_000], "offset_y": [-30_000, 30_000]}


def grass(**fields):
    return [{"name": "grass", "rules": [GRASS | fields]}]


def ruled_world(make_world, seed, size=(75, 70), count=12, **options):
    rng, world = np.random.default_rng(seed), make_world(*size)
    coarse = rng.choice([0, 0, 1, 2, 19], (size[1], size[0])).repeat(3, 0).repeat(3, 1)
    world.write(BLOCKS, world.spec.bounds, coarse[: size[1], : size[0]])
    return with_rules(world, random_rules(rng, count, size, **options))


def wanted(world):
    return picture(world.spec.layers[-1].rules, world.read(BLOCKS, world.spec.bounds), Look(world).sheet(1))


def drawn(world, path, **options):
    return pixels(export(world, path, layers=("ruled",), **options))


@pytest.mark.parametrize("seed", range(6))
def test_the_picture_is_the_reference_s(make_world, tmp_path, seed):
    world = ruled_world(make_world, seed, areas=seed % 2)
    whole = wanted(world)
    assert whole.any() and difference(drawn(world, tmp_path / "a.png"), whole) == 0
    assert difference(drawn(world, tmp_path / "a.png", region=(30, 9, 20, 11)), whole[72:160, 240:400]) == 0


def test_a_crowded_picture_that_is_laid_in_pieces_is_the_same(make_world, tmp_path, monkeypatch):
    monkeypatch.setattr("cenote.tiles.rule_matcher._PARTS_AT_ONCE", 300)
    world = ruled_world(make_world, 1, (45, 37))
    assert difference(drawn(world, tmp_path / "a.png"), wanted(world)) == 0


def test_a_shifted_oversized_animated_tile_moves_whole_and_follows_a_wider_sheet(make_editor, tmp_path):
    editor, art = make_editor(5, 5), noise(3, 2, 8) | np.uint8([0, 0, 0, 255])
    add(editor, art, cell_size=8)
    world, frames = editor.world, [{"index": 3, "ms": 50}, {"index": 4, "ms": 70}]
    do(editor, "set_tile", sheet="art", index=3, overhang=[0, 1, 0, 0], frames=frames)
    world.write(BLOCKS, Rect(2, 3, 1, 1), 2)
    tree = [{"tiles": [{"sheet": world.spec.sheets[-1].id, "index": 3, "x": 3}]}]
    do(editor, "add_rule_layer", name="ruled", groups=grass(variants=tree))
    still = drawn(world, tmp_path / "a.png")
    assert np.array_equal(still[8:24, 19:27], art[:, :8]) and np.count_nonzero(still[..., 3]) == 128
    look = Look(world)
    (numbers,) = look.stack(world.spec.plane("ruled"), Rect(2, 1, 2, 2))
    later = look.own_pixels(np.array([look.animations[number][1].sprite for number in numbers.flat]))
    assert np.array_equal(join(later, 2)[:, 3:11], art[:, 8:16])

    wider = np.hstack([art, art])
    do(
        editor,
        "replace_sheet",
        sheet="art",
        files={"art.png": base64.b64encode(png(wider)).decode()},
        cell_size=8,
    )
    assert np.array_equal(drawn(world, tmp_path / "a.png"), still)


def test_a_flipped_tile_counts_as_the_block_that_it_is_a_copy_of(make_editor):
    editor = make_editor(3, 2)
    add(editor, noise(2, 1, 8), cell_size=8)
    block = editor.world.spec.blocks[-1].id
    do(
        editor,
        "add_rule_layer",
        name="ruled",
        groups=grass(pattern=[{"x": 0, "y": 1, "block": block}], outside=0),
    )
    do(editor, "paint", value=block, points=[[1, 1]], flip=1)
    assert editor.world.read(BLOCKS, Rect(1, 1, 1, 1)).item() != block
    (numbers,) = Look(editor.world).stack(editor.world.spec.plane("ruled"), editor.world.spec.bounds)
    assert np.argwhere(numbers).tolist() == [[0, 1]]


def test_tiles_follow_edits_across_chunk_borders(make_world):
    world, rng = ruled_world(make_world, 8, (128, 128)), np.random.default_rng(0)
    cache = TileCache(world)

    def tiled(cache):
        return np.vstack([np.hstack([pixels(cache.tile(RULED, 0, x, y)[0]) for x in (0, 1)]) for y in (0, 1)])

    for _ in range(12):
        tiled(cache)
        world.write(BLOCKS, Rect(*rng.integers(55, 70, 2).tolist(), 2, 2), int(rng.integers(3)))
        assert difference(tiled(cache), tiled(TileCache(world))) == 0
    assert difference(tiled(cache), wanted(world)) == 0


def test_baking_keeps_the_picture_and_undo_brings_the_rules_back(make_world, tmp_path):
    editor = Editor(world := ruled_world(make_world, 2))
    before, whole = state(world), wanted(world)
    do(editor, "bake_layer", layer="ruled")
    assert not world.spec.layers[-1].rules and difference(drawn(world, tmp_path / "a.png"), whole) == 0
    do(editor, "undo")
    assert state(world) == before


def test_tiled_draws_the_export_alike_and_json_keeps_the_rules(make_world, tmp_path):
    world = ruled_world(make_world, 3, (70, 20))
    before = state(world)
    theirs = rasterized(export(world, tmp_path / "a.tmx"), tmp_path, hide=["blocks"])
    assert difference(theirs, wanted(world)) <= 2 and state(world) == before
    import_world(export(world, tmp_path / "a.json"), tmp_path / "back.cenote")
    with World(tmp_path / "back.cenote", writable=False) as back:
        assert state(back) == before


def test_the_scatter_moves_with_the_cells_when_the_world_grows(make_editor, tmp_path):
    editor = make_editor(60, 9)
    editor.world.write(BLOCKS, Rect(0, 5, 60, 1), 2)
    do(editor, "add_rule_layer", name="ruled", groups=grass(chance=0.5))
    before = drawn(editor.world, tmp_path / "a.png")
    assert 15 < before[32:40].reshape(8, 60, -1).any(axis=(0, 2)).sum() < 45
    do(editor, "resize", width=67, height=9, anchor="right")
    assert difference(drawn(editor.world, tmp_path / "a.png")[:, 56:], before) == 0


def test_from_afar_it_shows_what_it_makes_of_a_hidden_source(make_editor):
    editor = make_editor(64, 64)
    editor.world.write(BLOCKS, Rect(0, 0, 32, 64), 2)
    editor.world.write(BLOCKS, Rect(32, 0, 16, 64), 1)
    do(editor, "add_rule_layer", name="ruled", groups=grass(pattern=[{"x": 0, "y": 0, "block": 2}]))
    do(editor, "set_layer", layer="blocks", visible=False)
    assert (overview(editor.world, 64)[9, :, 3] > 0).tolist() == [True] * 32 + [False] * 32


def test_the_manual_s_example_grows_moss(make_editor):
    editor = make_editor(40, 9)
    editor.world.write(BLOCKS, Rect(0, 5, 40, 4), 1)
    example = json.loads(
        re.search(r"```json\n(.*?)```", (ROOT / "docs/rule-layers.md").read_text("utf-8"), re.DOTALL)[1]
    )
    do(editor, example.pop("op"), **example)
    (sprites,) = Look(editor.world).stack(editor.world.spec.plane("moss"), editor.world.spec.bounds)
    assert set(sprites.nonzero()[0]) == {4}


@pytest.mark.parametrize(
    ("op", "fields", "cause"),
    [
        ("paint", {"layer": "ruled", "value": 1, "points": [[1, 1]]}, "drawn by rules"),
        ("remove_layer", {"layer": "walls"}, "'ruled' needs a layer of cells"),
        ("remove_block", {"block": 2}, "'ruled' need block 2"),
        ("set_rules", {"layer": "ruled", "groups": grass(variants=[{"tiles": []}], **WIDE)}, "ways"),
        ("set_rules", {"layer": "walls"}, "not a rule layer"),
        ("set_rules", {"layer": "ruled", "source": "ruled"}, "needs a layer of cells"),
        ("add_rule_layer", {"name": "wet", "source": "liquids"}, "needs a layer of cells"),
        ("set_rules", {"layer": "ruled", "groups": grass(pattern=[{"x": 5, "y": 0}])}, "4"),
        ("set_rules", {"layer": "ruled", "groups": grass(pattern=[{"x": 0, "y": 0, "set": "a"}])}, "set 'a'"),
        ("set_rules", {"layer": "ruled", "groups": grass(offset_x=[3, 1])}, "rule 1 of 'grass'"),
        ("set_rules", {"layer": "ruled", "groups": grass(offset_y=[0, 999])}, "more than 24 cells"),
        (
            "set_rules",
            {"layer": "ruled", "groups": grass(offset_x=[-190, 190], offset_y=[-190, 190])},
            "ways",
        ),
    ],
)
def test_what_would_break_a_rule_layer_is_refused(make_editor, op, fields, cause):
    editor = make_editor(9, 9)
    do(editor, "add_rule_layer", name="ruled", source="walls", groups=grass())
    before = state(editor.world)
    with pytest.raises(CenoteError, match=cause):
        do(editor, op, **fields)
    assert state(editor.world) == before
