"""Seeded damage to every kind of file that is read: each gives a usable world or a plain refusal."""

import io
import json
import os
import random
import re
import tracemalloc
from contextlib import suppress

import numpy as np
import pytest

from cenote.errors import CenoteError
from cenote.formats.importing import import_world
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS, LIQUIDS
from cenote.world.world import World
from tests.formats.export_scene import export, picture, pixels, resaved
from tests.formats.maps import ENCODINGS, aseprite, chunked_layer, layer, ldtk_project, tmx, write, zipped
from tests.formats.test_import_tiled import CHEST, OBJECTS, many_tilesets

ROUNDS = 400 if os.environ.get("CENOTE_LONG_TESTS") else 15
MAX_BYTES = 400 * 2**20
NUMBERS = [
    0,
    1,
    -1,
    2,
    7,
    255,
    4096,
    32_768,
    65_536,
    2**31 - 1,
    2**31,
    -(2**31),
    2**32,
    2**63,
    10**30,
    0.5,
    1e308,
    1e-9,
]
VALUES = [*NUMBERS, None, True, "", " ", "nan", "-inf", "洞", "\0", "../x", "x" * 500, [], {}, [[]], [0] * 8]
WANG = """<tileset name="moss" tilewidth="8" tileheight="8" margin="2" spacing="3">
<transformations rotate="1"/>
<image source="../art/moss.png" trans="ff00ff"/><terraintypes><terrain name="a"/></terraintypes>
<tile id="1" terrain="0,,0,0" probability="2"><animation><frame tileid="2"/></animation></tile><wangsets>
<wangset type="edge"><wangcolor name="b"/><wangtile tileid="0" wangid="1,0,1,0,1,0,0,0"/></wangset>
</wangsets></tileset>"""


def tiled_map(folder, infinite=False):
    tilesets, gids = many_tilesets(folder)
    write(folder / "sets" / "moss.tsx", WANG)
    write(folder / "chest.tx", CHEST)
    chunks = {(-16, 0): np.resize(gids, (16, 16))}
    layers = [
        chunked_layer(each, chunks, each)
        if infinite
        else layer(each, [[1, 21, 47], [42, 0, 2**31 + 3]], each)
        for each in (ENCODINGS[1:4] if infinite else ENCODINGS)
    ]
    group = '<group name="g" opacity="0.5" offsetx="8">'
    return tmx(folder, group, *layers, "</group>", OBJECTS, tilesets=tilesets, infinite=int(infinite))


def ldtk(folder, image="rock.png"):
    project = ldtk_project(folder)
    write(folder / "art.ase", aseprite((32, 16), [(1, 0, 0, 0, pixels(folder / "rock.png"))]))
    project["defs"]["tilesets"][0]["relPath"] = image
    return write(folder / "game.ldtk", project)


def arrays(folder):
    file = io.BytesIO()
    np.savez(file, blocks=np.eye(3, dtype="u2"), liquids=np.ones((3, 3)))
    return write(folder / "cave.npz", file.getvalue())


def ours(name, **options):
    def make(folder):
        import_world(tiled_map(folder), folder / "ours.cenote")
        with World(folder / "ours.cenote") as world:
            world.write(LIQUIDS, world.spec.bounds, 2)
            return export(world, folder / name, **options)

    return make


# How to make each file to import, and the file to damage if that is another.
SEEDS = {
    "tmx": (lambda folder: tiled_map(folder), None),
    "infinite tmx": (lambda folder: tiled_map(folder, True), None),
    "tmj": (lambda folder: resaved(tiled_map(folder), "json", "--embed-tilesets"), None),
    "infinite tmj": (lambda folder: resaved(tiled_map(folder, True)), None),
    "tsx": (lambda folder: tiled_map(folder), "sets/moss.tsx"),
    "template": (lambda folder: tiled_map(folder), "chest.tx"),
    "image": (lambda folder: tiled_map(folder), "rock.png"),
    "ldtk": (lambda folder: ldtk(folder), None),
    "aseprite": (lambda folder: ldtk(folder, "art.ase"), "art.ase"),
    "csv": (lambda folder: write(folder / "a.csv", 'Title\n1,0,"3"\n,12,2.0\n'), None),
    "zip": (lambda folder: zipped(folder / "a.zip", {"a/b.csv": "1,2\n", "c.txt": ""}), None),
    "npz": (lambda folder: arrays(folder), None),
    "sketch": (ours("a.png", one_pixel=True), None),
    "our npz": (ours("a.npz"), None),
    "our json": (ours("a.json"), None),
    "our tmj": (ours("a.tmj", chunked=True, encoding="zlib"), None),
}


def with_bytes_changed(data, dice):
    at, length = dice.randrange(len(data)), dice.choice([1, 1, 2, 4, 40])
    middle = dice.choice(
        [b"", dice.randbytes(length), b"\xff" * length, bytes(length), data[at : at + length] * 2]
    )
    return data[:at] + middle + data[at + length :] * (dice.random() < 0.95)


def with_attribute_changed(data, dice):
    found = dice.choice(list(re.finditer(rb' \w+="([^"]*)"', data)))
    if dice.random() < 0.2:
        return data[: found.start()] + data[found.end() :]
    return data[: found.start(1)] + str(dice.choice(VALUES)).encode() + data[found.end(1) :]


def with_value_changed(data, dice):
    document = holder = json.loads(data)
    while True:
        key = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        branches = [
            k for k in (holder if isinstance(holder, dict) else []) if isinstance(holder[k], dict | list)
        ]
        key = dice.choice(branches) if branches and dice.random() < 0.6 else key
        if not (isinstance(holder[key], dict | list) and holder[key] and dice.random() < 0.92):
            break
        holder = holder[key]
    if dice.random() < 0.15:
        del holder[key]
    else:
        holder[key] = dice.choice(NUMBERS if type(holder[key]) in (int, float) else VALUES)
    return json.dumps(document).encode()


def damaged(data, dice):
    knowing = {b"<": with_attribute_changed, b"{": with_value_changed}.get(data[:1])
    return (knowing if knowing and dice.random() < 0.8 else with_bytes_changed)(data, dice)


def write_back(world, folder):
    """With an edit, so that all of the map is written anew."""
    world.write(BLOCKS, Rect(0, 0, 1, 1), np.zeros((1, 1), np.uint16))
    for name in ("back.tmx.zip", "back.tmj.zip"):
        with suppress(CenoteError):
            export(world, folder / name, as_imported=True)


@pytest.mark.parametrize("kind", SEEDS)
def test_a_damaged_file_gives_a_world_or_a_refusal(tmp_path, kind):
    make, other = SEEDS[kind]
    source, out = make(tmp_path), tmp_path / "out"
    victim = tmp_path / other if other else source
    sound, refused = victim.read_bytes(), 0
    out.mkdir()
    import_world(source, tmp_path / "sound.cenote")
    for seed in range(ROUNDS):
        write(victim, damaged(sound, random.Random(f"{kind} {seed}")))
        tracemalloc.start()
        try:
            import_world(source, out / "world.cenote")
        except CenoteError:
            refused += 1
            assert not list(out.iterdir()), seed
        else:
            with World(out / "world.cenote") as world:
                picture(world, Rect(0, 0, 4, 4).clip(world.spec.bounds))
                list(world.all_entities())
                if world.spec.imported:
                    write_back(world, out)
            for file in out.iterdir():
                file.unlink()
        finally:
            _, peak = tracemalloc.get_traced_memory()
            tracemalloc.stop()
        assert peak < MAX_BYTES, seed
    assert refused
