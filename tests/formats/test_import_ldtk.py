"""LDtk projects."""

import numpy as np
import pytest
from PIL import Image

from cenote.tiles.look import Look
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS
from tests.formats.export_scene import difference, picture, pixels
from tests.formats.maps import aseprite, ldtk_project, noise, write, zipped
from tests.helpers import cells, grid, state

GROUND = grid("....... 141.... ....141")


@pytest.fixture
def project(tmp_path):
    return ldtk_project(tmp_path)


@pytest.fixture
def load(imported, project, tmp_path):
    return lambda **options: imported(write(tmp_path / "game.ldtk", project), **options)


def test_levels_lie_as_they_did_and_the_first_int_grid_is_solid(load):
    world, _ = load()
    assert (cells(world) == GROUND).all()
    assert [world.spec.block(value).name for value in (1, 4)] == ["dirt", "Ground 4"]
    assert [layer.name for layer in world.spec.layers] == ["Decor", "Zones", "blocks"]


def test_another_int_grid_can_be_chosen(load):
    assert (cells(load(solid="zones")[0]) == grid("4...... ....4.. .......")).all()


@pytest.mark.parametrize(
    ("layout", "ground"), [("LinearHorizontal", "...... 141141"), ("LinearVertical", "... 141 ... 141")]
)
def test_the_levels_of_a_linear_world_follow_each_other(load, project, layout, ground):
    project["worldLayout"] = layout
    assert cells(load()[0]).tolist() == grid(ground).tolist()


def test_several_worlds_do_not_overlap(load, project):
    project["worlds"] = [{"worldLayout": "Free", "levels": [level]} for level in project.pop("levels")]
    world, report = load()
    assert np.count_nonzero(cells(world)) == 6 and "2 worlds" in report


def test_flipped_stacked_and_shifted_tiles_keep_their_look(load, tmp_path):
    world, _ = load()
    sheet, wanted = pixels(tmp_path / "rock.png"), Image.new("RGBA", (24, 16))
    faint = (sheet[8:, 24:][::-1, ::-1] * [1, 1, 1, 0.5]).round().astype(np.uint8)
    for art, at in (
        (sheet[:8, 8:16], (0, 0)),
        (sheet[:8, 8:16][:, ::-1], (8, 0)),
        (sheet[8:, :8][::-1], (16, 0)),
        (faint, (16, 0)),
        (sheet[:8, 16:24], (3, 8)),
    ):
        wanted.alpha_composite(Image.fromarray(art), at)
    assert difference(picture(world, planes=[world.spec.plane("Decor")])[8:, 32:], np.asarray(wanted)) == 0


def test_entities_stay_entities(load):
    entities = sorted(load()[0].all_entities(), key=lambda entity: entity.id)[:2]
    assert [(e.kind, e.name, e.x, e.y, e.width, e.height, e.properties["to"]) for e in entities] == [
        ("Hero", "Ada", 4.5, 2, 1, 2, [6, 1]),
        ("Hero", "Ada", 0.5, 1, 1, 2, [2, 0]),
    ]


def test_levels_may_be_separate_files_also_in_a_zip(load, project, imported, refusal, tmp_path):
    whole = state(load()[0])
    for level in project["levels"]:
        name = f"game/{level['identifier']}.ldtkl"
        write(tmp_path / name, level)
        level.update(layerInstances=None, externalRelPath=name)
    assert state(load()[0]) == whole
    names = ("game.ldtk", "rock.png", "game/East.ldtkl", "game/West.ldtkl")
    archive = zipped(
        tmp_path / "all.zip", {f"my game/{name}": (tmp_path / name).read_bytes() for name in names}
    )
    assert state(imported(archive)[0]) == whole
    (tmp_path / "game" / "West.ldtkl").unlink()
    assert "level file 'game/West.ldtkl'" in refusal(tmp_path / "game.ldtk")


def test_a_tileset_may_be_an_aseprite_file(load, project, tmp_path):
    wanted, sheet = picture(load()[0]), pixels(tmp_path / "rock.png")
    hidden = np.full_like(sheet, 255)
    layers = [
        (1, 0, 0, 0, sheet[:, :10]),
        (1, 0, 10, -2, np.vstack([hidden[:2], sheet])[:, 10:]),
        (0, 0, 0, 0, hidden),
    ]
    write(tmp_path / "art.aseprite", aseprite((32, 16), layers))
    project["defs"]["tilesets"][0]["relPath"] = "art.aseprite"
    assert difference(picture(load()[0]), wanted) == 0


def test_an_aseprite_file_with_a_blend_mode_needs_a_png_beside_it(load, project, refusal, tmp_path):
    wanted = picture(load()[0])
    write(tmp_path / "art.ase", aseprite((32, 16), [(1, 2, 0, 0, pixels(tmp_path / "rock.png"))]))
    project["defs"]["tilesets"][0]["relPath"] = "art.ase"
    assert "save a PNG beside it" in refusal(write(tmp_path / "game.ldtk", project))
    (tmp_path / "rock.png").rename(tmp_path / "art.png")
    assert difference(picture(load()[0]), wanted) == 0


def test_the_report_lists_what_a_world_cannot_hold(load, project):
    project["defs"]["layers"][3].update(parallaxFactorX=0.5, autoRuleGroups=[{}])
    project["levels"][0].update(bgRelPath="sky.png", fieldInstances=[{}])
    report = load()[1]
    for loss in ("parallax", "its rules are not", "sky.png"):
        assert loss in report


@pytest.mark.parametrize(
    ("place", "change", "cause"),
    [
        (1, {"intGridCsv": [0, 1]}, "truncated"),
        (1, {"intGridCsv": [0, 0, 0, 0, 0, 7]}, "the value 7 is out of range"),
        (3, {"gridTiles": [{"px": [0, 0], "src": [800, 0]}]}, "out of range"),
        (3, {"__tilesetDefUid": 77}, "tileset (uid 77) is missing"),
    ],
)
def test_a_broken_layer_is_refused_by_name(project, refusal, tmp_path, place, change, cause):
    project["levels"][1]["layerInstances"][place].update(change)
    message = refusal(write(tmp_path / "game.ldtk", project))
    assert cause in message and "level 'West'" in message


def test_levels_too_far_apart_and_a_missing_image_are_refused(project, refusal, tmp_path):
    (tmp_path / "rock.png").unlink()
    assert "image 'rock.png'" in refusal(write(tmp_path / "game.ldtk", project))
    project["levels"][1]["worldX"] = 8 * 40_000
    noise(tmp_path / "rock.png")
    assert "32,768 cells a side" in refusal(write(tmp_path / "game.ldtk", project))


@pytest.fixture
def ruled(project):
    """Ground gets a tile over a group of values and, on its value 4, an optional one and a biome's."""
    layer, (east, west) = project["defs"]["layers"][1], project["levels"]

    def group(uid, pattern, tile, **fields):
        rule = {"uid": uid, "size": int(len(pattern) ** 0.5), "pattern": pattern, "tileRectsIds": [[tile]]}
        return {"uid": uid + 1, "name": f"tile {tile}", "rules": [rule | {"breakOnMatch": True}], **fields}

    layer |= {
        "tilesetDefUid": 9,
        "biomeFieldUid": 50,
        "intGridValuesGroups": [{"uid": 1, "identifier": "soil"}],
    }
    layer["intGridValues"] = [layer["intGridValues"][0] | {"groupUid": 1}, layer["intGridValues"][1]]
    layer["autoRuleGroups"] = [
        group(10, [0, 0, 0, 0, -1000001, 0, 0, 2000, 0], 1),
        group(20, [4], 2, isOptional=True),
        group(30, [4], 3, requiredBiomeValues=["Snow"]),
    ]
    east["layerInstances"][1]["optionalRules"] = [21]
    west["fieldInstances"] = [{"__identifier": "biome", "__type": "String", "__value": "Snow", "defUid": 50}]
    return layer


def ruled_tiles(world):
    look = Look(world)
    (numbers,) = look.stack(world.spec.plane("Ground"), world.spec.bounds)
    return [[look.sprites[number].index for number in row] for row in numbers.tolist()]


def test_live_rules_follow_each_level_s_switches_and_later_edits(load, ruled):
    world, report = load(live_rules=True)
    assert "'Ground' draws itself from 'blocks', by 3 rules" in report
    assert ruled_tiles(world) == grid("1.1.... .3..1.1 .....2.").tolist()
    world.write(BLOCKS, Rect(4, 2, 2, 1), np.array([[0, 1]]))
    assert ruled_tiles(world) == grid("1.1.... .3...11 .......").tolist()


def test_rules_stay_baked_by_default_and_where_they_cannot_live(load, ruled, refusal, tmp_path):
    assert "its rules are not." in load()[1]
    ruled["autoRuleGroups"][0]["rules"][0]["size"] = 5
    world, report = load(live_rules=True)
    assert "since the pattern of rule 10 is not 5 x 5" in report
    assert not any(layer.rules for layer in world.spec.layers)
    assert "live rules are for LDtk" in refusal(tmp_path / "rock.png", live_rules=True)
