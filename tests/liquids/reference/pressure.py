"""Layers, Surfaces, and the section "Pressure under `level`"."""

from dataclasses import dataclass
from fractions import Fraction

from .chance import hash_of
from .scene import above, beneath, beside

PRECEDENCE = [("top", 0), *((kind, side) for side in (-1, 1) for kind in ("floor", "ledge", "jet"))]


@dataclass
class Pair:
    body: frozenset
    source: tuple
    opening: tuple
    feeder: tuple
    outlet: tuple
    is_natural: bool = False
    waits: bool = False


def layers(scene):
    ranks = sorted(rank for material, rank in scene.ranks.items() if scene.kinds[material] == "liquid")
    for rank in ranks:
        if rank > 1 and rank % 5 == scene.step % 5:
            _level_layer(scene, rank)


def _level_layer(scene, rank):
    liquid = scene.holding("liquid")
    room = {cell for cell in liquid if scene.rank(cell) < rank}
    mass = Mass(set(liquid) - room, room.__contains__, lambda cell: scene.is_free(cell) or cell in room)
    sources = {
        cell
        for cell in mass.resting
        if scene.rank(cell) == rank and room & {above(cell), beside(cell, -1), beside(cell, 1)}
    }
    scene.carry_out([(pair.source, pair.opening) for pair in find_pairs(scene, mass, sources, slowness=1)])


def surfaces(scene):
    mass = Mass(set(scene.holding("liquid")), scene.is_free, scene.is_free)
    sources = {cell for cell in mass.resting if above(cell) not in mass.resting}
    pairs = find_pairs(scene, mass, sources, slowness=3)
    for body in {pair.body for pair in pairs}:
        find_outlets(scene, body, [pair for pair in pairs if pair.body is body], sources)
    scene.carry_out(
        (pair.source, pair.opening)
        if pair.outlet == pair.source
        else (pair.source, pair.outlet, pair.opening)
        for pair in pairs
        if not pair.waits
    )


class Mass:
    def __init__(self, cells, is_room, loosens):
        self.is_room = is_room
        self.loose = set()
        for cell in sorted(cells, key=lambda cell: -cell[1]):
            if beneath(cell) in self.loose or loosens(beneath(cell)):
                self.loose.add(cell)
        self.resting = cells - self.loose

    def bodies(self):
        left = set(self.resting)
        while left:
            body = [left.pop()]
            for cell in body:
                for other in (above(cell), beneath(cell), beside(cell, -1), beside(cell, 1)):
                    if other in left:
                        left.remove(other)
                        body.append(other)
            yield frozenset(body)

    def openings(self, body):
        """For each cell that is an opening of the body, its kind and its feeder."""
        found = [(way, cell, feeder) for feeder in body for way, cell in self._fed_by(feeder)]
        assert len({(way, cell) for way, cell, _ in found}) == len(found), "two of one kind and side"
        openings = {}
        for (kind, _), cell, feeder in sorted(found, key=lambda each: PRECEDENCE.index(each[0])):
            openings.setdefault(cell, (kind, feeder))
        return openings

    def _fed_by(self, feeder):
        if self.is_room(above(feeder)):
            yield ("top", 0), above(feeder)
        for d in (-1, 1):
            for i in (1, 2, 3):
                cell = beside(feeder, i * d)
                if not self.is_room(cell) or self.is_room(beneath(cell)):
                    break
                yield ("floor", d), cell
            side = beside(feeder, d)
            is_unsupported = self.is_room(side) and self.is_room(beneath(side))
            if is_unsupported and beneath(feeder) not in self.resting:
                yield ("ledge", d), beneath(side)
            if feeder[1] % 2 == 1 and (is_unsupported or side in self.loose) and self._is_backed(feeder, d):
                end = _first_not_in(self.loose, feeder, d, 24)
                if end and self.is_room(end):
                    yield ("jet", d), end

    def _is_backed(self, feeder, d):
        back = _first_not_in(self.resting, feeder, -d, 12)
        return not (back and (self.is_room(back) or back in self.loose))


def _first_not_in(cells, start, d, most):
    along = (beside(start, i * d) for i in range(1, most + 1))
    return next((cell for cell in along if cell not in cells), None)


def find_pairs(scene, mass, sources, slowness):
    salt = scene.seed + scene.step
    pairs = [
        pair
        for body in mass.bodies()
        for pair in _pairs_of(body, body & sources, mass.openings(body), slowness, salt)
    ]
    by_opening = {}
    for pair in sorted(pairs, key=lambda pair: hash_of(*pair.source, salt)):
        by_opening.setdefault(pair.opening, pair)
    return list(by_opening.values())


def _pairs_of(body, sources, openings, slowness, salt):
    if not sources or not openings:
        return []
    lowest, highest = max(y for _, y in openings), min(y for _, y in sources)
    highs = [cell for cell in sources if cell[1] < lowest]
    lows = [cell for cell in openings if cell[1] > highest]
    if not highs:
        return []

    def ranked(cells, others):
        """By y falling, then distance rising, then side rising."""
        mean = round(Fraction(sum(x for x, _ in others), len(others)))
        keys = {(-y, abs(x - mean), (x > mean) ^ (hash_of(0, y, salt) & 1)): (x, y) for x, y in cells}
        assert len(keys) == len(cells), "a tie"
        return [keys[key] for key in sorted(keys)]

    highs, lows = ranked(highs, lows)[::-1], ranked(lows, highs)
    possible = sum(high[1] < low[1] for high, low in zip(highs, lows, strict=False))
    lows = [low for i, low in enumerate(lows) if openings[low][0] == "jet" or slowness * (i - 4) < possible]
    return [
        Pair(body, high, low, feeder=openings[low][1], outlet=high)
        for high, low in zip(highs, lows, strict=False)
        if high[1] < low[1]
    ]


def find_outlets(scene, body, pairs, sources):
    groups = {}
    for pair in sorted(pairs, key=lambda pair: pair.source):
        wanted = scene.drops[pair.feeder]
        pair.is_natural = scene.drops[pair.source] == wanted
        if not pair.is_natural:
            groups.setdefault(wanted, []).append(pair)
    for e in (-1, 1):
        for wanted, group in list(groups.items()):
            offers = sorted(
                cell
                for cell in body - sources
                if scene.drops[cell] == wanted
                and scene.kind(beside(cell, 0, e)) == "liquid"
                and scene.drops[beside(cell, 0, e)] != wanted
            )
            if not offers:
                continue
            del groups[wanted]
            s = sum(offer < group[0].source for offer in offers)
            for j, pair in enumerate(group):
                pair.waits = j >= len(offers)
                if not pair.waits:
                    pair.outlet = offers[(s + j) % len(offers)]
                    pair.is_natural = scene.drops[beside(pair.outlet, 0, e)] == scene.drops[pair.source]
    if any(pair.is_natural for pair in pairs):
        for pair in pairs:
            pair.waits = not pair.is_natural
