"""A small world that has everything an export must carry, and ways to compare what other programs see."""

import io
import os
import subprocess

import numpy as np
from msgspec.structs import replace
from PIL import Image

from cenote.formats.exporting import export_world
from cenote.formats.writing import ExportOptions
from cenote.tiles.look import Look
from cenote.tiles.tileset import Tileset, add_tileset
from cenote.world.blocks import Block, Rule, Sprite
from cenote.world.entity import Entity
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS, LIQUIDS, WALLS, Layer
from tests.pictures import render

AWKWARD = "a \"b\" <c> & 'd' \\n %s ]\n[node] 洞窟 😀"
FRONT, NOTES = 3, 4
REGION = Rect(37, 21, 70, 60)
"""Out of step with the chunks on every side."""
ENTITIES = (
    Entity(1, "spawn", 10.5, 20.25, 1, 2, "start"),
    Entity(2, "crate", 64.0, 63.5, properties={"loot": 3, "mass": 1.5, "locked": True, "note": AWKWARD}),
    Entity(5, AWKWARD, 100.125, 70.1, 0, 0, AWKWARD, {AWKWARD: [1, {"deep": None}], "big": 2**40}),
    Entity(6, "creature", 140.5, 90.5, name="=1+1", vx=-2.5, vy=1 / 3, facing=-1),
    Entity(9, "crate", 66.0, 30.0, name="start", properties={"loot": "gold"}),
)


def scene(make_world):
    """150 x 100 cells, so the last chunks are partial. Chunk (2, 1) holds an entity and nothing else."""
    layers = (
        Layer(WALLS, "walls"),
        Layer(BLOCKS, "blocks"),
        Layer(FRONT, 'fore/ground <"前">', opacity=0.5),
        Layer(NOTES, "notes", visible=False, locked=True),
    )
    world, random = make_world(150, 100, layers=layers, seed=7), np.random.default_rng(1)
    turned, invisible = _add_own_art(world, random)
    world.set_spec(
        replace(world.spec, liquids=(replace(world.spec.liquids[0], name=AWKWARD), *world.spec.liquids[1:]))
    )
    contents = {
        WALLS: [0, world.spec.block("stone wall").id],
        BLOCKS: [0, 0, 0, 1, 1, 2, 3, world.spec.block("brick").id, turned, invisible],
        LIQUIDS: [0, 0, 1, 2, 6],
        FRONT: [0] * 8 + [turned],
        NOTES: [0] * 8 + [2],
    }
    for plane, ids in contents.items():
        cells = random.choice(ids, (34, 50)).repeat(3, 0).repeat(3, 1)[:100]
        cells[random.random(cells.shape) < 0.08] = 0
        cells[64:, 128:] = 0
        world.write(plane, world.spec.bounds, cells)
    world.add_entities(ENTITIES)
    world.step = 12
    world.commit()
    return world


def _add_own_art(world, random):
    """A block whose sprites are turned and mirrored, and one that is solid but has none."""
    sprites = random.integers(0, 256, (3, 8, 8, 4), np.uint8)
    sprites[..., 3] = np.where(sprites[..., 3] < 40, 0, 255)
    rules = (Rule("?.??#??#?", (Sprite(0, 0),), "rotate"),)
    blocks = (Block(1, AWKWARD, (Sprite(0, 1, 5), Sprite(0, 2, 1, 3.0)), rules), Block(2, "@barrier"))
    return add_tileset(world, Tileset("own", sprites, 2, blocks)).values()


def export(world, out, format=None, **options):
    export_world(world, out, format, ExportOptions(**options))
    return out


def picture(world, rect=None, planes=None):
    """As the editor's own renderer draws it."""
    return render(Look(world), rect or world.spec.bounds, planes)


def pixels(file):
    with Image.open(io.BytesIO(file) if isinstance(file, bytes) else file) as image:
        return np.asarray(image.convert("RGBA"))


def difference(one, other):
    """The largest in any channel, weighted by alpha: the colour of a clear pixel cannot be seen."""
    assert one.shape == other.shape
    worst = 0
    for top in range(0, len(one), 256):
        a, b = (np.asarray(Image.fromarray(p[top : top + 256]).convert("RGBa")) for p in (one, other))
        worst = max(worst, int(np.abs(a.astype(np.int16) - b).max()))
    return worst


def drawn(sheet, cells, size=8):
    """A layer's picture from (x, y, left, top): each cell, and where its tile starts on the sheet."""
    result = np.zeros((100 * size, 150 * size, 4), np.uint8)
    for x, y, left, top in cells:
        result[y * size : (y + 1) * size, x * size : (x + 1) * size] = sheet[
            top : top + size, left : left + size
        ]
    return result


def coverage(boxes, shape=(100, 150)):
    """How many of the boxes lie over each cell."""
    count = np.zeros(shape, int)
    for x, y, width, height in boxes:
        assert 0 <= x < x + width <= shape[1] and 0 <= y < y + height <= shape[0]
        count[y : y + height, x : x + width] += 1
    return count


def run(*command):
    """The output of another program, which needs no display."""
    env = os.environ | {"QT_QPA_PLATFORM": "offscreen", "LC_ALL": "C.UTF-8"}
    done = subprocess.run(
        list(map(str, command)), env=env, capture_output=True, encoding="utf-8", timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def rasterized(tiled_map, folder=None, hide=(), advance=0):
    out = (folder or tiled_map.parent) / "rasterized.png"
    hidden = (word for name in hide for word in ("--hide-layer", name))
    run(
        "tmxrasterizer", *hidden, *(["--advance-animations", str(advance)] if advance else []), tiled_map, out
    )
    return pixels(out)


def resaved(path, format="json", *options):
    """As the real Tiled writes it again."""
    out = path.with_name(f"resaved.{format}")
    run("tiled", *options, "--export-map", format, path, out)
    return out
