"""Animations, oversized tiles, images and oblong cells, in from the real Tiled and out to it."""

import base64
import json

import numpy as np
import pytest
from PIL import Image

from tests.formats.export_scene import difference, export, pixels, rasterized, resaved
from tests.helpers import cells, do
from tests.tiles.art import noise, png

X, Y, DIAGONAL = 0x8000_0000, 0x4000_0000, 0x2000_0000


def tiled_map(folder, width, height):
    """Tiles 1 to 4 fill a cell, 5 and 6 are large and offset, and 7 and 8 are a collection."""
    images = {
        "small": (2 * width, 2 * height),
        "large": (38, 27),
        "door": (9, 30),
        "gem": (3, 3),
        "sky": (7, 5),
    }
    for seed, (name, size) in enumerate(images.items()):
        art = noise(*size, 1, seed)
        art[1::3, ::2] = 0
        (folder / f"{name}.png").write_bytes(png(art))
    gids = np.zeros((16, 16), np.int64)
    gids[15, :4] = 1, 2 | X, 3 | Y, 4 | DIAGONAL
    gids[6, 3:6], gids[7, 4], gids[11, 2:12:3] = (5, 1, 6), 2, (5 | X, 6 | DIAGONAL, 7 | Y, 8)
    frames = '<animation><frame tileid="1" duration="40"/><frame tileid="0" duration="90"/></animation>'
    (path := folder / "map.tmx").write_text(
        f"""
    <map version="1.8" orientation="orthogonal" width="16" height="16"
         tilewidth="{width}" tileheight="{height}" parallaxoriginx="12" parallaxoriginy="20">
     <tileset firstgid="1" name="small" tilewidth="{width}" tileheight="{height}">
      <image source="small.png"/><tile id="0">{frames}</tile></tileset>
     <tileset firstgid="5" name="large" tilewidth="19" tileheight="27"><tileoffset x="-5" y="3"/>
      <image source="large.png"/><tile id="0">{frames}</tile></tileset>
     <tileset firstgid="7" name="props" tilewidth="9" tileheight="30">
      <tile id="0"><image source="door.png"/></tile><tile id="1"><image source="gem.png"/></tile></tileset>
     <group name="far" parallaxx="0.5" offsetx="2">
      <imagelayer name="sky" offsetx="0" offsety="9" parallaxx="0.5" repeatx="1" tintcolor="#ff00ff">
       <image source="sky.png"/></imagelayer></group>
     <layer name="ground" width="16" height="16">
      <data encoding="csv">{",".join(map(str, gids.ravel()))}</data></layer>
    </map>""".strip()
    )
    return path


def drawn_by_tiled(path, like):
    """Its picture grows to hold layers that are moved."""
    return rasterized(path)[: like.shape[0], : like.shape[1]]


@pytest.mark.parametrize("cell", [(8, 8), (12, 6), (5, 8)])
def test_a_map_comes_in_and_goes_out_as_tiled_draws_it(imported, tmp_path, cell):
    path = tiled_map(tmp_path, *cell)
    world, report = imported(path)
    assert not [word for word in ("shrunk", "not kept", "was left out", "scaled") if word in report]
    sky = world.spec.layers[0]
    assert (sky.parallax, sky.offset, world.spec.parallax_origin) == ((0.25, 1), (2, 9), (12, 20))
    ours = pixels(export(world, tmp_path / "ours.png"))
    assert difference(ours, drawn_by_tiled(path, ours)) == 0
    for ending, top in (("tmx", 0), ("tmj", 14)):  # Tiled 1.8 reads no repeat from JSON.
        out = export(world, tmp_path / f"out.{ending}")
        assert difference(ours[top:], drawn_by_tiled(out, ours)[top:]) == 0
    seen = json.loads(resaved(tmp_path / "out.tmx").read_bytes())
    animations = [t["animation"] for each in seen["tilesets"][1:] for t in each["tiles"] if "animation" in t]
    assert [[frame["duration"] for frame in frames] for frames in animations] == [[40, 90]] * 2
    assert (seen["layers"][0]["parallaxx"], seen["parallaxoriginx"]) == (0.25, 12)
    back, report = imported(tmp_path / "resaved.json")
    assert (back.spec.layers, back.spec.blocks, "not kept" in report) == (
        world.spec.layers,
        world.spec.blocks,
        False,
    )
    assert np.array_equal(cells(back), cells(world))


def test_a_later_frame_is_the_one_that_tiled_shows_then(imported, tmp_path):
    path = tiled_map(tmp_path, 8, 8)
    out = export(imported(path)[0], tmp_path / "out.tmx")
    first, source, ours = (rasterized(map_, advance=ms) for map_, ms in ((path, 0), (path, 60), (out, 60)))
    assert difference(first, source) > 0
    assert difference(source[:128, :128], ours[:128, :128]) == 0


@pytest.mark.parametrize("offset", [(3, 5), (16, 8)])
def test_a_moved_layer_goes_out_and_comes_back_with_its_cells_in_place(
    make_editor, imported, tmp_path, offset
):
    editor = make_editor(12, 12)
    do(editor, "paint", layer="walls", value=1, points=[[1, 1], [4, 2]])
    do(editor, "set_layer", layer="walls", offset=offset, tint="#00ffff")
    ours, out = (export(editor.world, tmp_path / name) for name in ("ours.png", "out.tmx"))
    assert difference(pixels(ours), drawn_by_tiled(out, pixels(ours))) == 0
    back, _ = imported(out)
    assert back.spec.layers == editor.world.spec.layers
    assert np.array_equal(cells(back, "walls"), cells(editor.world, "walls"))


def test_what_cannot_be_kept_is_said(imported, tmp_path):
    path = tiled_map(tmp_path, 8, 8)
    out = export(imported(path)[0], tmp_path / "out.tmx")
    out.write_text(out.read_text().replace('duration="40"', 'duration="45"'))
    assert "Changes to the exported animations and large tiles are not kept" in imported(out)[1]
    (tmp_path / "sky.png").unlink()
    Image.new("RGB", (8, 300)).save(tmp_path / "door.png")
    world, report = imported(path)
    assert "Image layer 'far/sky' was left out" in report and "too large to draw whole" in report
    assert [layer.name for layer in world.spec.layers] == ["blocks"]


def test_a_tileset_added_alone_keeps_its_animations(make_editor, tmp_path):
    tiled_map(tmp_path, 8, 8)
    text = """<tileset name="water" tilewidth="8" tileheight="8"><image source="small.png"/>
        <tile id="3"><animation><frame tileid="2" duration="0"/><frame tileid="3" duration="70"/>
        </animation></tile>
        </tileset>"""
    editor = make_editor()
    files = {"water.tsx": text.encode(), "small.png": (tmp_path / "small.png").read_bytes()}
    assert (
        do(editor, "add_tileset", files={n: base64.b64encode(d).decode() for n, d in files.items()})["notes"]
        == []
    )
    [tile] = editor.world.spec.sheets[-1].tiles
    assert (tile.index, [(frame.index, frame.ms) for frame in tile.frames]) == (3, [(2, 1), (3, 70)])
