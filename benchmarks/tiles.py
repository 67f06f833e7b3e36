"""How fast tiles are drawn, and that an edit's cost does not grow with the world."""

import io
import itertools
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from cenote.deflate import zlib
from cenote.edit.command import parse
from cenote.edit.editor import Editor
from cenote.generate import generate_world
from cenote.tiles import png
from cenote.tiles.builtin import with_builtin_tileset
from cenote.tiles.cache import TileCache
from cenote.tiles.look import Look
from cenote.tiles.picture import distinct, gather
from cenote.tiles.pyramid import SpriteTile
from cenote.tiles.repeats import deflate_cells
from cenote.tiles.restyle import replace_sheet
from cenote.tiles.sheets import scaled
from cenote.tiles.tileset import Tileset
from cenote.world.grid import CHUNK, Cells, Key, Rect, chunk_rect
from cenote.world.spec import BLOCKS, Spec
from cenote.world.world import World

from .harness import Figure, benchmark

UNDERGROUND = list(Rect(2, 5, 12, 8).positions())[::3]
PIECE_PIXELS = 512
EDITS = 300


@benchmark
def chunk_tile(folder: Path) -> Iterator[Figure]:
    """From cells to PNG, for chunks of the default world. The baseline is given its rules already matched."""
    with World(_caves(folder)) as world:
        cache = TileCache(world)
        sprites = [
            Image.fromarray(pixels) for pixels in cache.look.pixels(np.arange(len(cache.look.sprites)))
        ]
        ours, pasted = [], []
        for key in UNDERGROUND:
            numbers = cache.look.resolve(BLOCKS, chunk_rect(key)).tolist()
            ours.append(_ms(cache.tile, BLOCKS, 0, *key))
            pasted.append(_ms(_paste_per_cell, sprites, numbers))
            assert _pixels(cache.tile(BLOCKS, 0, *key)[0]) == _pixels(_paste_per_cell(sprites, numbers))
    gain = statistics.median(pasted) / statistics.median(ours)
    yield Figure("a chunk tile, 8 px cells", statistics.median(ours), "ms")
    yield Figure("the same by a paste per cell", statistics.median(pasted), "ms")
    yield Figure("a chunk tile against a paste per cell", gain, "times as fast", "at least 10", gain >= 10)


@benchmark
def plain_among_special(folder: Path) -> Iterator[Figure]:
    """A chunk of plain tiles, before and after its world gets an animated, oversized one elsewhere."""
    with World(_caves(folder)) as world:
        before = TileCache(world).look
        frames = [{"index": index, "ms": 100} for index in (1496, 1480)]
        tile = {"sheet": 1, "index": 1496, "frames": frames, "overhang": [2, 6, 2, 0]}
        Editor(world).execute(parse({"op": "set_tile", **tile}))
        looks = before, Look(world)
        times = [[_ms(_tile_png, look, key) for look in looks] for key in UNDERGROUND * 5]
    plain, special = np.median(times, axis=0).tolist()
    yield Figure("a plain chunk tile in a plain world", plain, "ms")
    yield Figure("the same in a world with an animated, oversized tile", special, "ms")


@benchmark
def known_repeats(folder: Path) -> Iterator[Figure]:
    """Why tiles/repeats.py writes DEFLATE itself: the fastest library, on the same full-colour tiles."""

    def by_library(sprites: Cells, places: Cells) -> bytes:
        return zlib.compress(png.scanlines(gather(sprites, places)), 1)

    with World(_caves(folder)) as world:
        _restyle_in_full_colour(world, 16)
        look = Look(world)
        chunks = (distinct(look.resolve(BLOCKS, chunk_rect(key))) for key in UNDERGROUND)
        tiles = [(look.pixels(used), places) for used, places in chunks]
    ours, library = (
        statistics.median(_ms(way, *tile) for tile in tiles) for way in (deflate_cells, by_library)
    )
    gain = library / ours
    yield Figure(
        "compressing a 16 px chunk tile, against ISA-L", gain, "times as fast", "over 1.1", gain > 1.1
    )


@benchmark
def full_colour(folder: Path) -> Iterator[Figure]:
    """The pictures that the page fetches, with art in which no two pixels need be alike."""
    with World(_caves(folder)) as world:
        for size in (16, 32):
            _restyle_in_full_colour(world, size)
            cache, span = TileCache(world), PIECE_PIXELS // size
            tiles = [_ms(cache.tile, BLOCKS, 0, *key) for key in UNDERGROUND]
            pieces = [_ms(cache.piece, BLOCKS, Rect(*chunk_rect(key)[:2], span, span)) for key in UNDERGROUND]
            yield Figure(f"a chunk tile, full-colour {size} px cells", statistics.median(tiles), "ms")
            again = [_after_a_dab(world, cache, key) for key in UNDERGROUND]
            yield Figure("the same tile after a dab", statistics.median(again), "ms")
            yield Figure(f"a {PIECE_PIXELS} px piece of it", statistics.median(pieces), "ms")


@benchmark
def edit_to_tile(folder: Path) -> Iterator[Figure]:
    """A dab, saved, and its new tile. Both worlds are the default one repeated, and take their turns."""
    with World(_caves(folder)) as source:
        paths = [_repeated(source, folder / f"{side}.cenote", side) for side in (1024, 16_384)]
    with World(paths[0]) as small, World(paths[1]) as large:
        edits = [_editing(small, (0, 0)), _editing(large, (128, 128))]
        times = [[_ms(edit, number, clock=time.perf_counter) for edit in edits] for number in range(EDITS)]
    in_small, in_large = np.median(times, axis=0).tolist()
    ratio = in_large / in_small
    yield Figure("edit to new tile, 1024 x 1024", in_small, "ms")
    yield Figure("edit to new tile, 16,384 x 16,384", in_large, "ms")
    yield Figure("the large world against the small", ratio, "times as long", "at most 1.2", ratio <= 1.2)


def _tile_png(look: Look, key: Key) -> bytes:
    return SpriteTile(look, BLOCKS, Rect(*key, 1, 1), look.cell_size).png()


def _caves(folder: Path) -> Path:
    generate_world(path := folder / "caves.cenote", size=(1024, 1024), seed=1)
    return path


def _paste_per_cell(sprites: list[Image.Image], numbers: list[list[int]]) -> bytes:
    size, out = sprites[0].width, io.BytesIO()
    tile = Image.new("RGBA", (CHUNK * size, CHUNK * size))
    for y, x in itertools.product(range(CHUNK), repeat=2):
        if numbers[y][x]:
            tile.paste(sprites[numbers[y][x]], (x * size, y * size))
    tile.save(out, "PNG")
    return out.getvalue()


def _pixels(png: bytes) -> bytes:
    return Image.open(io.BytesIO(png)).convert("RGBA").tobytes()


def _restyle_in_full_colour(world: World, size: int) -> None:
    sheet = world.spec.sheets[0]
    sprites = scaled(Look(world).sheet(sheet.id), size).copy()
    sprites[..., :3] ^= np.random.default_rng(size).integers(0, 16, sprites[..., :3].shape, np.uint8)
    replace_sheet(world, sheet, Tileset(sheet.name, sprites, sheet.columns, ()))
    Editor(world).execute(parse({"op": "set_world", "cell_size": size}))


def _after_a_dab(world: World, cache: TileCache, key: Key) -> float:
    world.write(BLOCKS, chunk_rect(key).grow(-31), 0)
    cache.tile(BLOCKS, 0, *key)
    world.write(BLOCKS, chunk_rect(key).grow(-30), 1)
    return _ms(cache.tile, BLOCKS, 0, *key)


def _repeated(source: World, path: Path, side: int) -> Path:
    chunks, period = dict(source.scan(BLOCKS)), source.spec.area.width
    with World.create(path, Spec(side, side)) as world:
        with_builtin_tileset(world)
        for x, y in world.spec.area.positions():
            world.replace(BLOCKS, (x, y), chunks.get((x % period, y % period)))
    return path


def _editing(world: World, origin: Key) -> Callable[[int], None]:
    editor, cache = Editor(world), TileCache(world)

    def edit(number: int) -> None:
        turn, place = divmod(number, len(UNDERGROUND))
        x, y = np.add(origin, UNDERGROUND[place]).tolist()
        points, renders = [[x * CHUNK + 8 + 4 * turn, y * CHUNK + 30]], cache.renders
        editor.execute(parse({"op": "paint", "layer": "blocks", "value": "log", "points": points, "size": 3}))
        cache.tile(BLOCKS, 0, x, y)
        assert cache.renders == renders + 1

    return edit


def _ms(
    work: Callable[..., object], *arguments: object, clock: Callable[[], float] = time.process_time
) -> float:
    started = clock()
    work(*arguments)
    return 1000 * (clock() - started)
