"""Tiled maps with every feature, compared with what the real Tiled draws."""

import base64
import json

import numpy as np
import pytest
from PIL import Image

from cenote.world.spec import BLOCKS
from tests.formats.export_scene import difference, export, picture, pixels, rasterized, resaved, scene
from tests.formats.maps import (
    ENCODINGS,
    FLIP_X,
    TILESET,
    chunked_layer,
    layer,
    noise,
    tmx,
    write,
)
from tests.helpers import cells, grid

GIDS = [[1, 0, 3], [8, 2, 0]]


def many_tilesets(folder):
    """Embedded, external with margin, spacing and a clear colour, and a collection; with their gids."""
    keyed = noise(folder / "art" / "moss.png", 2 + 3 * 11, 2 + 2 * 11, holes=0)
    keyed[::3, ::2, :3] = (255, 0, 255)
    Image.fromarray(keyed[..., :3]).save(folder / "art" / "moss.png")
    write(
        folder / "sets" / "moss.tsx",
        '<tileset name="moss" tilewidth="8" tileheight="8" margin="2" spacing="3">'
        '<image source="../art/moss.png" trans="ff00ff"/></tileset>',
    )
    noise(folder / "art" / "big 岩.png", 8, 8)
    noise(folder / "art" / "small.png", 4, 6)
    collection = """<tileset firstgid="40" name="things" tilewidth="8" tileheight="8">
        <tile id="2"><image source="art/big 岩.png"/></tile>
        <tile id="7"><image source="art/small.png"/></tile>
        </tileset>"""
    tilesets = f'{TILESET}<tileset firstgid="20" source="sets/moss.tsx"/>{collection}'
    return tilesets, [*range(1, 9), *range(20, 26), 42, 47]


def full_map(folder, encoding, infinite):
    tilesets, gids = many_tilesets(folder)
    random = np.random.default_rng(5)

    def scatter(shape):
        return (random.choice(gids, shape) | random.integers(0, 8, shape) << 29) * (
            random.random(shape) < 0.7
        )

    def tiles(name):
        if infinite:
            return chunked_layer(
                name, {at: scatter((16, 16)) for at in ((-32, -16), (-16, -16), (16, 0))}, encoding
            )
        return layer(name, scatter((67, 70)), encoding)

    groups = f"""<group name="near" opacity="0.8">
        <group name="mist" opacity="0.5">{tiles("fog")}</group></group>
        <group name="drafts" visible="0">{tiles("ground")}</group>"""
    size = {"width": 70, "height": 67, "infinite": int(infinite), "renderorder": "left-up"}
    return tmx(folder, tiles("sky"), tiles("ground"), groups, tilesets=tilesets, **size)


@pytest.mark.parametrize("infinite", [False, True])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_map_looks_as_tiled_draws_it_also_after_tiled_has_converted_it(
    imported, tmp_path, encoding, infinite
):
    path = full_map(tmp_path, encoding, infinite)
    theirs = rasterized(path)
    world, _ = imported(path)
    assert difference(pixels(export(world, tmp_path / "ours.png")), theirs) <= 2
    converted, _ = imported(resaved(path, "json", *["--embed-tilesets"] * infinite))
    assert difference(picture(converted), theirs) <= 2
    assert [(each.name, each.visible, each.opacity) for each in converted.spec.layers] == [
        ("sky", True, 1),
        ("blocks", True, 1),
        ("fog", True, 0.4),
        ("ground", False, 1),
    ]


def test_an_imported_map_can_go_back_to_tiled(imported, tmp_path):
    path = full_map(tmp_path, "zlib", infinite=True)
    again = export(imported(path)[0], tmp_path / "again.tmx")
    assert difference(rasterized(again), rasterized(path)) <= 1


def test_block_ids_are_gids_and_every_tile_can_be_painted(imported, tmp_path):
    world, report = imported(tmx(tmp_path, layer("Ground", GIDS)))
    assert cells(world).tolist() == GIDS
    assert [block.name for block in world.spec.blocks] == [f"rock {n}" for n in range(8)]
    assert "left out" not in report


def test_the_top_left_chunk_of_an_infinite_map_is_the_origin(imported, tmp_path):
    chunk = np.zeros((16, 16), int)
    chunk[15, 14] = 3
    objects = '<objectgroup><object id="1" x="-16" y="-136" width="8" height="8"/></objectgroup>'
    world, report = imported(tmx(tmp_path, chunked_layer("a", {(-16, -32): chunk}), objects, infinite=1))
    assert (cells(world) == chunk).all()
    assert [(entity.x, entity.y) for entity in world.all_entities()] == [(14.5, 15.5)]
    assert "cell (-16, -32) is the world's (0, 0)" in report


@pytest.mark.parametrize(
    ("names", "wanted", "solid"),
    [
        (["Background", "Tile Layer 2", "Tile Layer 3"], None, 2),
        (["Ground", "Collision", "Foreground"], None, 2),
        (["walls", "liquids", "blocks"], None, 3),
        (["a", "b", "c"], "C", 3),
        (["a", "A", "c"], "A (2)", 2),
        (["blocks", "b", "c"], "b", 2),
        (["a", "b", "c"], "none", 0),
    ],
)
def test_the_solid_layer_is_the_chosen_or_the_likeliest(imported, tmp_path, names, wanted, solid):
    layers = (layer(name, np.full((2, 3), gid)) for gid, name in enumerate(names, 1))
    world, _ = imported(tmx(tmp_path, *layers), solid=wanted)
    assert (cells(world) == solid).all()
    assert [cells(world, each.name)[0, 0] for each in world.spec.layers[:3]] == [1, 2, 3]


OBJECTS = """<objectgroup name="things" offsetx="8">
<object id="3" name="Ada" type="spawn" x="0" y="0" width="8" height="16"><properties>
  <property name="lives" type="int" value="3"/><property name="fast" type="bool" value="true"/>
  <property name="says">one
two</property></properties></object>
<object id="4" x="4" y="4"><point/></object>
<object id="5" gid="2" x="0" y="16" width="8" height="8"/>
<object id="6" x="8" y="0" width="16" height="8" rotation="90"/>
<object id="7" template="chest.tx" x="0" y="0">
  <properties><property name="gold" type="int" value="9"/></properties>
</object></objectgroup>"""
CHEST = """<template><object type="chest" width="4" height="4"><properties>
<property name="gold" type="int" value="1"/>
<property name="lid" value="shut"/></properties></object></template>"""


@pytest.mark.parametrize("as_json", [False, True])
def test_objects_become_entities(imported, tmp_path, as_json):
    write(tmp_path / "chest.tx", CHEST)
    path = tmx(tmp_path, OBJECTS)
    world, _ = imported(resaved(path) if as_json else path)
    assert [
        (e.id, e.kind, e.name, round(e.x, 6), e.y, e.width, e.height, e.properties)
        for e in world.all_entities()
    ] == [
        (3, "spawn", "Ada", 1.5, 1, 1, 2, {"lives": 3, "fast": True, "says": "one\ntwo"}),
        (4, "marker", "", 1.5, 0.5, 1, 1, {"shape": "point"}),
        (5, "marker", "", 1.5, 1.5, 1, 1, {"tile": "rock 1"}),
        (6, "marker", "", 1.5, 1, 2, 1, {"rotation": 90}),
        (7, "chest", "", 1.25, 0.25, 0.5, 0.5, {"gold": 9, "lid": "shut"}),
    ]


def test_a_property_has_the_type_that_it_declares_however_a_script_wrote_it(imported, tmp_path):
    given = [("int", 3.0), ("int", "4"), ("bool", "true"), ("string", "5"), ("int", "many")]
    properties = [{"name": str(value), "type": kind, "value": value} for kind, value in given]
    layers = [{"type": "objectgroup", "objects": [{"properties": properties}]}]
    tiled = {"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": layers}
    (entity,) = imported(write(tmp_path / "map.json", tiled))[0].all_entities()
    assert json.dumps(list(entity.properties.values())) == '[3, 4, true, "5", "many"]'


def test_the_report_lists_what_a_world_cannot_hold(imported, tmp_path):
    far = '<objectgroup name="far" parallaxx="0.5" tintcolor="#ff0000"/>'
    sky = '<imagelayer name="sky"><image source="gone.png"/></imagelayer>'
    _, report = imported(tmx(tmp_path, sky, far))
    for loss in ("Image layer 'sky'", "parallax", "tint"):
        assert loss in report.partition("Changed or left out:")[2]


def test_a_tile_may_be_part_of_an_image_or_lie_inside_the_map(imported, tmp_path):
    sheet, inside = noise(tmp_path / "all.png"), noise(tmp_path / "one.png", 8, 8)
    data = base64.b64encode((tmp_path / "one.png").read_bytes()).decode()
    tilesets = f"""<tileset firstgid="1" name="parts">
        <tile id="0" x="5" y="3" width="8" height="8"><image source="all.png"/></tile>
        <tile id="1"><image format="png"><data encoding="base64">{data}</data></image></tile></tileset>"""
    world, _ = imported(tmx(tmp_path, layer("a", [[1, 2]]), tilesets=tilesets, width=2, height=1))
    assert difference(picture(world), np.hstack([sheet[3:11, 5:13], inside])) == 0


def test_of_a_very_long_tileset_the_tiles_in_use_are_taken(imported, tmp_path):
    Image.new("RGB", (128, 16_800), "red").save(tmp_path / "long.png")
    tilesets = TILESET.replace("rock.png", "long.png")
    world, report = imported(tmx(tmp_path, layer("a", [[33_600, 1, 0]] * 2), tilesets=tilesets))
    assert len(world.spec.blocks) == 2 and "only its tiles in use" in report
    assert picture(world)[0, 0].tolist() == [255, 0, 0, 255]


def test_a_map_from_an_old_tiled_on_windows_imports(imported, tmp_path):
    noise(tmp_path / "Art" / "Rock.PNG")
    doctype = '<!DOCTYPE map SYSTEM "map.dtd">'
    path = tmx(
        tmp_path,
        layer("a", GIDS, "gzip"),
        tilesets=TILESET.replace("rock.png", "art\\rock.png"),
        prologue=doctype,
    )
    write(path, "\ufeff" + path.read_text("utf-8").replace("\n", "\r\n"))
    assert cells(imported(path.rename(tmp_path / "MAP.TMX"))[0]).tolist() == GIDS


def test_a_wang_set_becomes_a_rule_tile_block(imported, tmp_path):
    tiles = '<wangtile tileid="0" wangid="1,0,1,0,1,0,1,0"/><wangtile tileid="1" wangid="0,0,1,0,1,0,1,0"/>'
    wang = f'<wangsets><wangset name="set" type="edge"><wangcolor name="soil"/>{tiles}</wangset></wangsets>'
    world, _ = imported(tmx(tmp_path, tilesets=TILESET.replace("</tileset>", f"{wang}</tileset>"), height=3))
    world.write(BLOCKS, world.spec.bounds, grid("... 111 111") * world.spec.block("soil").id)
    sheet = pixels(tmp_path / "rock.png")
    assert difference(picture(world)[8:, 8:16], np.vstack([sheet[:8, 8:16], sheet[:8, :8]])) == 0


def test_what_was_done_to_our_export_in_tiled_comes_back(imported, make_world, tmp_path):
    world = scene(make_world)
    path = export(world, tmp_path / "cave.tmj")
    tiled = json.loads(path.read_bytes())
    layers = {each["name"]: each for each in tiled["layers"]}
    brick = next(tile["id"] + 1 for tile in tiled["tilesets"][0]["tiles"] if tile["type"] == "brick")
    noise(tmp_path / "rock.png")
    tiled["tilesets"].append(
        {"firstgid": 9000, "name": "rock", "image": "rock.png", "tilewidth": 8, "tileheight": 8}
    )
    layers["blocks"]["data"][:3] = [brick, 0, 9001 | FLIP_X]
    layers["walls"]["name"] = "far away"
    layers["entities"]["objects"][0]["x"] += 16
    del layers["entities"]["objects"][1]
    back, _ = imported(write(path, tiled))
    assert [back.spec.block(int(id)).name for id in cells(back)[0, :3] if id] == ["brick", "rock 1 flipped x"]
    assert (cells(back)[1:] == cells(world)[1:]).all() and (
        cells(back, "far away") == cells(world, "walls")
    ).all()
    assert {e.id: e.x for e in back.all_entities()} == {1: 12.5, 5: 100.125, 6: 140.5, 9: 66}


@pytest.mark.parametrize("ending", ["tmx", "tmj"])
def test_our_export_with_its_sheet_recut_comes_back_as_plain_tiles(imported, make_world, tmp_path, ending):
    path = export(scene(make_world), tmp_path / f"cave.{ending}", region=(0, 0, 30, 30))
    sheet = tmp_path / f"cave.{ending}.tiles.png"
    Image.fromarray(np.hstack([pixels(sheet)] * 2)).save(sheet)
    back, report = imported(path)
    assert "plain ones" in report and difference(picture(back), rasterized(path)) <= 2
    assert [entity.kind for entity in back.all_entities()] == ["spawn"]


def test_a_repainted_sheet_restyles_the_blocks(imported, make_world, tmp_path):
    world = make_world(6, 6)
    world.write(BLOCKS, world.spec.bounds, grid("...... .1111. .1111. .1111. ...... ......"))
    path = export(world, tmp_path / "cave.tmx")
    Image.fromarray(pixels(tmp_path / "cave.tmx.tiles.png")[..., [2, 0, 1, 3]]).save(
        tmp_path / "cave.tmx.tiles.png"
    )
    back, _ = imported(path)
    assert (cells(back) == cells(world)).all() and back.spec.blocks == world.spec.blocks
    assert difference(picture(back), rasterized(path)) == 0 < difference(picture(back), picture(world))
