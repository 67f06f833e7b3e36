"""Draws the built-in tileset into the package: `python -m scripts.tileset`."""

import json
import random
from pathlib import Path
from typing import Any

import numpy as np

from cenote.tiles.layouts import SHAPES, corners_between
from cenote.tiles.sheets import join, to_png

from .materials import DECORATIONS, SOLIDS, WALLS, Decoration, Material
from .terrain import lit, open_air, shaded, turfed
from .textures import ACCENT, CLUMPS, SIZE, tones

FOLDER = Path(__file__).parents[2] / "app" / "tiles" / "builtin"
COLUMNS = 32
SHADOW = np.array([11, 12, 22])
# Further variants of the shapes that come in long runs: the inside, floors, ceilings and sides.
SOLID_VARIANTS = {255: 8, 124: 2, 199: 2, 31: 2, 241: 2}
WALL_VARIANTS = {85: 8, 84: 2, 69: 2, 21: 2, 81: 2}


class Sheet:
    def __init__(self) -> None:
        self.sprites: list[np.ndarray] = []

    def add(self, cell: np.ndarray, colours: np.ndarray) -> int:
        self.sprites.append(colours[cell])
        return len(self.sprites) - 1

    def end_row(self) -> None:
        self.sprites += [np.zeros((SIZE, SIZE, 4), np.uint8)] * (-len(self.sprites) % COLUMNS)


def colours_of(ramp: str) -> np.ndarray:
    """By tone. The last is clear."""
    return np.array([list(bytes.fromhex(word.ljust(8, "f"))) for word in (*ramp.split(), "0" * 8)], np.uint8)


def dimmed(colours: np.ndarray) -> np.ndarray:
    """Darker and bluer, and the more so the lighter the material, so that no wall passes for a block."""
    share = min(0.42, 27 / colours[3, :3].mean() + 0.08)
    colours[:-1, :3] = np.rint(colours[:-1, :3] * share + SHADOW * (1 - share))
    return colours


def draw_material(sheet: Sheet, material: Material, *, wall: bool) -> dict[str, Any]:
    rng = random.Random(material.name)
    colours = dimmed(colours_of(material.ramp)) if wall else colours_of(material.ramp)

    def draw(shape: int) -> int:
        air = open_air(shape | corners_between(shape) * wall, material.roundness, material.rough, rng)
        texture = material.texture(rng)
        cell = shaded(texture, air) if wall else lit(texture, air, rng)
        return sheet.add(turfed(cell, air, rng) if material.turf else cell, colours)

    layout, counts = ("edge", WALL_VARIANTS) if wall else ("blob", SOLID_VARIANTS)
    places = {shape: draw(shape) for shape in SHAPES[layout]}
    variants = {shape: [draw(shape) for _ in range(count)] for shape, count in counts.items()}
    # The default sprite gives the block its colour from afar, where grass should be green.
    default = sheet.add(CLUMPS(rng) + ACCENT, colours) if material.turf else places[max(places)]
    sheet.end_row()
    entry = {"name": material.name, "group": material.group, "family": material.family, "sprites": [default]}
    return entry | {"layout": layout, "first": places[0], "variants": variants}


def draw_decoration(sheet: Sheet, decoration: Decoration) -> dict[str, Any]:
    def draw(drawings: tuple[str, ...]) -> list[int]:
        return [sheet.add(tones(drawing), colours_of(decoration.ramp)) for drawing in drawings]

    entry = {"name": decoration.name, "group": "Decoration", "sprites": draw(decoration.drawings)}
    return entry | {"rules": {pattern: draw(drawings) for pattern, drawings in decoration.rules}}


def main() -> None:
    sheet = Sheet()
    entries = [draw_material(sheet, material, wall=False) for material in SOLIDS]
    entries += [draw_decoration(sheet, decoration) for decoration in DECORATIONS]
    sheet.end_row()
    entries += [draw_material(sheet, material, wall=True) for material in WALLS]
    (FOLDER / "sheet.png").write_bytes(to_png(join(np.array(sheet.sprites), COLUMNS)))
    lines = ",\n".join(map(json.dumps, entries))
    (FOLDER / "blocks.json").write_text(f"[\n{lines}\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main()
