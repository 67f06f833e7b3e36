"""A map goes back to Tiled as it came, with the edits and nothing else. The real Tiled is the judge."""

import copy
import json
import shutil
import zipfile

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from cenote.edit.editor import Editor
from cenote.errors import CenoteError
from cenote.formats.tiled.as_imported.baseline import Since, store
from tests.formats.export_scene import difference, export, picture, rasterized, resaved
from tests.formats.maps import ENCODINGS, FLIP_X, FLIP_Y, TILESET, chunked_layer, layer, noise, tmx, write
from tests.formats.returning import differences, layers_of, objects_of, properties_of, read_by_tiled
from tests.helpers import cenote, do, state

ROCK = [[0, 0, FLIP_X | 3], [1, 2, 8]]
MUSIC = '<properties><property name="music" type="file" value="cave.ogg"/></properties>'
RICH_TILESET = """<tileset firstgid="11" name="rock" tilewidth="8" tileheight="8" tilecount="8" columns="4">
<image source="rock.png" width="32" height="16"/>
<tile id="1" type="lava"><properties><property name="damage" type="int" value="3"/></properties>
<animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation></tile>
<tile id="3"><objectgroup><object id="1" x="0" y="4" width="8" height="4"/></objectgroup></tile></tileset>"""
THINGS = """<objectgroup id="5" name="Pickups" color="#ff0000" offsetx="2">
<object id="1" name="coin" gid="13" x="8" y="8" width="8" height="8"/>
<object id="2" name="lever" type="lever" x="12" y="4" width="4" height="2" rotation="90"><properties>
<property name="opens" type="object" value="7"/><property name="tint" type="color" value="#80336699"/>
<property name="speed" type="float" value="2"/><property name="sound" type="file" value="clank.ogg"/>
</properties></object>
<object id="3" name="bat" gid="2147483660" x="0" y="8" width="8" height="8"><properties>
<property name="layer" type="int" value="7"/><property name="flip" value="never"/></properties></object>
<object id="4" name="sign" x="0" y="0" width="20" height="9"><text color="#00ff00" bold="1">a &lt;b&gt;
c</text></object></objectgroup>
<objectgroup id="6" name="Routes"><object id="7" name="patrol" x="4" y="4">
<polyline points="0,0 10,0 10,6"/></object>
<object id="8" name="far" x="-90" y="4"><point/></object>
<object id="9" template="chest.tx" x="4" y="2"/></objectgroup>"""
CHEST = """<template><object name="chest" type="chest" width="4" height="4"><properties>
<property name="gold" type="int" value="1"/></properties><ellipse/></object></template>"""


def rich_map(folder):
    noise(folder / "sky.png", 24, 16)
    write(folder / "chest.tx", CHEST)
    gids = np.where(ROCK, np.add(ROCK, 10), 0)
    return tmx(
        folder,
        '<imagelayer id="1" name="Sky" parallaxx="0.5">',
        '<image source="sky.png" width="24" height="16"/></imagelayer>',
        '<!-- by hand --><group id="2" name="Cave" opacity="0.5">',
        layer("Moss", gids[::-1], "zlib", 'id="3" wind="4"'),
        layer("Ground", gids, attributes='id="4"'),
        "</group>",
        THINGS,
        tilesets=MUSIC + RICH_TILESET,
        nextlayerid=7,
        nextobjectid=20,
    )


class Trip:
    def __init__(self, source, world, ending="tmx"):
        self.source, self.world, self.editor = source, world, Editor(world)
        self.out = source.with_name(f"returned.{ending}")
        self.before = read_by_tiled(source, source.parent)

    def do(self, op, **fields):
        return do(self.editor, op, **fields)

    def after(self):
        return read_by_tiled(export(self.world, self.out, as_imported=True), self.out.parent)


@pytest.fixture
def trip(imported):
    return lambda source, *ending: Trip(source, imported(source)[0], *ending)


@pytest.fixture(params=["tmx to tmx", "tmx to tmj", "tmj to tmj", "tmj to tmx"])
def rich(request, trip, tmp_path):
    start, _, end = request.param.split()
    source = rich_map(tmp_path)
    return trip(source if start == "tmx" else resaved(source), end)


def test_an_unedited_map_comes_back_whole(rich):
    assert not differences(rich.after(), rich.before)
    assert difference(rasterized(rich.out), rasterized(rich.source)) == 0
    if (rich.out.suffix == ".tmx") == (rich.source.suffix == ".tmx"):
        assert rich.out.read_bytes() == rich.source.read_bytes()


def test_edits_of_cells_and_layers_change_nothing_else(rich):
    rich.do("paint", value="rock 4", points=[[0, 0]])
    rich.do("paint", value="rock 0", points=[[1, 0]], flip=2)
    rich.do("set_layer", layer="Moss", name="Fern", opacity=0.25, tint="#ff8000")
    rich.do("set_layer", layer="Sky", offset=[0, 3], parallax=[1, 0.5])
    rich.do("add_layer", name="unused")
    wanted = copy.deepcopy(rich.before)
    layers = layers_of(wanted)
    layers["Ground"]["data"][:2] = [5, 1 | FLIP_Y]  # Tiled renumbers gids from 1.
    layers["Moss"] |= {"name": "Fern", "opacity": 0.5, "tintcolor": "#ff8000"}
    layers["Sky"] |= {"offsetx": 0, "offsety": 3, "parallaxy": 0.5}
    del layers["Sky"]["parallaxx"]
    assert not differences(rich.after(), wanted)


def test_objects_come_in_with_their_layers_shapes_and_types(imported, tmp_path):
    world, _ = imported(rich_map(tmp_path))
    spec, found = world.spec, {entity.name: entity for entity in world.all_entities()}
    layers = {each.id: each.name for each in spec.entity_layers}
    types = {field.name: field.type for field in spec.all_kinds["lever"].fields}
    assert types == {"opens": "entity", "tint": "colour", "speed": "float", "sound": "file"}
    assert found["lever"].properties == {
        "layer": "Pickups",
        "rotation": 90,
        "opens": 7,
        "tint": "#33669980",
        "speed": 2,
        "sound": "clank.ogg",
    }
    bat, patrol = found["bat"], found["patrol"]
    assert (layers[bat.layer], bat.facing, bool(bat.sprite)) == ("Pickups", -1, True)
    assert (bat.properties["layer"], bat.properties["flip"]) == (7, "never")
    assert (layers[patrol.layer], patrol.shape) == ("Routes", "path")
    assert patrol.properties["points"] == [list(point) for point in patrol.points]
    assert [(8 * (patrol.x + x), 8 * (patrol.y + y)) for x, y in patrol.points] == [(4, 4), (14, 4), (14, 10)]


def test_edits_of_objects_change_nothing_else(rich):
    found = {entity.name: entity for entity in rich.world.all_entities()}
    lever = found["lever"]
    values = lever.properties | {"opens": 1, "tint": "#102030", "speed": 3, "heavy": True}
    rich.do("edit_entity", entity=2, at=[lever.x - 1, lever.y + 0.5], properties=values)
    rich.do("edit_entity", entity=1, size=[2, 1], flip_x=True)
    rich.do("edit_entity", entity=4, properties={"text": "shut"})
    rich.do("edit_entity", entity=7, at=[found["patrol"].x + 1, found["patrol"].y])
    rich.do("edit_entity", entity=8, name="farther")
    rich.do("edit_entity", entity=9, properties={"gold": 5})
    wanted = copy.deepcopy(rich.before)
    objects = objects_of(wanted)
    objects[1] |= {"x": 4, "width": 16, "gid": FLIP_X | 3}
    objects[2] |= {"x": 4, "y": 8}
    objects[2]["properties"].insert(0, {"name": "heavy", "type": "bool", "value": True})
    for each in objects[2]["properties"]:
        each["value"] = {"opens": 1, "tint": "#ff102030", "speed": 3}.get(each["name"], each["value"])
    objects[4]["text"]["text"] = "shut"
    objects[7]["x"] = 12
    objects[8]["name"] = "farther"
    objects[9]["properties"] = [{"name": "gold", "type": "int", "value": 5}]
    assert not differences(rich.after(), wanted)


def test_objects_are_added_moved_to_other_layers_and_deleted(rich):
    rich.do("delete_entity", entity=7)
    rich.do("edit_entity", entity=1, layer="Routes")
    crate = rich.do("place_entity", kind="crate", at=[1, 1])["entity"]
    rich.do("place_entity", kind="lever", at=[2, 1], layer="Routes", properties={"opens": crate})
    after = rich.after()
    ids = {each["name"]: [o["id"] for o in each["objects"]] for each in after["layers"] if "objects" in each}
    assert ids == {"Pickups": [2, 3, 4], "Routes": [8, 9, 21, 1], "entities": [20]}
    objects = objects_of(after)
    assert (after["nextobjectid"], objects[1]["x"], objects[1]["gid"]) == (22, 10, 3)
    assert [objects[20][key] for key in ("type", "x", "y", "width")] == ["crate", 0, 0, 16]
    assert [properties_of(objects[each])["opens"] for each in (2, 21)] == [("object", 0), ("object", 20)]


def test_edited_tiles_go_back_into_their_tileset(rich):
    rich.do("set_block", block="rock 0", shape="slope_bottom_right", properties={"grip": 0.5})
    rich.do("set_tile", sheet="rock", index=2, frames=[{"index": 2, "ms": 10}, {"index": 7, "ms": 20}])
    before, after = (
        {t["id"]: t for t in each["tilesets"][0]["tiles"]} for each in (rich.before, rich.after())
    )
    assert {key: after[key] for key in before} == before and properties_of(after[0])["grip"] == ("float", 0.5)
    [slope] = after[0]["objectgroup"]["objects"]
    assert {(slope["x"] + p["x"], slope["y"] + p["y"]) for p in slope["polygon"]} == {(0, 8), (8, 0), (8, 8)}
    assert after[2]["animation"] == [{"tileid": 2, "duration": 10}, {"tileid": 7, "duration": 20}]


def test_a_grown_map_takes_its_objects_and_images_along(trip, tmp_path):
    it = trip(write(path := rich_map(tmp_path), path.read_text("utf-8").replace(' parallaxx="0.5"', "")))
    it.do("resize", width=5, height=3, anchor="bottom_right")
    after = it.after()
    assert (after["width"], after["height"], objects_of(after)[8]["x"]) == (5, 3, -90 + 16)
    drawn, grown = (rasterized(path, hide=["Pickups", "Routes"]) for path in (it.source, it.out))
    assert difference(grown[8:24, 16:40], drawn[:16, :24]) == 0


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_an_infinite_map_keeps_its_origin_and_encoding(trip, tmp_path, encoding):
    start = '<objectgroup name="o"><object id="1" x="-100" y="-120"><point/></object></objectgroup>'
    it = trip(
        tmx(tmp_path, chunked_layer("a", {(-16, -16): np.eye(16, dtype=int)}, encoding), start, infinite=1)
    )
    it.do("resize", width=20, height=16, anchor="right")
    it.do("paint", value=2, points=[[0, 1]])
    after, was = it.after(), it.before["layers"][0]
    assert objects_of(after) == objects_of(it.before) and after["layers"][0].get("compression") == was.get(
        "compression"
    )
    assert [(c["x"], c["y"]) for c in after["layers"][0]["chunks"]] == [(-32, -16), (-16, -16)]
    assert difference(rasterized(it.out, hide=["o"])[:, 96:], picture(it.world)) == 0
    assert ("<tile gid" in it.out.read_text("utf-8")) == (encoding == "xml")


def test_what_the_map_has_no_tile_for_gets_a_tileset_and_a_layer(trip, tmp_path):
    it = trip(tmx(tmp_path, layer("Ground", ROCK)))
    it.do("paint", layer="liquids", value=1, points=[[0, 0]])
    after = it.after()
    assert [each["name"] for each in after["layers"]] == ["liquids", "Ground"]
    assert [(each["name"], each["firstgid"]) for each in after["tilesets"]] == [("rock", 1), ("cenote", 9)]
    assert after["layers"][1]["data"] == it.before["layers"][0]["data"]
    assert difference(rasterized(it.out), picture(it.world)) <= 2


def test_a_terrain_is_painted_in_the_maps_own_tiles(trip, tmp_path):
    tiles = '<wangtile tileid="0" wangid="1,0,1,0,1,0,1,0"/><wangtile tileid="1" wangid="0,0,1,0,1,0,1,0"/>'
    soil = '<wangcolor name="soil" color="#000"/>'
    wang = f'<wangsets><wangset name="set" type="edge">{soil}{tiles}</wangset></wangsets>'
    empty = layer("a", np.zeros((3, 3), int))
    it = trip(tmx(tmp_path, empty, tilesets=TILESET.replace("</tileset>", f"{wang}</tileset>"), height=3))
    it.do("rectangle", value="soil", box=[0, 1, 3, 2])
    after = it.after()
    assert (after["layers"][0]["data"], after["tilesets"]) == (
        [0, 0, 0, 2, 2, 2, 1, 1, 1],
        it.before["tilesets"],
    )


def test_layers_are_shown_moved_and_removed_whatever_their_groups(trip, tmp_path):
    a, b, c, d = (layer(name, np.roll(ROCK, shift)) for shift, name in enumerate(("a", "b", "solid", "d")))
    it = trip(tmx(tmp_path, '<group name="g" visible="0" opacity="0.5">', a, b, "</group>", c, d))
    it.do("set_layer", layer="b", visible=True, opacity=1)
    it.do("set_layer", layer="d", position=0)
    after = it.after()
    assert list(layers_of(after)) == ["d", "g", "a", "b", "solid"]
    assert [layers_of(after)["a"][key] for key in ("visible", "opacity")] == [False, 0.5]
    assert difference(rasterized(it.out), picture(it.world, planes=[5, 3, 1])) == 0
    it.do("remove_layer", layer="d")
    it.do("add_layer", name="d")
    assert list(layers_of(it.after())) == ["g", "a", "b", "solid"]


def test_what_cenote_has_never_heard_of_outlives_an_edit(trip, tmp_path):
    it = trip(source := rich_map(tmp_path))
    it.do("paint", value="rock 4", points=[[0, 0]])
    it.do("set_layer", layer="Moss", locked=True)
    it.after()
    assert all(
        part in it.out.read_text("utf-8") for part in ("<!-- by hand -->", 'wind="4" locked="1"', "\n15,0,")
    )
    tiled = json.loads(resaved(source).read_bytes())
    layers_of(tiled)["Ground"]["ours"] = objects_of(tiled)[2]["ours"] = {"deep": [1, None]}
    it = trip(write(tmp_path / "game.tmj", tiled), "tmj")
    it.do("paint", value=0, points=[[0, 1]])
    it.do("edit_entity", entity=2, name="handle")
    it.after()
    layers_of(tiled)["Ground"]["data"][3], objects_of(tiled)[2]["name"] = 0, "handle"
    assert json.loads(it.out.read_bytes()) == tiled


@pytest.fixture
def game(trip, tmp_path):
    """Its map and its tileset lie in folders side by side."""
    noise(tmp_path / "game/art/rock.png")
    write(tmp_path / "game/art/rock.tsx", TILESET.replace(' firstgid="1"', ""))
    external = '<tileset firstgid="1" source="../art/rock.tsx"/>'
    return trip(tmx(tmp_path / "game/levels", layer("Ground", ROCK), tilesets=external))


def test_in_the_games_folder_only_the_map_is_written(game, tmp_path):
    noise(tmp_path / "game/art/rock.png", holes=0.5)
    files = {path: path.read_bytes() for path in tmp_path.glob("game/**/*.*")}
    game.do("paint", value=1, points=[[0, 0]])
    export(game.world, game.source, as_imported=True)
    now = {path: path.read_bytes() for path in tmp_path.glob("game/**/*.*")}
    assert [path for path in now if now[path] != files.get(path)] == [game.source]
    assert b'source="../art/rock.tsx"' in now[game.source]


def test_elsewhere_the_map_brings_its_files(game, tmp_path):
    drawn, away = rasterized(game.source), tmp_path / "far/away"
    away.mkdir(parents=True)
    shutil.rmtree(tmp_path / "game")
    assert difference(rasterized(export(game.world, away / "a.tmx", as_imported=True)), drawn) == 0
    assert list(away.parent.iterdir()) == [away]
    with zipfile.ZipFile(export(game.world, away / "map.tmx.zip", as_imported=True)) as archive:
        assert archive.namelist() == ["art/rock.png", "art/rock.tsx", "levels/map.tmx"]


def test_an_edited_tileset_file_keeps_what_was_done_to_it_since(trip, tmp_path):
    file = write(tmp_path / "rock.tsx", TILESET.replace(' firstgid="1"', ""))
    it = trip(tmx(tmp_path, layer("Ground", ROCK), tilesets='<tileset firstgid="1" source="rock.tsx"/>'))
    write(file, file.read_text("utf-8").replace('"rock"', '"granite"'))
    it.do("set_block", block="rock 1", shape="ladder")
    [tileset] = it.after()["tilesets"]
    assert (tileset["name"], properties_of(tileset["tiles"][0])) == (
        "granite",
        {"shape": ("string", "ladder")},
    )


@pytest.mark.parametrize(
    "path", ["../../../a.png", "/a.png", "C:/a.png", "b/../../../a.png", "..\\a.png", "run.sh"]
)
def test_a_world_cannot_choose_where_files_are_written(game, tmp_path, path):
    baseline, world = Since(game.world).baseline, game.world
    forged = msgspec.structs.replace(baseline, files={path: b""}, needs={"../art/rock.tsx": [path]})
    world.set_spec(replace(world.spec, imported=replace(world.spec.imported, asset=store(world, forged))))
    with pytest.raises(CenoteError, match="damaged"):
        export(world, tmp_path / "a.tmx", as_imported=True)


def test_the_command_line_and_its_refusals(tmp_path):
    source, world, out = rich_map(tmp_path / "in"), tmp_path / "w.cenote", tmp_path / "out.tmx"
    assert "as imported" in cenote("import", source, world).stdout
    assert cenote("export", world, out, "--as-imported").returncode == 0
    assert out.read_bytes() == source.read_bytes() and (tmp_path / "chest.tx").exists()
    assert "give no region" in cenote("export", world, out, "--as-imported", "--region", "0,0,1,1").stderr
    assert "is for tmx, tmj" in cenote("export", world, tmp_path / "a.png", "--as-imported").stderr


def test_a_world_that_came_from_no_map_is_refused(make_world, tmp_path):
    with pytest.raises(CenoteError, match="not imported"):
        export(make_world(4, 4), tmp_path / "a.tmx", as_imported=True)


@pytest.mark.parametrize("ending", ["tmx", "tmj"])
def test_the_plain_export_has_shapes_and_types_too_and_imports_back(trip, imported, tmp_path, ending):
    it = trip(rich_map(tmp_path))
    fields = [{"name": "home", "type": "point"}, {"name": "load", "type": "list", "of": "int"}]
    it.do("set_enum", name="Metal", values=["iron"])
    it.do("set_kind", name="cart", fields=[*fields, {"name": "of", "type": "enum", "enum": "Metal"}])
    it.do("place_entity", kind="cart", at=[1, 1], properties={"home": [2, 1], "load": [4]})
    out = export(it.world, tmp_path / f"plain.{ending}")
    tiled = read_by_tiled(out, tmp_path)
    objects, before = objects_of(tiled), objects_of(it.before)
    assert properties_of(objects[2]).items() >= properties_of(before[2]).items()
    assert [objects[2][key] for key in ("x", "y", "rotation")] == [14, 4, 90]
    assert objects[7]["polyline"] == before[7]["polyline"] and objects[8]["point"] and objects[9]["ellipse"]
    assert properties_of(objects[10])["of"] == ("string", "iron") and b'"Metal"' in out.read_bytes()
    assert state(imported(out)[0])[3] == state(it.world)[3]

    tiled = json.loads(resaved(out).read_bytes())
    objects = objects_of(tiled)
    objects[7]["polyline"].pop()
    for each in (*objects[2]["properties"], *objects[10]["properties"]):
        each["value"] = {"tint": "#40010203", "home": "[0, 1]"}.get(each["name"], each["value"])
    back = {entity.id: entity for entity in imported(write(tmp_path / "edited.tmj", tiled))[0].all_entities()}
    assert (back[2].properties["tint"], back[10].properties) == (
        "#01020340",
        {"home": [0, 1], "load": [4], "of": "iron"},
    )
    assert len(back[7].points) == 2
