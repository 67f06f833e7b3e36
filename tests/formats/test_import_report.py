"""An import chooses well, and says all that it left out."""

import json
import sqlite3
from contextlib import closing

import numpy as np
import pytest

from cenote.errors import CenoteError
from cenote.formats import unzipping
from cenote.formats.importing import pick
from cenote.formats.sources import sources_in
from cenote.world.blocks import FLIP_X, FLIP_Y
from cenote.world.world import World
from tests.formats.export_scene import export, picture, scene
from tests.formats.maps import TILESET, layer, ldtk_project, noise, tmx, write, zipped
from tests.helpers import cells
from tests.server import add_world

ROCK, NOTHING = [[0, 0, 0], [1, 2, 8]], [[0] * 3] * 2


def tileset(first_gid, image):
    return TILESET.replace('"1"', f'"{first_gid}"').replace("rock.png", image)


def uploaded(*paths):
    return pick(sources_in({path.name: path for path in paths}), None)


def test_an_empty_layer_is_not_solid_by_its_name(imported, tmp_path):
    world, report = imported(tmx(tmp_path, layer("Ground", NOTHING), layer("Rock", ROCK)))
    assert cells(world).tolist() == ROCK and "is 'Rock'" in report and "left out" not in report


def test_an_int_grid_named_for_collisions_wins_over_the_first(imported, tmp_path):
    project = ldtk_project(tmp_path)
    project["defs"]["layers"][2]["identifier"] = "Collisions"
    assert "is 'Collisions'" in imported(write(tmp_path / "game.ldtk", project))[1]


def test_a_missing_tileset_that_nothing_uses_is_only_noted(imported, tmp_path):
    unused = '<tileset firstgid="9" source="gone.tsx"/>'
    world, report = imported(tmx(tmp_path, layer("Rock", ROCK), tilesets=TILESET + unused))
    assert cells(world).tolist() == ROCK and "'gone.tsx'" in report


def test_the_lost_tiles_of_a_shrunken_image_keep_their_ids(imported, tmp_path):
    source = tmx(tmp_path, layer("Rock", ROCK))
    noise(tmp_path / "rock.png", height=8)
    world, report = imported(source)
    assert cells(world).tolist() == ROCK and "4 lost tiles" in report
    assert picture(world)[8, 16].tolist() == [255, 0, 0, 255]


def test_all_missing_files_are_named_at_once(refusal, tmp_path):
    tilesets = tileset(1, "a.png") + tileset(9, "b.png") + '<tileset firstgid="17" source="c.tsx"/>'
    chest = '<objectgroup><object template="d.tx"/></objectgroup>'
    said = refusal(tmx(tmp_path, layer("Rock", ROCK), chest, tilesets=tilesets))
    assert all(name in said for name in ("4 files", "a.png", "b.png", "c.tsx", "d.tx"))


def test_one_loose_image_does_not_stand_in_for_its_namesake(refusal, tmp_path):
    source = tmx(tmp_path, layer("Rock", ROCK), tilesets=tileset(1, "a/rock.png") + tileset(9, "b/rock.png"))
    assert "send the whole folder" in refusal(uploaded(source, tmp_path / "rock.png"))


@pytest.mark.parametrize(("name", "said"), [("rock.tsx", "is a tileset"), ("cave.tscn", "Godot scene")])
def test_an_image_that_belongs_to_another_file_is_no_sketch(tmp_path, name, said):
    noise(tmp_path / "rock.png")
    with pytest.raises(CenoteError, match=said):
        uploaded(write(tmp_path / name, TILESET), tmp_path / "rock.png")


def test_fields_that_nobody_thought_of_are_reported(imported, tmp_path):
    _, report = imported(tmx(tmp_path, layer("Rock", ROCK, attributes='wind="3"'), "<weather/>"))
    assert "'wind'" in report and "<weather>" in report
    project = ldtk_project(tmp_path) | {"gravity": 9, "unset": None}
    project["defs"]["tilesets"][0]["tags"] = ["cave"]
    project["levels"][0]["layerInstances"][3]["visible"] = False
    _, report = imported(write(tmp_path / "game.ldtk", project))
    assert all(part in report for part in ("'gravity'", "'tags'", "hidden in some levels"))
    assert "unset" not in report and "jsonVersion" not in report


def test_the_other_files_of_our_csv_zip_are_reported(imported, make_world, tmp_path):
    _, report = imported(export(scene(make_world), tmp_path / "cave.zip", "csv"))
    assert all(f"cave.{part}.csv" in report for part in ("walls", "liquids", "entities"))


def test_a_damaged_world_is_reported(imported, tmp_path):
    with World(path := add_world(tmp_path)) as world:
        world.write(1, world.spec.bounds, np.ones((200, 200), np.uint16))
        world.commit()
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE chunks SET data = x'0102' WHERE x = 1 AND y = 2")
        db.execute("UPDATE assets SET data = x'0102'")
    _, report = imported(path)
    assert "1 damaged chunk is lost: (1, 2)" in report and "damaged in the sheet" in report


def test_the_flips_in_tileds_csv_are_kept(imported, tmp_path):
    world, _ = imported(write(tmp_path / "a.csv", f"-1,-1,-1\n0,{1 - 2**31},{2 + 2**30}\n"))
    assert not cells(world)[0].any()
    plain, *flipped = (world.spec.block(block) for block in cells(world)[1].tolist())
    assert plain.id == 1
    for block, base, flip in zip(flipped, (2, 3), (FLIP_X, FLIP_Y), strict=True):
        assert (block.sprites[0].index, block.sprites[0].flip) == (
            world.spec.block(base).sprites[0].index,
            flip,
        )


def zip_with_unmarked_name(folder, name, encoding):
    """As Finder and Explorer write a name: its bytes, and no word on what they mean."""
    source = tmx(folder, layer("Rock", ROCK), tilesets=tileset(1, name))
    stand_in = "_" * len(name.encode(encoding))
    files = {"map.tmx": source.read_bytes(), stand_in: (folder / "rock.png").read_bytes()}
    path = zipped(folder / "map.zip", files)
    return write(path, path.read_bytes().replace(stand_in.encode(), name.encode(encoding)))


@pytest.mark.parametrize(("name", "encoding"), [("пещера.png", "utf-8"), ("höhle.png", "cp850")])
def test_names_in_a_zip_that_does_not_mark_them(imported, tmp_path, name, encoding):
    assert cells(imported(zip_with_unmarked_name(tmp_path, name, encoding))[0]).tolist() == ROCK


def test_a_name_that_cannot_be_known_is_said_to_be_so(refusal, tmp_path):
    assert "name cannot be read" in refusal(zip_with_unmarked_name(tmp_path, "пещера.png", "cp866"))


def test_our_zip_of_a_uniform_world_is_no_bomb(imported, refusal, make_world, tmp_path, monkeypatch):
    monkeypatch.setattr(unzipping, "_BOMB_BYTES", 1000)
    ours = export(make_world(1000, 1000), tmp_path / "flat.zip", "csv")
    assert imported(ours)[0].spec.width == 1000
    assert "bomb" in refusal(zipped(tmp_path / "other.zip", {"a.json": json.dumps([0] * 10**6)}))
