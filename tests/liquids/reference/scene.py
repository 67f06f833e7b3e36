"""The section "Cells and tables". A cell is (x, y)."""

from typing import NamedTuple

from .chance import coin, hash_of, threshold


class Change(NamedTuple):
    """The subject, cause and result are each (material, block), with None for what is not there."""

    subject: tuple
    cause: tuple | None
    sides: str | None
    result: tuple
    threshold: int


def beside(cell, dx, dy=0):
    return cell[0] + dx, cell[1] + dy


def above(cell):
    return cell[0], cell[1] - 1


def beneath(cell):
    return cell[0], cell[1] + 1


class Scene:
    def __init__(self, spec, blocks, liquids, step=0, active=None):
        """`spec` is as in a golden vector, the cells are lists of rows, and `active` is chunks or None."""
        self.width, self.height, self.seed = spec["width"], spec["height"], spec["seed"]
        self.model, self.drain_depth, self.step = spec["model"], spec["drain_depth"], step
        self.springs = [spring for spring in spec.get("springs", ()) if spring.get("enabled", True)]
        self.changes = _changes_of(spec)
        materials = sorted(spec["liquids"], key=lambda row: (row["density"], row["id"]))
        self.ranks = {row["id"]: rank for rank, row in enumerate(materials, 1)}
        self.kinds = {row["id"]: row.get("moves", "liquid") for row in materials}
        self.viscosities = {row["id"]: threshold(row.get("viscosity", 0)) for row in materials}

        self._first = blocks, liquids
        self.running = {
            (x, y)
            for y in range(self.height)
            for x in range(self.width)
            if active is None or (x // 64, y // 64) in active
        }
        # These two hold running cells only.
        self.blocks = {(x, y): int(blocks[y][x]) for x, y in self.running if blocks[y][x]}
        self.drops = {(x, y): int(liquids[y][x]) for x, y in self.running if liquids[y][x]}
        self.marked = set()

    def rows(self):
        """The blocks and the liquids of the whole world, each as a list of rows."""
        return tuple(
            [
                [now.get((x, y), 0) if (x, y) in self.running else int(was) for x, was in enumerate(row)]
                for y, row in enumerate(first)
            ]
            for now, first in zip((self.blocks, self.drops), self._first, strict=True)
        )

    def is_free(self, cell):
        return cell not in self.drops and cell not in self.blocks and cell in self.running

    def holding(self, *kinds):
        return [cell for cell, material in self.drops.items() if self.kinds[material] in kinds]

    def kind(self, cell):
        return self.kinds.get(self.drops.get(cell))

    def rank(self, cell):
        return self.ranks[self.drops[cell]]

    def is_lighter_liquid(self, cell, than):
        return self.kind(cell) == "liquid" and self.rank(cell) < self.rank(than)

    def content(self, cell):
        return self.drops.get(cell), self.blocks.get(cell)

    def is_heads(self, cell):
        return coin(self.seed, *cell, self.step) == 1

    def is_lively(self, cell):
        return coin(self.seed, *cell, 16384 * self.step + 1) == 1

    def is_held(self, cell):
        viscosity = self.viscosities.get(self.drops.get(cell), 0)
        return viscosity > 0 and hash_of(cell[0], self.step, self.seed) >> 48 < viscosity

    def carry_out(self, moves):
        """Each move is a ring of cells: each one's content goes to the next, and the last's to the first.

        Returns those that were not called off.
        """
        moves = [ring for ring in moves if not any(map(self.is_held, ring))]
        cells = [cell for ring in moves for cell in ring]
        assert len(cells) == len(set(cells)), "two moves share a cell"
        for ring in moves:
            contents = [self.drops.pop(cell, None) for cell in ring]
            for cell, material in zip((*ring[1:], ring[0]), contents, strict=True):
                if material:
                    self.drops[cell] = material
        return moves


def _changes_of(spec):
    reactions = [
        Change(
            (row.get("liquid"), row.get("block")),
            (row.get("touching"), row.get("touching_block")),
            row.get("sides", "vertical"),
            (row.get("gives_liquid"), row.get("gives_block")),
            threshold(row.get("chance", 1)),
        )
        for row in spec["reactions"]
        if row.get("enabled", True)
    ]
    fades = [
        Change((row["id"], None), None, None, (row.get("fades_to"), None), threshold(row["fades"]))
        for row in sorted(spec["liquids"], key=lambda row: row["id"])
        if row.get("fades", 0) > 0
    ]
    return reactions + fades
