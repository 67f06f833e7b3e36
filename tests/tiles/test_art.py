"""Animated and oversized tiles, layers' looks and cells that are not square, against plain pasting."""

import base64
import json
import struct

import numpy as np
import pytest
from PIL import Image

from cenote.errors import CenoteError
from cenote.formats.exporting import export_world
from cenote.formats.game.envelope import GAME, sections, unseal
from cenote.formats.importing import import_world
from cenote.formats.writing import ExportOptions
from cenote.lab.film import Film
from cenote.tiles.cache import TileCache
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS
from cenote.world.world import World
from tests.helpers import do, state
from tests.tiles.art import add, noise, png, sprite
from tests.tiles.reference import decoded

SIZE = 4
SHEET = noise(6, 4, SIZE)
SHEET[::2, ::3, 3] = 0
TREE, OVERHANG = 13, (1, 2, 1, 1)
FRAMES = [{"index": 4, "ms": 100}, {"index": 5, "ms": 250}]


@pytest.fixture
def editor(make_editor):
    editor = make_editor(130, 70, cell_size=SIZE)
    add(editor, SHEET, cell_size=SIZE)
    do(editor, "set_tile", sheet="art", index=TREE, overhang=OVERHANG)
    return editor


def encoded(pixels):
    return base64.b64encode(png(pixels)).decode()


def visible(pixels):
    return pixels * (pixels[..., 3:] > 0)


def pasted(tiles, size=(130, 70)):
    """`tiles` maps a cell to a tile's index and flip. They are laid row by row, each whole."""
    picture = Image.new("RGBA", (size[0] * SIZE, size[1] * SIZE))
    for (x, y), (index, flip) in sorted(tiles.items(), key=lambda item: item[0][::-1]):
        tile = Image.new("RGBA", (5 * SIZE, 5 * SIZE))
        own, corner = (
            (SHEET[:, : 3 * SIZE], (SIZE, 0)) if index == TREE else (sprite(SHEET, index, SIZE), (8, 8))
        )
        tile.paste(Image.fromarray(own), corner)
        for bit, turn in ((4, "TRANSPOSE"), (1, "FLIP_LEFT_RIGHT"), (2, "FLIP_TOP_BOTTOM")):
            tile = tile.transpose(Image.Transpose[turn]) if flip & bit else tile
        picture.paste(tile, ((x - 2) * SIZE, (y - 2) * SIZE), tile)
    return np.asarray(picture)


def from_tiles(cache):
    rows = [np.hstack([decoded(cache.tile(BLOCKS, 0, x, y)[0]) for x in range(3)]) for y in range(2)]
    return np.vstack(rows)[: 70 * SIZE, : 130 * SIZE]


def exported(editor, path, **options):
    export_world(editor.world, path, options=ExportOptions(**options))
    return path


def picture(editor, tmp_path, **options):
    path = exported(editor, tmp_path / f"{len(list(tmp_path.iterdir()))}.png", **options)
    return visible(decoded(path.read_bytes()))


@pytest.mark.parametrize("seed", range(3))
def test_oversized_tiles_are_whole_across_chunks_as_they_are_painted_and_erased(editor, tmp_path, seed):
    random, cache, tiles = np.random.default_rng(seed), TileCache(editor.world), {}
    for _ in range(40):
        from_tiles(cache)
        at = tuple(
            int(random.choice(places)) for places in ([0, 61, 62, 63, 64, 65, 129], [1, 62, 63, 64, 65, 69])
        )
        index, flip = int(random.choice([TREE, TREE, 3, -1])), int(random.integers(8))
        do(editor, "paint", value=f"art {index}" if index >= 0 else 0, points=[at], flip=flip)
        tiles = {cell: tile for cell, tile in (tiles | {at: (index, flip)}).items() if tile[0] >= 0}
        assert np.array_equal(visible(from_tiles(cache)), pasted(tiles))
    assert np.array_equal(picture(editor, tmp_path), pasted(tiles))
    part = picture(editor, tmp_path, region=(64, 60, 5, 4), scale=2)
    assert np.array_equal(part[::2, ::2], pasted(tiles)[60 * SIZE : 64 * SIZE, 64 * SIZE : 69 * SIZE])


def test_a_tile_shows_first_frames_and_brings_the_others(editor):
    do(editor, "set_tile", sheet="art", index=3, frames=FRAMES)
    do(editor, "paint", value="art 3", points=[[2, 1], [4, 1]])
    tile = TileCache(editor.world).tile(BLOCKS, 0, 0, 0)[0]
    assert np.array_equal(decoded(tile)[SIZE : 2 * SIZE, 2 * SIZE : 3 * SIZE], sprite(SHEET, 4, SIZE))
    at = tile.index(b"moVe")
    motion = json.loads(tile[at + 4 :][: struct.unpack(">I", tile[at - 4 : at])[0]])
    [stack] = motion["stacks"]
    assert stack["runs"] == [[2, 1, 3]]
    sheet = decoded(base64.b64decode(motion["sheet"]))
    shown = [(sprite(sheet, place, SIZE).tolist(), ms) for place, ms in stack["tiles"][0]]
    assert shown == [(sprite(SHEET, frame["index"], SIZE).tolist(), frame["ms"]) for frame in FRAMES]


def test_layers_are_tinted_moved_and_repeated_in_the_picture(editor, tmp_path):
    hills = noise(5, 3, 1, seed=2)
    do(editor, "add_layer", name="hills", image=encoded(hills), position=0)
    do(editor, "set_layer", layer="hills", offset=[-2, 7], repeat_x=True, parallax=[0.5, 1])
    do(editor, "paint", value="art 23", points=[[9, 9]])
    do(editor, "set_layer", layer="blocks", offset=[3, -1], tint="#FF0080")
    expected = np.zeros((70 * SIZE, 130 * SIZE, 4), np.uint8)
    expected[7:10] = np.tile(hills, (1, 105, 1))[:, 2:522]
    tile = np.rint(visible(sprite(SHEET, 23, SIZE)) * [1, 0, 128 / 255, 1])
    expected[35:39, 39:43] = tile
    assert np.array_equal(picture(editor, tmp_path), expected)
    assert np.array_equal(visible(from_tiles(TileCache(editor.world)))[36:40, 36:40], tile)
    do(editor, "resize", width=132, height=71, anchor="bottom_right")
    assert np.array_equal(picture(editor, tmp_path)[SIZE:, 2 * SIZE :], expected)


@pytest.mark.parametrize(("width", "height"), [(12, 5), (6, 16)])
def test_cells_that_are_not_square_come_out_as_they_went_in(make_editor, tmp_path, width, height):
    editor, sheet = make_editor(3, 2), noise(3 * width, 2 * height, 1)
    blocks = add(editor, sheet, cell_size=width, cell_height=height, use_cell_size=True)
    do(editor, "rectangle", box=[0, 0, 3, 2], value=[blocks[:3], blocks[3:]])
    assert editor.world.spec.cell_pixels == (width, height)
    assert np.array_equal(picture(editor, tmp_path), sheet)
    do(editor, "replace_sheet", sheet="art", files={"new.png": encoded(255 - sheet // 2)})
    assert np.array_equal(picture(editor, tmp_path)[..., 0], 255 - sheet[..., 0] // 2)


def with_everything(editor):
    do(
        editor,
        "set_tile",
        sheet="art",
        index=TREE,
        frames=[{"index": TREE, "ms": 50}, {"index": 16, "ms": 70}],
    )
    do(editor, "paint", value=f"art {TREE}", points=[[5, 5]], flip=1)
    do(editor, "add_layer", name="hills", image=encoded(noise(6, 2, 1)))
    do(editor, "set_layer", layer="hills", offset=[8, 2], parallax=[0.5, 1], repeat_y=True, tint="#102030")
    do(editor, "set_world", parallax_origin=[40, 40], cell_shape=[2, 1])


@pytest.mark.parametrize("ending", ["json", "npz", "tmx", "tmj"])
def test_all_of_it_is_undone_and_comes_back_from_an_export(editor, tmp_path, ending):
    before = state(editor.world)
    with_everything(editor)
    import_world(exported(editor, tmp_path / f"out.{ending}"), tmp_path / "back.cenote")
    with World(tmp_path / "back.cenote") as back:
        assert state(back) == state(editor.world)
        assert all(back.asset(name) == editor.world.asset(name) for name in back.spec.assets)
    for _ in range(5):
        do(editor, "undo")
    assert state(editor.world) == before


def test_the_data_file_lists_parts_frames_and_layers_in_cells(editor, tmp_path):
    with_everything(editor)
    export_world(editor.world, tmp_path / "game", "game", ExportOptions(engine="web"))
    [path] = (tmp_path / "game").rglob("*.cenote.bytes")
    found = dict(sections(unseal(GAME, path.read_bytes())))
    head, atlas = json.loads(bytes(found[b"HEAD"])), decoded(bytes(found[b"ATLS"]))
    [flipped] = [
        block["choices"][0]["sprites"][0] for block in head["blocks"] if block["name"] == "art 13 flipped x"
    ]
    parts = {
        (dx, dy): n for tile in head["oversized"] if tile["sprite"] == flipped for dx, dy, n in tile["parts"]
    }
    [corner] = [one for one in head["animations"] if one["sprite"] == parts[1, -2]]
    assert (len(parts), head["overhang"], head["cell_pixels"], corner["ends"]) == (12, 2, [4, 2], [50, 120])
    for frame, index in zip(corner["frames"], (0, 3), strict=True):
        assert np.array_equal(sprite(atlas, frame, SIZE), sprite(SHEET, index, SIZE)[:, ::-1])
    hills = head["layers"][-1]
    assert (hills["offset"], hills["parallax"], hills["tint"]) == ([-3, 1], [0.5, 1], "#102030")
    assert hills["image"] == {"width": 1.5, "height": 1, "repeat_x": False, "repeat_y": True}
    assert found[b"IMAG"][:4] == hills["id"].to_bytes(4, "little")
    assert np.array_equal(decoded(bytes(found[b"IMAG"][4:])), noise(6, 2, 1))


@pytest.mark.parametrize(
    ("op", "fields", "cause"),
    [
        ("set_tile", {"sheet": "art", "index": 24}, "no tile 24"),
        ("set_tile", {"sheet": "art", "index": 0, "frames": [{"index": 99, "ms": 1}]}, "no tile 99"),
        ("set_tile", {"sheet": "art", "index": 0, "frames": [{"index": 1, "ms": 0}]}, "ms"),
        ("set_tile", {"sheet": "art", "index": 6, "overhang": [1, 0, 0, 0]}, "passes the edge of art"),
        ("set_tile", {"sheet": "art", "index": TREE, "frames": FRAMES}, "tile 4 passes the edge"),
        ("add_layer", {"name": "sky", "image": "dGV4dA=="}, "the image is not an image"),
        ("set_layer", {"layer": "walls", "repeat_x": True}, "'walls' is a tile layer"),
        ("paint", {"layer": "hills", "value": 1, "points": [[0, 0]]}, "is an image"),
        ("delete", {"layers": ["hills"], "selection": [{"box": [0, 0, 1, 1]}]}, "is an image"),
        ("paint", {"value": [[1, 2], [1]], "points": [[0, 0]]}, "equally long"),
    ],
)
def test_what_cannot_be_drawn_is_refused(editor, op, fields, cause):
    do(editor, "add_layer", name="hills", image=encoded(noise(1, 1, 1)))
    before = state(editor.world)
    with pytest.raises(CenoteError, match=cause):
        do(editor, op, **fields)
    assert state(editor.world) == before


def test_a_recording_shows_images_and_moved_layers(editor, tmp_path):
    do(editor, "add_layer", name="sky", image=encoded(noise(5, 3, 1)), position=0)
    do(editor, "set_layer", layer="sky", repeat_x=True, repeat_y=True, tint="#808080")
    do(editor, "set_layer", layer="walls", offset=[3, -1])
    film = Film(editor.world, Rect(2, 2, 12, 9), SIZE)
    for x in (5, 9):
        do(editor, "paint", layer="walls", value=f"art {TREE}", points=[[x, 6]])
        assert np.array_equal(film.frame(), picture(editor, tmp_path, region=(2, 2, 12, 9)))
