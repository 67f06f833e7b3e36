import json
from xml.etree import ElementTree

import numpy as np
import pytest

from cenote.errors import CenoteError
from cenote.world.world import World
from tests.helpers import SAMPLES, cenote, do, needs_samples
from tests.server import add_world
from tests.tiles.art import each_neighbourhood, joined, noise, png, sent, sprite
from tests.tiles.reference import decoded

SHEET = noise(16, 2, 8)


def edge_set():
    """Tile 16 * (colour - 1) + bits has that colour on the edges that its bits name."""
    tiles = [
        {
            "tileid": 16 * row + bits,
            "wangid": [(row + 1) * (at % 2 == 0 and bits >> at // 2 & 1) for at in range(8)],
        }
        for row in (0, 1)
        for bits in range(16)
    ]
    colours = [{"name": "pipe"}, {"name": "fence"}]
    return {
        "type": "tileset",
        "name": "yard",
        "tilewidth": 8,
        "tileheight": 8,
        "image": "../art/yard.png",
    } | {"wangsets": [{"name": "lines", "type": "edge", "colors": colours, "wangtiles": tiles}]}


@needs_samples
def test_the_first_colour_of_wangblob_paints_all_47_shapes(tmp_path):
    folder, path = SAMPLES / "tiled/tests/wangtiles", add_world(tmp_path, width=1024, height=4)
    assert cenote("tileset", path, folder / "wangblob.tsx", "--use-cell-size").returncode == 0
    sheet = decoded((folder / "wangblob.png").read_bytes())
    tiles = ElementTree.parse(folder / "wangblob.tsx").find(".//wangset").iter("wangtile")
    shapes = {
        sprite(sheet, int(tile.get("tileid")), 32).tobytes(): [
            c == "1" for c in tile.get("wangid").split(",")
        ]
        for tile in tiles
    }
    with World(path) as world:
        shown = each_neighbourhood(world, world.spec.block("Yellow").id)
    assert [shapes[pixels.tobytes()] for _, pixels in shown] == [joined(near) for near, _ in shown]
    assert len({tuple(joined(near)) for near, _ in shown}) == 47


def test_each_colour_of_a_tsj_becomes_a_rule_tile_block(make_editor):
    editor = make_editor(1024, 4)
    do(
        editor,
        "add_tileset",
        files=sent({"yard.tsj": json.dumps(edge_set()).encode(), "yard.png": png(SHEET)}),
    )
    for row, name in enumerate(["pipe", "fence"]):
        for near, pixels in each_neighbourhood(editor.world, editor.world.spec.block(name).id):
            bits = sum(is_near << bit for bit, is_near in enumerate(near[::2]))
            assert not bits or np.array_equal(pixels, sprite(SHEET, 16 * row + bits, 8))


@pytest.mark.parametrize(
    ("files", "fields", "cause"),
    [
        ({}, {}, r"'../art/yard.png', named in yard.tsj, is missing"),
        ({"yard.png": b"no picture"}, {}, "yard.png is not an image"),
        ({"yard.png": png(SHEET)}, {"margin": 1}, "gives its own cell size"),
        ({"yard.png": png(SHEET), "other.tsx": b""}, {}, "one Tiled tileset"),
    ],
)
def test_a_tileset_that_cannot_be_read_is_refused_by_its_cause(make_editor, files, fields, cause):
    editor = make_editor()
    before = editor.world.spec
    with pytest.raises(CenoteError, match=cause):
        do(
            editor,
            "add_tileset",
            files=sent({"yard.tsj": json.dumps(edge_set()).encode(), **files}),
            **fields,
        )
    assert editor.world.spec == before
