"""LDtk's definitions, references and levels, there and back."""

import json

import jsonschema
import numpy as np
import pytest

from cenote.edit.editor import Editor
from cenote.entities.images import Pictures
from cenote.entities.problems import problems
from cenote.world.entity import Entity
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS
from tests.entities.scenes import VALUES, with_typed_entities
from tests.formats.export_scene import export, pixels
from tests.formats.maps import ldtk_project, noise, write
from tests.helpers import SAMPLES, cells, do, needs_samples

PROJECTS = ["Entities", "Test_file_for_API_showing_all_features", "SeparateLevelFiles"]


def field(name, kind, **more):
    return {"identifier": name, "__type": kind, **more}


def values(**given):
    return [{"__identifier": name, "__value": value} for name, value in given.items()]


def tile(x, y, w=8, h=8):
    return {"tilesetUid": 9, "x": x, "y": y, "w": w, "h": h}


@pytest.fixture
def project(tmp_path):
    """Each level has a Hero, and the western one follows the eastern."""
    project = ldtk_project(tmp_path)
    fields = [
        field("name", "String"),
        field("to", "Point"),
        field("hp", "Int", canBeNull=False, min=1, max=9, defaultOverride={"id": "V_Int", "params": [3]}),
        field("bag", "Array<LocalEnum.Item>"),
        field("follows", "EntityRef", allowedRefs="OnlySame"),
        field("badge", "Tile"),
    ]
    hero = {
        "width": 8,
        "height": 16,
        "pivotX": 0.5,
        "pivotY": 1,
        "tileRect": tile(8, 0, 8, 16),
        "fieldDefs": fields,
    }
    project["defs"] |= {
        "entities": [
            {"uid": 20, "identifier": "Hero", **hero},
            {
                "uid": 21,
                "identifier": "Crate",
                "maxCount": 2,
                "limitScope": "PerWorld",
                "renderMode": "Ellipse",
            },
        ],
        "enums": [
            {
                "identifier": "Item",
                "values": [{"id": "Key", "tileRect": tile(0, 8)}, {"id": "Gem", "color": 255}],
            }
        ],
        "levelFields": [field("music", "FilePath"), field("exit", "Point")],
    }
    east, west = project["levels"]
    west["layerInstances"][0]["entityInstances"][0]["fieldInstances"] = values(
        name="Bo", to=None, hp=7, bag=["Gem", "Key"], follows={"entityIid": "East"}, badge=tile(16, 0)
    )
    noise(tmp_path / "sky.png", 6, 6, holes=0)
    place = {"topLeftPx": [0, 0], "scale": [4, 4], "cropRect": [0, 1, 6, 4]}
    east |= {"bgColor": "#102030", "bgRelPath": "sky.png", "bgPos": "Cover", "__bgPos": place}
    east["fieldInstances"] = values(music="east.ogg", exit={"cx": 2, "cy": 1})
    return project


@pytest.fixture
def load(imported, project, tmp_path):
    return lambda: imported(write(tmp_path / "game.ldtk", project))


def exported(world, tmp_path, **options):
    (tmp_path / "out").mkdir(exist_ok=True)
    return json.loads(export(world, tmp_path / "out" / "back.ldtk", **options).read_bytes())


def instances(project):
    return [
        (level, layer, entity)
        for level in project["levels"]
        for layer in level["layerInstances"]
        for entity in layer["entityInstances"]
    ]


def meaning(project, folder, coarse=False):
    """What a game reads of a project, with whatever an id or a place on a sheet stands for in its stead.

    If `coarse`, points are on a grid of 16 px, whatever their layer's.
    """
    for level in project["levels"]:
        level |= (
            json.loads((folder / level["externalRelPath"]).read_bytes())
            if level.get("externalRelPath")
            else {}
        )
    sheets = {each["uid"]: each["relPath"] for each in project["defs"]["tilesets"]}
    where = {
        e["iid"]: (level["identifier"], layer["__identifier"], e["px"])
        for level, layer, e in instances(project)
    }
    homes = {e["iid"]: (level["iid"], layer["iid"]) for level, layer, e in instances(project)}

    grid = max(
        [1, *(layer["gridSize"] for layer in project["defs"]["layers"] if layer["type"] == "Entities")]
    )

    def plain(value):
        match value:
            case list():
                return list(map(plain, value))
            case {"entityIid": iid}:
                assert homes[iid] == (value["levelIid"], value["layerIid"])
                return where[iid]
            case {"cx": x, "cy": y}:
                return (x * grid // 16, y * grid // 16) if coarse else value
            case {"tilesetUid": uid, "x": x, "y": y, "w": w, "h": h}:
                return (sheets[uid] and pixels(folder / sheets[uid])[y : y + h, x : x + w].tobytes()) or None
        return value

    def filled(owner):
        return [
            (each["__identifier"], each["__type"], plain(each["__value"])) for each in owner["fieldInstances"]
        ]

    def defined(fields):
        kept = (
            "identifier",
            "__type",
            "min",
            "max",
            "regex",
            "arrayMaxLength",
            "allowedRefs",
            "allowedRefTags",
        )
        return [[each.get(key) for key in kept] for each in fields]

    defs, box = (
        project["defs"],
        ("width", "height", "pivotX", "pivotY", "color", "doc", "tags", "maxCount", "tileRenderMode"),
    )
    return {
        "kinds": {
            each["identifier"]: (
                [each[key] for key in box],
                plain(each["tileRect"]),
                defined(each["fieldDefs"]),
            )
            for each in defs["entities"]
        },
        "enums": {
            each["identifier"]: [(one["id"], one["color"], plain(one["tileRect"])) for one in each["values"]]
            for each in defs["enums"] + defs["externalEnums"]
        },
        "level fields": defined(defs["levelFields"]),
        "levels": {
            each["identifier"]: (each["pxWid"], each["pxHei"], each["__bgColor"].lower(), filled(each))
            for each in project["levels"]
        },
        "entities": sorted(
            (
                (where[e["iid"]], e["__identifier"], e["width"], e["height"], filled(e))
                for _, _, e in instances(project)
            ),
            key=lambda row: row[:2],
        ),
    }


def test_definitions_become_kinds_and_enums_and_values_are_typed(load, tmp_path):
    world, report = load()
    spec, sheet, pictures = world.spec, pixels(tmp_path / "rock.png"), Pictures(world)
    hero, crate, _ = spec.kinds
    assert [(each.name, each.type, each.of) for each in hero.fields[2:]] == [
        ("hp", "int", None),
        ("bag", "list", "enum"),
        ("follows", "entity", None),
        ("badge", "tile", None),
    ]
    hp = hero.fields[2]
    assert (hp.default, hp.min, hp.max, hp.required, hero.fields[4].kinds) == (3, 1, 9, True, (hero.id,))
    assert (hero.width, hero.height, hero.pivot) == (1, 2, (0.5, 1))
    assert (crate.name, crate.shape, crate.max_count) == ("Crate", "ellipse", 2)
    assert np.array_equal(pictures(hero.sprite), sheet[:, 8:16])
    key, gem = spec.enums[0].values
    assert np.array_equal(pictures(key.icon), sheet[8:, :8]) and gem.colour == "#0000ff"
    east, west = sorted(world.all_entities(), key=lambda entity: entity.id)[:2]
    assert (east.properties["hp"], west.properties["bag"], west.properties["follows"]) == (
        3,
        ["Gem", "Key"],
        east.id,
    )
    assert not list(problems(world)) and "left out" not in report
    do(Editor(world), "place_entity", kind="Crate", at=[1, 1])
    assert max(world.all_entities(), key=lambda entity: entity.id).kind == "Crate"


def test_levels_are_named_areas_with_their_fields_and_backgrounds(load, tmp_path):
    world, _ = load()
    (found,) = do(Editor(world), "find_entities", text="east", kind="level area")["entities"]
    (east,) = (entity for entity in world.all_entities() if entity.id == found["id"])
    assert (east.name, east.x, east.y, east.width, east.height) == ("East", 5.5, 2, 3, 2)
    assert east.properties == {"music": "east.ogg", "exit": [6, 2], "background colour": "#102030"}
    sky, back = pixels(tmp_path / "sky.png")[1:5].repeat(4, 0).repeat(4, 1), world.spec.layers[0]
    assert back.offset == (32, 8) and np.array_equal(pixels(world.asset(back.image.asset)), sky)

    levels = {level["identifier"]: level for level in exported(world, tmp_path)["levels"]}
    assert [(name, each["worldX"], each["worldY"], each["pxWid"]) for name, each in levels.items()] == [
        ("East", 32, 8, 24),
        ("West", 0, 0, 24),
    ]
    assert [each["__value"] for each in levels["East"]["fieldInstances"]] == ["east.ogg", {"cx": 2, "cy": 1}]
    assert (levels["East"]["bgColor"], levels["West"]["bgColor"], levels["West"]["bgRelPath"]) == (
        "#102030",
        None,
        None,
    )
    assert np.array_equal(pixels(tmp_path / "out" / levels["East"]["bgRelPath"]), sky)


def test_what_does_not_fit_is_named_and_the_project_still_imports(load, project, tmp_path):
    (tmp_path / "sky.png").unlink()
    project["defs"]["entities"][0]["fieldDefs"].append(field("aura", "Hologram"))
    project["levels"][0]["layerInstances"][0]["entityInstances"][0]["fieldInstances"] = values(
        hp=99, bag=[None, "Key"], follows={"entityIid": "nobody"}, aura="blue"
    )
    world, report = load()
    for words in (
        "'sky.png' was left out",
        "'Hologram'",
        "empty items of the list 'bag'",
        "not in the project",
    ):
        assert words in report
    assert [problem.text for problem in problems(world)] == ["hp: 99 is more than its greatest, 9"]
    project["defs"]["enums"][0]["values"][1]["id"] = "KEY"
    world, report = load()
    assert "its entities are untyped" in report and len(list(world.all_entities())) == 4


@needs_samples
@pytest.mark.parametrize("name", PROJECTS)
def test_a_real_project_comes_back_with_all_that_its_game_reads(imported, tmp_path, name):
    path = SAMPLES / "ldtk/app/extraFiles/samples" / f"{name}.ldtk"
    back = exported(imported(path)[0], tmp_path)
    ours, theirs = (
        meaning(back, tmp_path / "out", True),
        meaning(json.loads(path.read_bytes()), path.parent, True),
    )
    for part, wanted in theirs.items():
        assert ours[part] == wanted, part
    for level in back["levels"]:
        for layer in level["layerInstances"]:
            del layer["gridTiles"][1:], layer["intGridCsv"][1:]  # Checking them all takes long.
    jsonschema.Draft7Validator(json.loads((SAMPLES / "ldtk" / "JSON_SCHEMA.json").read_bytes())).validate(
        back
    )


def test_every_type_goes_out_as_ldtks_own_and_links_cross_levels(make_world, imported, tmp_path):
    world = with_typed_entities(make_world(100, 40, cell_size=64))
    project = exported(world, tmp_path)
    found = meaning(project, tmp_path / "out")["entities"]
    fields = {name: rest for name, *rest in found[0][4]}
    assert fields["guards"] == ["EntityRef", ("Level_1_0", "triggers", [1024, 1280])]
    assert fields["route"] == ["Array<Point>", [{"cx": 12, "cy": 8}, {"cx": 90, "cy": 30}]]
    assert [fields[name] for name in ("speed", "tint", "drops", "script", "turn", "name")] == [
        ["Float", 2],
        ["Color", "#FF8000"],
        ["LocalEnum.Item", "gem"],
        ["FilePath", "ai/bat.gd"],
        ["Float", 90],
        ["String", "Bruce"],
    ]
    assert [json.loads(text) for text in fields["orders"][1]] == VALUES["orders"]
    bat = instances(project)[0][2]
    own = {each["__identifier"]: each["realEditorValues"] for each in bat["fieldInstances"]}
    assert (own["tint"], own["nest"]) == (
        [{"id": "V_Int", "params": [0xFF8000]}],
        [{"id": "V_String", "params": ["70,9"]}],
    )
    back = {entity.id: entity for entity in imported(tmp_path / "out" / "back.ldtk")[0].all_entities()}
    assert len(back) == 3 and back[back[1].properties["guards"]].kind == "zone"
    assert back[1].properties["route"] == VALUES["route"]


def test_no_level_is_over_4096_pixels_and_nothing_beside_the_areas_is_lost(make_world, imported, tmp_path):
    world = make_world(300, 20, cell_size=32)
    world.write(BLOCKS, Rect(0, 0, 300, 1), 1)
    assert [level["pxWid"] for level in exported(world, tmp_path)["levels"]] == [4096, 4096, 1408]
    world.add_entities([Entity(0, "level area", 100, 5, 200, 10, "The hall"), Entity(0, "crate", 5, 15)])
    levels = exported(world, tmp_path)["levels"]
    assert [(level["identifier"], level["pxWid"], level["pxHei"]) for level in levels] == [
        ("The_hall", 4096, 320),
        ("The_hall_2", 2304, 320),
        ("Level_200_0", 3200, 640),
        ("Level_0_10", 4096, 320),
    ]
    assert [each["dir"] for each in levels[0]["__neighbours"]] == ["s", "e"]
    assert np.array_equal(cells(imported(tmp_path / "out" / "back.ldtk")[0]), cells(world))
