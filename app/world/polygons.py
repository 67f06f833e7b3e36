"""Outlines within one cell, whose top left corner is (0, 0) and bottom right (1, 1)."""

from collections.abc import Iterable, Iterator
from itertools import combinations, pairwise

Corner = tuple[float, float]
Polygon = tuple[Corner, ...]

SQUARE: Polygon = ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0))
_TINY = 1e-6


def edges(polygon: Polygon) -> Iterator[tuple[Corner, Corner]]:
    return pairwise((*polygon, *polygon[:1]))


def tidy(corners: Iterable[Corner]) -> Polygon:
    """The one way to write an outline: clockwise from its top left, with no corner that changes nothing."""
    kept = [(round(float(x), 6) + 0.0, round(float(y), 6) + 0.0) for x, y in corners]
    while flat := [place for place, bend in enumerate(_bends(kept)) if abs(bend) < _TINY]:
        del kept[flat[0]]
    if sum(_bend((0, 0), a, b) for a, b in edges(tuple(kept))) < 0:
        kept.reverse()
    first = min(range(len(kept)), key=lambda place: kept[place][::-1], default=0)
    return (*kept[first:], *kept[:first])


def crosses_itself(polygon: Polygon) -> bool:
    return any(
        _bend(a, b, c) * _bend(a, b, d) < 0 and _bend(c, d, a) * _bend(c, d, b) < 0
        for (a, b), (c, d) in combinations(edges(polygon), 2)
    )


def convex_pieces(polygon: Polygon) -> tuple[Polygon, ...]:
    """A tidy polygon as it is, if convex, and otherwise cut into upright strips."""
    if min(_bends(list(polygon))) > 0:
        return (polygon,)
    pieces = []
    for left, right in pairwise(sorted({x for x, _ in polygon})):
        across = [(a, b) for a, b in edges(polygon) if min(a[0], b[0]) <= left and max(a[0], b[0]) >= right]
        lines = sorted(((_height(*edge, left), _height(*edge, right)) for edge in across), key=sum)
        for top, bottom in zip(lines[::2], lines[1::2], strict=True):
            pieces.append(tidy([(left, top[0]), (right, top[1]), (right, bottom[1]), (left, bottom[0])]))
    return tuple(filter(None, pieces))


def extent(piece: Polygon, axis: int, low: float, high: float) -> tuple[float, float] | None:
    """From where to where along an axis (0 is x) a convex piece lies, between two lines along that axis."""
    other = 1 - axis
    found = [corner[axis] for corner in piece if low <= corner[other] <= high]
    for a, b in edges(piece):
        for line in (low, high):
            if (a[other] - line) * (b[other] - line) < 0:
                found.append(a[axis] + (b[axis] - a[axis]) * (line - a[other]) / (b[other] - a[other]))
    return (min(found), max(found)) if found else None


def _height(a: Corner, b: Corner, x: float) -> float:
    return a[1] + (b[1] - a[1]) * (x - a[0]) / (b[0] - a[0])


def _bend(a: Corner, b: Corner, c: Corner) -> float:
    """Positive if the way through the three turns clockwise on the screen."""
    return (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])


def _bends(corners: list[Corner]) -> list[float]:
    return [_bend(corners[at - 1], here, corners[(at + 1) % len(corners)]) for at, here in enumerate(corners)]
