"""The PNG, JSON, CSV and npz exports, read with nothing of Cenote's."""

import csv
import json
import subprocess

import numpy as np
import pytest
from PIL import Image

from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS, LIQUIDS
from tests.formats.export_scene import (
    AWKWARD,
    ENTITIES,
    NOTES,
    REGION,
    coverage,
    difference,
    export,
    picture,
    pixels,
    scene,
)
from tests.helpers import cells, state


def test_a_picture_is_what_the_editor_draws(make_world, tmp_path):
    world, out = scene(make_world), tmp_path / "cave.png"
    whole = pixels(export(world, out))
    assert difference(whole, picture(world)) == 0 and not whole[-1, -1, 3]
    assert difference(pixels(export(world, out, region=REGION)), picture(world, REGION)) == 0
    chosen = pixels(export(world, out, layers=("notes", "liquids")))
    assert difference(chosen, picture(world, planes=[LIQUIDS, NOTES])) == 0


@pytest.mark.parametrize("scale", [0.25, 1.5, 3, 128])
def test_a_picture_is_enlarged_without_blur_and_shrunk_by_averaging(make_world, tmp_path, scale):
    world, rect = scene(make_world), Rect(60, 60, 2, 2) if scale > 3 else REGION
    full = Image.fromarray(picture(world, rect))
    size = (round(full.width * scale), round(full.height * scale))
    wanted = full.resize(size, Image.Resampling.BOX if scale < 1 else Image.Resampling.NEAREST)
    ours = pixels(export(world, tmp_path / "cave.png", region=rect, scale=scale))
    if scale == 1.5:  # Which of two equally near pixels is taken is a matter of taste.
        ours, wanted = ours[::3, ::3], np.asarray(wanted)[::3, ::3]
    assert difference(ours, np.asarray(wanted)) <= 2 * (scale < 1)


def test_a_json_diff_follows_the_size_of_the_edit(make_world, tmp_path):
    world = scene(make_world)
    before = export(world, tmp_path / "before.json")
    world.write(BLOCKS, Rect(70, 50, 2, 2), 4)
    command = ["git", "diff", "--no-index", before, export(world, tmp_path / "after.json")]
    assert 0 < len(subprocess.run(command, capture_output=True).stdout) < 3000


@pytest.mark.parametrize("row", [0, 1, 2], ids=["filled", "empty", "last"])
def test_git_merges_json_edits_in_neighbouring_chunks(make_world, tmp_path, row):
    def exported(name, *columns):
        world = make_world(192, 192)
        world.write(BLOCKS, Rect(0, 0, 192, 30), 1)
        for x in columns:
            world.write(BLOCKS, Rect(x, 64 * row + 62, 2, 2), 2)
        return export(world, tmp_path / f"{name}.json")

    files = [exported("ours", 126), exported("base"), exported("theirs", 128)]
    merged = subprocess.run(["git", "merge-file", "-p", *files], capture_output=True, check=True).stdout
    assert json.loads(merged) == json.loads(exported("both", 126, 128).read_bytes())


def test_json_holds_cells_tiles_colliders_and_entities(make_world, tmp_path):
    world = scene(make_world)
    document = json.loads(export(world, tmp_path / "cave.json", tiles=True).read_bytes())
    ids, tiles = np.zeros((2, 100, 150), int)
    for chunk in document["chunks"]:
        place = Rect(chunk["x"] * 64, chunk["y"] * 64, chunk["width"], chunk["height"]).within(
            world.spec.bounds
        )
        for whole, part in ((ids, "layers"), (tiles, "tiles")):
            whole[place].flat = chunk.get(part, {}).get("blocks", 0)
    assert (ids == cells(world)).all()
    assert (
        difference(from_sheet(tmp_path / document["sheet"]["image"], tiles), picture(world, planes=[BLOCKS]))
        == 0
    )
    assert (
        coverage(box for chunk in document["chunks"] for box in chunk.get("colliders", [])) == (ids != 0)
    ).all()
    names = {each["id"]: each["name"] for chunk in document["chunks"] for each in chunk.get("entities", [])}
    assert names == {entity.id: entity.name for entity in ENTITIES}


def from_sheet(path, tiles):
    sheet = pixels(path)
    sprites = sheet.reshape(len(sheet) // 8, 8, -1, 8, 4).swapaxes(1, 2).reshape(-1, 8, 8, 4)
    return np.hstack(np.hstack(np.concatenate([0 * sprites[:1], sprites])[tiles]))


def test_csv_has_a_grid_for_each_layer_and_tables_of_plain_text(make_world, tmp_path):
    world = scene(make_world)
    export(world, tmp_path / "cave.csv", tiles=True)

    def numbers(name):
        return np.loadtxt(tmp_path / name, int, delimiter=",", ndmin=2)

    def table(part):
        with (tmp_path / f"cave.{part}.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    files = (
        "cave.walls.csv",
        "cave.csv",
        "cave.fore_ground __前__.csv",
        "cave.notes.csv",
        "cave.liquids.csv",
    )
    for layer, name in zip(world.spec.planes, files, strict=True):
        assert (numbers(name) == cells(world, layer)).all()
    drawn = from_sheet(tmp_path / "cave.csv.tiles.png", numbers("cave.blocks.tiles.csv"))
    assert difference(drawn, picture(world, planes=[BLOCKS])) == 0
    assert [row["name"] for row in table("entities")] == ["start", "", AWKWARD, "'=1+1", "start"]
    assert [json.loads(row["properties"]) for row in table("entities")] == [e.properties for e in ENTITIES]
    assert (table("liquids.table")[0]["name"], table("blocks.table")[0]) == (
        AWKWARD,
        {"id": "1", "name": "stone"},
    )
    assert (coverage(map(int, row.values()) for row in table("colliders")) == (cells(world) != 0)).all()


def test_an_npz_holds_an_array_for_each_layer_and_nothing_else(make_world, tmp_path):
    world = scene(make_world)
    with np.load(export(world, tmp_path / "cave.npz")) as arrays:
        assert (arrays["blocks"].dtype, arrays["liquids"].dtype) == (np.uint16, np.uint8)
        for name, layer in zip(arrays, world.spec.planes, strict=True):
            assert np.array_equal(arrays[name], cells(world, layer))


@pytest.mark.parametrize("name", ["cave.json", "cave.npz", "cave.json.zip", "cave.tmx.zip"])
def test_an_export_imports_back_without_loss(make_world, imported, tmp_path, name):
    world = scene(make_world)
    back, report = imported(export(world, tmp_path / name))
    assert state(back) == state(world) and "left out" not in report
    assert (
        export(back, tmp_path / "again.json").read_bytes()
        == export(world, tmp_path / "first.json").read_bytes()
    )


@pytest.mark.parametrize("ending", ["json", "npz", "tmj", "csv.zip"])
def test_a_region_imports_as_a_world_of_its_own(make_world, imported, tmp_path, ending):
    world = scene(make_world)
    back, _ = imported(export(world, tmp_path / f"part.{ending}", region=REGION))
    assert np.array_equal(cells(back), world.read(BLOCKS, REGION))
    if ending != "csv.zip":
        assert np.array_equal(cells(back, "liquids"), world.read(LIQUIDS, REGION))
        assert {e.id: e.x for e in back.all_entities()} == {2: 27, 5: 63.125, 9: 29}


def test_json_that_another_program_has_reformatted_still_imports(make_world, imported, tmp_path):
    world = scene(make_world)
    path = export(world, tmp_path / "cave.json")
    path.write_text(
        json.dumps(json.loads(path.read_bytes(), parse_int=float), indent=1, sort_keys=True),
        "utf-8-sig",
        newline="\r\n",
    )
    assert state(imported(path)[0]) == state(world)
