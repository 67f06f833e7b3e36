"""Placing structures where they fit."""

import numpy as np

from ..entities.placement import Placement
from ..entities.shipping import unpack
from ..errors import CenoteError
from ..progress import Progress
from ..world.grid import Cells, Key, Rect
from ..world.noise import hash_at
from ..world.spec import BLOCKS, LIQUIDS
from .drawings import Shape, drawn_shape
from .hollows import Hollows
from .noise import chance_at, salt_of
from .recipe import MAX_SHAPE_SIDE, Structure
from .sinkholes import Chamber, chambers_of
from .sites import Plot, Point
from .stamps import stamp_shape

_TRIES = 16
_POND = 200
"""Cells. Dips in the surface that hold up to this many are left clear for the pools to come."""
_FIRM = 0.9
"""The share of a structure's foot that must rest on rock."""


class Builder:
    """Made before the terrain, so that a missing stamp is reported at once."""

    def __init__(self, plot: Plot) -> None:
        world, recipe, _ = plot
        self._plot, self._world, self._bounds = plot, world, world.spec.bounds
        kinds = [(rule, self._shapes(rule, number)) for number, rule in enumerate(recipe.structures)]
        self._kinds = [kind for kind in kinds if kind[0].place != "sinkhole"]
        self._sunken = [kind for kind in kinds if kind[0].place == "sinkhole"]
        self._reach = 1 + max((max(shape.mask.shape) for _, shapes in kinds for shape in shapes), default=0)
        self._border = world.spec.value(BLOCKS, recipe.border.block) if recipe.border else 0
        self._salt = salt_of(world.spec.seed, "shapes")
        self._has_ponds = any(pool.place == "surface" for pool in recipe.pools)
        self._chambers = chambers_of(recipe, world.spec)
        self._built: dict[Key, list[Rect]] = {}
        """The structures that touch each chunk."""
        self._hollows = Hollows(world)
        self._near, self._near_blocks = Rect(0, 0, 0, 0), np.zeros((0, 0), np.uint16)
        """A copy of the blocks in which places are being tried, since most tries only look."""

    def build(self, progress: Progress) -> None:
        for chamber in self._chambers:
            any(self._sink(rule, shapes, chamber) for rule, shapes in self._sunken)
        for sites in self._plot.sites("Building structures", progress) if self._kinds else ():
            if sites.rect.x == self._plot.rect.x:
                in_reach = sites.rect.grow(MAX_SHAPE_SIDE).chunks().y
                self._built = {key: rects for key, rects in self._built.items() if key[1] >= in_reach}
            self._hollows, self._near = Hollows(self._world), sites.rect.grow(self._reach)
            self._near_blocks = self._world.read(BLOCKS, self._near)
            for number, (rule, shapes) in enumerate(self._kinds):
                for places in sites.scatter(rule, f"structure {number}", _TRIES):
                    shape = self._pick(shapes, places[0])
                    any(self._place(rule, shape, place) for place in places)

    def _shapes(self, rule: Structure, number: int) -> list[Shape]:
        shapes = [drawn_shape(drawing, rule.legend, self._world.spec) for drawing in rule.drawings]
        try:
            shapes += [stamp_shape(rule.stamp, self._world)] if rule.stamp else []
        except CenoteError as error:
            raise CenoteError(f"structures[{number}].stamp: {error}") from error
        if any(rule.sink >= len(shape.mask) for shape in shapes):
            raise CenoteError(f"structures[{number}].sink: must be less than the structure's height")
        return shapes + [shape.mirrored() for shape in shapes if rule.mirror]

    def _place(self, rule: Structure, shape: Shape, place: Point) -> bool:
        rect = _rect_at(rule, shape, place)
        if rect.clip(self._bounds) != rect or not self._fits(rule, shape, rect):
            return False
        keys = list(rect.chunks().positions())
        if any(other.clip(rect).size for key in keys for other in self._built.get(key, ())):
            return False
        if rule.place != "surface" and any(chamber.rect.clip(rect).size for chamber in self._chambers):
            return False
        if self._has_ponds and rule.place == "surface" and self._is_dip(place):
            return False
        self._write(shape, rect)
        for key in keys:
            self._built.setdefault(key, []).append(rect)
        return True

    def _sink(self, rule: Structure, shapes: list[Shape], chamber: Chamber) -> bool:
        """Stand it across from the beach, with its last `sink` rows below the waterline."""
        place = (chamber.x - chamber.beach_side * chamber.radius // 3, chamber.waterline - 1)
        shape = self._pick(shapes, place)
        rect = _rect_at(rule, shape, place)
        lucky = chance_at(*place, salt_of(self._salt, rule.name))[0] < rule.chance
        if fits := lucky and rect.clip(chamber.rect) == rect and rect.width < chamber.radius:
            self._write(shape, rect)
        return bool(fits)

    def _pick(self, shapes: list[Shape], place: Point) -> Shape:
        return shapes[hash_at(*place, self._salt) % len(shapes)]

    def _write(self, shape: Shape, rect: Rect) -> None:
        for plane, (cells, mask) in sorted(shape.planes.items(), reverse=True):
            if np.count_nonzero(mask):
                self._world.write(plane, rect, cells, mask)
                self._note_change(plane, rect)
        if not shape.cargo.entities:
            return
        unpack(
            self._world, shape.cargo, Placement(rect._replace(x=0, y=0), (rect.x, rect.y), shape.is_mirrored)
        )

    def _note_change(self, plane: int, rect: Rect) -> None:
        if plane in (BLOCKS, LIQUIDS):
            self._hollows.forget(rect.chunks().positions())
        if plane == BLOCKS and (part := rect.clip(self._near)).size:
            self._near_blocks[part.within(self._near)] = self._world.read(BLOCKS, part)

    def _is_dip(self, place: Point) -> bool:
        return self._hollows.cavity((place[0], place[1] - 1), _POND) is not None

    def _fits(self, rule: Structure, shape: Shape, rect: Rect) -> bool:
        x, y, width, height = rect
        blocks, mask = self._near_blocks[Rect(x, y - 1, width, height + 2).within(self._near)], shape.mask
        if not _has_room(rule, blocks, mask):
            return False
        return not (self._border and np.count_nonzero(blocks[1:-1][mask] == self._border))


def _has_room(rule: Structure, blocks: Cells, mask: Cells) -> bool:
    """`blocks` has a row more than `mask` at each end."""
    if rule.place in ("buried", "air"):
        covered = blocks[1:-1][mask]
        solid = np.count_nonzero(covered)
        return bool((solid if rule.place == "buried" else covered.size - solid) / covered.size >= rule.room)
    if rule.place == "ceiling":
        blocks, mask = blocks[::-1], mask[::-1]
    foot = blocks[-1][mask[-1]]
    if np.count_nonzero(foot) < _FIRM * foot.size:
        return False
    clear = len(mask) - rule.sink
    body = blocks[1 : clear + 1][mask[:clear]]
    return bool(body.size - np.count_nonzero(body) >= rule.room * body.size)


def _rect_at(rule: Structure, shape: Shape, place: Point) -> Rect:
    """A standing or hanging structure has the middle of its foot on the place."""
    (x, y), (height, width) = place, shape.mask.shape
    if rule.place in ("buried", "air"):
        return Rect(x - width // 2, y - height // 2, width, height)
    foot = shape.mask[0 if rule.place == "ceiling" else -1].tobytes()
    left = x - ((foot.find(1) + foot.rfind(1)) // 2 if 1 in foot else width // 2)
    return Rect(left, y - rule.sink if rule.place == "ceiling" else y + 1 + rule.sink - height, width, height)
