"""Real maps and projects, made by other people in Tiled and LDtk."""

import csv
import json
import math
import os

import numpy as np
import pytest
from PIL import Image

from cenote.formats.images import image_beside
from cenote.formats.sources import Source
from cenote.formats.tiled.documents import load_map
from cenote.formats.tiled.layers import flatten
from tests.formats.export_scene import difference, export, picture, pixels, rasterized
from tests.formats.returning import differences, read_by_tiled
from tests.helpers import SAMPLES, cells, needs_samples

pytestmark = needs_samples

INDEX = SAMPLES / "INDEX.tsv"
ROWS = list(csv.DictReader(INDEX.read_text("utf-8").splitlines(), delimiter="\t")) if INDEX.exists() else []
ORTHOGONAL = [row["path"] for row in ROWS if row["orientation"] == "orthogonal"]
MAX_COMPARED_PIXELS = 2**30 if os.environ.get("CENOTE_LONG_TESTS") else 2**21
# Tiled 1.8 cannot draw tiles that are parts of one image, and reads no image's repeat from JSON.
UNLIKE = ("forest", "all_layer_types/map.json")
# Tiled 1.8 reads classes, lists and repeating images differently from XML and from JSON.
UNEVEN = ("tiled_class_property", "list_property", "tiled_repeat", "all_layer_types")


@pytest.mark.parametrize("name", [name for name in ORTHOGONAL if not name.endswith(".ldtk")])
def test_a_tiled_map_imports_and_looks_as_tiled_draws_it(imported, tmp_path, name):
    world, _ = imported(SAMPLES / name)
    if (
        not any(part in name for part in UNLIKE)
        and world.spec.bounds.size * world.spec.cell_size**2 <= MAX_COMPARED_PIXELS
    ):
        layers = [flat.layer for flat in flatten(load_map(Source.on_disk(SAMPLES / name)))]
        theirs = rasterized(
            SAMPLES / name, tmp_path, hide=[one.name for one in layers if one.type == "objectgroup"]
        )
        ours = pixels(export(world, tmp_path / "ours.png"))
        if theirs.shape != ours.shape:  # Tiled's picture grows to hold layers that are moved.
            left, top = (
                math.ceil(max(0, *(-getattr(one, f"offset{axis}") for one in layers))) for axis in "xy"
            )
            theirs = theirs[top:, left:][: ours.shape[0], : ours.shape[1]]
        blends = sum(layer.opacity < 1 or layer.tint != "#ffffff" for layer in world.spec.layers)
        assert difference(ours, theirs) <= 2 * blends


@pytest.mark.parametrize(
    "row", [r for r in ROWS if r["orientation"] != "orthogonal"], ids=lambda r: r["path"]
)
def test_other_orientations_are_refused_by_name(refusal, row):
    assert row["orientation"] in refusal(SAMPLES / row["path"])


def levels_of(path):
    project = json.loads(path.read_bytes())
    levels = [level for world in (project, *project.get("worlds", [])) for level in world["levels"]]
    files = (level.get("externalRelPath") for level in levels)
    return project, [
        json.loads((path.parent / f).read_bytes()) if f else level
        for f, level in zip(files, levels, strict=True)
    ]


@pytest.mark.parametrize("name", [name for name in ORTHOGONAL if name.endswith(".ldtk")])
def test_an_ldtk_project_keeps_its_first_int_grid_and_its_entities(imported, name):
    world, _ = imported(SAMPLES / name)
    project, levels = levels_of(SAMPLES / name)
    layers = [layer for level in levels for layer in level["layerInstances"]]
    solid = next(each["uid"] for each in project["defs"]["layers"] if each["type"] == "IntGrid")
    values = np.concatenate([layer["intGridCsv"] for layer in layers if layer["layerDefUid"] == solid])
    assert np.bincount(cells(world).ravel())[1:].tolist() == np.bincount(values)[1:].tolist()
    kinds = [entity["__identifier"] for layer in layers for entity in layer["entityInstances"]]
    assert sorted(entity.kind for entity in world.all_entities()) == sorted(
        kinds + ["level area"] * len(levels)
    )


@pytest.mark.parametrize(
    "name", [name for name in ORTHOGONAL if "AutoLayers" in name or "Entities.l" in name]
)
def test_ldtk_tiles_look_as_when_pasted_one_by_one(imported, name):
    world, _ = imported(SAMPLES / name)
    project, levels = levels_of(SAMPLES / name)
    ours = picture(world)
    left, top = (min(level[axis] for level in levels) for axis in ("worldX", "worldY"))
    for level in levels:
        theirs = Image.new("RGBA", (level["pxWid"], level["pxHei"]))
        for layer in level["layerInstances"][::-1]:
            if layer["autoLayerTiles"]:
                theirs.alpha_composite(pasted(layer, (SAMPLES / name).parent, theirs.size))
        x, y = level["worldX"] - left, level["worldY"] - top
        if project["worldLayout"] == "LinearHorizontal":
            x = sum(before["pxWid"] for before in levels[: levels.index(level)])
        assert difference(ours[y : y + theirs.height, x : x + theirs.width], np.asarray(theirs)) <= 2


def pasted(layer, folder, size):
    sheet, side, image = (
        pixels(folder / layer["__tilesetRelPath"]),
        layer["__gridSize"],
        Image.new("RGBA", size),
    )
    for tile in layer["autoLayerTiles"]:
        (x, y), (left, top) = tile["px"], tile["src"]
        art = sheet[top : top + side, left : left + side][
            :: -1 if tile["f"] & 2 else 1, :: -1 if tile["f"] & 1 else 1
        ]
        art = (art * [1, 1, 1, tile.get("a", 1)]).round().astype(np.uint8)
        image.alpha_composite(
            Image.fromarray(art), (x + layer["__pxTotalOffsetX"], y + layer["__pxTotalOffsetY"])
        )
    return Image.fromarray((np.asarray(image) * [1, 1, 1, layer["__opacity"]]).round().astype(np.uint8))


def test_an_indexed_aseprite_file_is_read_in_its_palette():
    project = Source.on_disk(SAMPLES / "ldtk/app/extraFiles/samples/Entities.ldtk")
    image = image_beside(project, "atlas/NuclearBlaze_by_deepnight.aseprite")
    assert image.shape == (544, 576, 4) and image[-1, -1, 3] == 0
    assert (image == (0xD6, 0x24, 0x11, 255)).all(axis=2).any()


@pytest.mark.parametrize("name", [name for name in ORTHOGONAL if name.endswith(".ldtk")])
def test_live_rules_draw_what_ldtk_drew(imported, tmp_path, name):
    """Run with -s for the figures. The baked import is LDtk's own tiles."""
    project, _ = levels_of(SAMPLES / name)
    ruled = [
        layer
        for layer in project["defs"]["layers"]
        if any(g["rules"] for g in layer.get("autoRuleGroups", []))
    ]
    if not ruled:
        pytest.skip("it has no rules")
    # Rules live only on the solid layer's grid, and this sample has two grids.
    solid = "IntGrid_with_rules" if "all_features" in name else None
    (baked, _), (live, report) = (
        imported(SAMPLES / name, solid=solid, live_rules=on) for on in (False, True)
    )
    assert sum(bool(layer.rules) for layer in live.spec.layers) == len(ruled), report
    ours, theirs = (pixels(export(world, tmp_path / "a.png")).astype(int) for world in (live, baked))
    alike = ((abs(ours - theirs).max(axis=2) <= 2) | (ours[..., 3] + theirs[..., 3] == 0)).mean()
    print(f"{name}: {alike:.2%} of pixels alike{', with noise' * ('noise' in report)}")
    assert alike >= (0.8 if "noise" in report else 0.999)


@pytest.mark.parametrize("name", [name for name in ORTHOGONAL if not name.endswith(".ldtk")])
def test_a_tiled_map_goes_back_as_it_came(imported, tmp_path, name):
    """Where it can be judged, in the other form, so that all of it is written anew."""
    world, _ = imported(source := SAMPLES / name)
    as_json = name.endswith(".tmx") != any(part in name for part in UNEVEN)
    out = export(world, tmp_path / ("back.tmj" if as_json else "back.tmx"), as_imported=True)
    assert not differences(read_by_tiled(source, tmp_path), read_by_tiled(out, tmp_path))
    if world.spec.bounds.size * world.spec.cell_size**2 <= MAX_COMPARED_PIXELS:
        assert difference(rasterized(source, tmp_path), rasterized(out)) == 0
