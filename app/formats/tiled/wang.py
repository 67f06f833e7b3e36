"""Wang sets as rule tiles. Tiled colours the edges and corners of a tile; a rule looks at its neighbours."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ...errors import CenoteError
from ...tiles.rules import flipped
from ...world.blocks import FLIP_DIAGONAL, FLIP_X, FLIP_Y, Block, Rule, Sprite
from ...world.grid import Cells
from ..reading import Report
from . import model
from .art import TilesetArt

MAX_COLOURS = 1024
MAX_WANG_TILES = 65_536
_MAX_VARIANTS = 64

# Where each place of a wangid (top, top right, right, ...) lies in a 3 x 3 pattern, row by row.
_PLACES = [1, 2, 5, 8, 7, 6, 3, 0]
_EDGES = np.arange(8) % 2 == 0
_PLACES_USED = {"edge": _EDGES, "corner": ~_EDGES, "mixed": np.ones(8, bool)}


class _Set(NamedTuple):
    name: str
    colours: list[str]
    used: Cells
    """Which of the eight places its type colours."""
    wang_ids: Cells
    sprites: list[Sprite]


def wang_blocks(art: TilesetArt, sprites: Mapping[int, Sprite], report: Report) -> Iterator[Block]:
    """A block for each colour, with the id 0. `sprites` has the sprite of each tile."""
    wang_sets = [*map(_modern, art.tileset.wangsets), _from_terrains(art)]
    if sum(len(each.colors) for each in wang_sets) > MAX_COLOURS:
        raise CenoteError(f"tileset {art.name!r} has more than {MAX_COLOURS:,} Wang colours")
    if sum(len(each.wangtiles) for each in wang_sets) > MAX_WANG_TILES:
        raise CenoteError(f"tileset {art.name!r} has more than {MAX_WANG_TILES:,} Wang tiles")
    for wang_set in wang_sets:
        if wang_set.colors:
            yield from _blocks(_prepared(wang_set, art, sprites), art.name, report)


def _modern(wang_set: model.WangSet) -> model.WangSet:
    """Before Tiled 1.5, edges and corners each had their own list of colours."""
    if wang_set.colors:
        return wang_set
    shift = len(wang_set.edgecolors)
    tiles = [
        replace(tile, wangid=[c + shift if c and place % 2 else c for place, c in enumerate(tile.wangid)])
        for tile in wang_set.wangtiles
    ]
    return replace(wang_set, colors=wang_set.edgecolors + wang_set.cornercolors, wangtiles=tiles)


def _from_terrains(art: TilesetArt) -> model.WangSet:
    """Terrains were the corner sets of Tiled 1.4 and earlier."""
    tiles = []
    for tile in art.tiles.values():
        if len(tile.terrain) == 4:
            top_left, top_right, low_left, low_right = (min(max(c + 1, 0), 2**16) for c in tile.terrain)
            tiles.append(model.WangTile(tile.id, [0, top_right, 0, low_right, 0, low_left, 0, top_left]))
    return model.WangSet("terrain", "corner", art.tileset.terrains, wangtiles=tiles)


def _prepared(wang_set: model.WangSet, art: TilesetArt, sprites: Mapping[int, Sprite]) -> _Set:
    wang_ids, choices = [], []
    for tile in wang_set.wangtiles:
        if tile.tileid in sprites and not (tile.hflip or tile.vflip or tile.dflip):
            weight = art.tiles[tile.tileid].probability if tile.tileid in art.tiles else 1.0
            for flip in _flips_allowed(art.tileset.transformations):
                wang_ids.append([tile.wangid[place] for place in _places_under(flip)])
                choices.append(replace(sprites[tile.tileid], flip=flip, weight=min(max(weight, 0.0), 1e6)))
    table = np.array(wang_ids, np.int64).reshape(-1, 8)
    kind = "corner" if not table[:, _EDGES].any() else "mixed" if table[:, ~_EDGES].any() else "edge"
    used = _PLACES_USED.get(wang_set.type, _PLACES_USED[kind])
    return _Set(wang_set.name, [colour.name for colour in wang_set.colors], used, table * used, choices)


def _flips_allowed(allowed: model.Transformations) -> list[int]:
    mirrors = {
        0,
        FLIP_X * allowed.hflip,
        FLIP_Y * allowed.vflip,
        FLIP_X * allowed.hflip | FLIP_Y * allowed.vflip,
    }
    if not allowed.rotate:
        return sorted(mirrors)
    turns = [0, FLIP_DIAGONAL | FLIP_X, FLIP_X | FLIP_Y, FLIP_DIAGONAL | FLIP_Y]
    return list(range(8)) if len(mirrors) > 1 else turns


@cache
def _places_under(flip: int) -> list[int]:
    """For each place of a flipped tile, the place that it had before."""
    square = np.zeros(9, int)
    square[_PLACES] = range(8)
    return [int(place) for place in flipped(square.reshape(3, 3), flip).ravel()[_PLACES]]


def _blocks(wang_set: _Set, tileset_name: str, report: Report) -> Iterator[Block]:
    colours = range(1, len(wang_set.colours) + 1)
    backdrops = {colour: _backdrop(wang_set, colour) for colour in colours}
    borders_drawn_by_others = Counter(backdrops.values())
    for colour, name in zip(colours, wang_set.colours, strict=True):
        name = name or f"{wang_set.name or tileset_name} {colour}"
        if not (wang_set.wang_ids == colour).any():
            report.note(
                f"Tileset {tileset_name!r}: the Wang colour {name!r} is on no tile, so it gives no block."
            )
            continue
        full = _best(wang_set, np.ones(8, bool), colour, backdrops[colour])
        # The ground that several colours fade into, such as a desert's sand, has no border of its own.
        is_ground = borders_drawn_by_others[colour] > 1 and not wang_set.used[0]
        rules = () if is_ground else tuple(_rules(wang_set, colour, backdrops[colour]))
        yield Block(0, name, full, rules, group=tileset_name)


def _backdrop(wang_set: _Set, colour: int) -> int:
    """The colour, or 0 for none, that this one most often meets."""
    shared = wang_set.wang_ids[(wang_set.wang_ids == colour).any(axis=1)][:, wang_set.used]
    others, counts = np.unique(shared[shared != colour], return_counts=True)
    return int(others[counts.argmax()]) if len(others) else 0


def _rules(wang_set: _Set, colour: int, backdrop: int) -> Iterator[Rule]:
    has_edges, has_corners = wang_set.used[:2]
    for pattern, inside in _shapes(bool(has_corners)):
        # In a corner set, a cell with no filled corner would vanish. It gets the block's full tile instead.
        if has_edges or inside[~_EDGES].any():
            yield Rule(pattern, _best(wang_set, inside, colour, backdrop))


@cache
def _shapes(with_corners: bool) -> list[tuple[str, Cells]]:
    """The 47 blob shapes, or the 16 of edges alone: each as a pattern, and as the places that it fills."""
    shapes = {}
    for bits in range(256):
        near = np.array([bits >> place & 1 for place in range(8)], bool)
        # A corner counts only when both its edges do.
        matters = _EDGES | (np.roll(near, 1) & np.roll(near, -1) & with_corners)
        pattern = np.full(9, "#")
        pattern[_PLACES] = np.where(matters, np.where(near, "#", "."), "?")
        shapes["".join(pattern)] = near & matters
    return list(shapes.items())


def _best(wang_set: _Set, inside: Cells, colour: int, backdrop: int) -> tuple[Sprite, ...]:
    """The tiles nearest to a shape. A set need not be complete."""
    wrong = ((wang_set.wang_ids == colour) != inside) & wang_set.used
    foreign = (wang_set.wang_ids != backdrop) & ~inside & wang_set.used
    cost = wrong @ np.where(_EDGES, 48, 16) + foreign.sum(axis=1)
    nearest = [wang_set.sprites[row] for row in np.flatnonzero(cost == cost.min())]
    upright = [sprite for sprite in nearest if not sprite.flip] or nearest
    likely = [sprite for sprite in upright if sprite.weight] or [replace(upright[0], weight=1.0)]
    return tuple(likely[:_MAX_VARIANTS])
