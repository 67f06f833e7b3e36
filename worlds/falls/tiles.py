"""The level's tiles, at 8 pixels a cell, packed into one sheet."""

import math
import random

from PIL import Image, ImageDraw

CELL, COLUMNS = 8, 24
EARTH, PEBBLE, SHADE, RIM = "#5a3f52", "#72505f", "#463048", "#2b2038"
GRASS = ("#c4e87a", "#7cc464", "#7cc464", "#3f8c62")
LEAVES = ("#1f4f55", "#2f7460", "#55a065", "#9bd16b")
STONE = ("#f0cf9a", "#d2a97c", "#b48a6c", "#7a5658")
WOOD = ("#e0a060", "#a86a48", "#5e3a3c")
FIRE = ("#f0623c", "#ffb347", "#fff2b0")
SLOPES = {
    "slope_bottom_right": (8, 0),
    "slope_bottom_left": (0, 8),
    "gentle_bottom_right_thin": (8, 4),
    "gentle_bottom_right_thick": (4, 0),
    "gentle_bottom_left_thick": (0, 4),
    "gentle_bottom_left_thin": (4, 8),
}
"""Where each one's surface meets its left and right side, in pixels from the top."""


class Sheet:
    def __init__(self) -> None:
        self.picture = Image.new("RGBA", (COLUMNS * CELL, 24 * CELL))
        self.places: dict[str, list[int]] = {}
        """For each name, the top left tile of each of its variants or frames."""
        self._column = self._row = self._next_row = 0

    def add(self, name: str, picture: Image.Image) -> None:
        columns, rows = picture.width // CELL, picture.height // CELL
        if self._column + columns > COLUMNS:
            self._column, self._row = 0, self._next_row
        self.picture.paste(picture, (self._column * CELL, self._row * CELL))
        self.places.setdefault(name, []).append(self._row * COLUMNS + self._column)
        self._column, self._next_row = self._column + columns, max(self._next_row, self._row + rows)


def draw_sheet() -> Sheet:
    sheet, rng = Sheet(), random.Random(7)
    for draw in (_ground, _masonry, _timber, _plants, _things, _trees):
        draw(sheet, rng)
    return sheet


def _blank(columns: int = 1, rows: int = 1, colour: str = "#0000") -> tuple[Image.Image, ImageDraw.ImageDraw]:
    picture = Image.new("RGBA", (columns * CELL, rows * CELL), colour)
    return picture, ImageDraw.Draw(picture)


def _ground(sheet: Sheet, rng: random.Random) -> None:
    for name, base, light, dark in (
        ("earth", EARTH, PEBBLE, SHADE),
        ("rock", "#4a4068", "#625884", "#3a3256"),
        ("cinder", "#5e3038", "#a04838", RIM),
    ):
        for stones in (0, 0, 1, 1, 2):
            picture, pen = _blank(colour=base)
            pen.point([(rng.randrange(8), rng.randrange(8)) for _ in range(2)], dark)
            for _ in range(stones):
                x, y, width = rng.randrange(5), rng.randrange(6), rng.randint(1, 2)
                pen.rectangle((x, y + 1, x + width, y + 2), dark)
                pen.rectangle((x, y, x + width, y + 1), light)
            sheet.add(name, picture)
    for name, (left, right) in [*SLOPES.items(), *[("turf", (0, 0))] * 3]:
        slope, pen = _blank()
        turf, turf_pen = _blank(1, 2)
        for x in range(CELL):
            top = round(left + (right - left) * (x + 0.5) / CELL - 0.01)
            pen.line((x, top, x, CELL), EARTH)
            for depth, colour in enumerate((*GRASS[:3], *GRASS[3:] * rng.randint(1, 2), SHADE)):
                turf_pen.point((x, top + depth), colour)
        if name != "turf":
            sheet.add(name, slope)
        sheet.add(f"{name} top", turf)
    for name, lines in (("side", [(0, 0, 0, 7), (1, 0, 1, 7)]), ("underside", [(0, 7, 7, 7), (0, 6, 7, 6)])):
        picture, pen = _blank()
        pen.line(lines[0], RIM)
        pen.line(lines[1], "#ffffff24" if name == "side" else "#00000030")
        sheet.add(name, picture)
    picture, pen = _blank()
    pen.line((0, 0, 7, 0), "#9a90c0")
    pen.line((0, 1, 7, 1), "#625884")
    sheet.add("ledge", picture)


def _masonry(sheet: Sheet, rng: random.Random) -> None:
    for variant in range(4):
        picture, pen = _blank(colour=STONE[3])
        for x, y in ((0, 0), (-4, 4), (4, 4)):
            pen.rectangle((x, y, x + 6, y + 2), STONE[2 if variant == 1 and not y else 1])
            pen.line((x, y, x + 6, y), STONE[1 if variant == 1 and not y else 0])
        pen.point([(rng.randrange(7), rng.choice((1, 2, 5, 6))) for _ in range(variant)], STONE[2])
        sheet.add("brick", picture)
    picture, pen = _blank(colour="#3fa89a")
    pen.line([(0, 6), (2, 6), (2, 2), (6, 2), (6, 4), (4, 4)], "#bff5d8")
    pen.line((0, 0, 7, 0), "#1f5f6a")
    pen.line((0, 7, 7, 7), "#1f5f6a")
    sheet.add("frieze", picture)
    picture, pen = _blank()
    pen.polygon([(0, 7), (7, 0), (7, 7)], STONE[1])
    pen.line((0, 7, 7, 0), STONE[0])
    pen.line((3, 7, 7, 3), STONE[2])
    sheet.add("ramp", picture)
    picture, pen = _blank()
    pen.rectangle((0, 4, 7, 7), STONE[1])
    pen.line((0, 4, 7, 4), STONE[0])
    pen.line([(0, 7), (7, 7), (7, 5)], STONE[3])
    sheet.add("slab", picture)


def _timber(sheet: Sheet, _: random.Random) -> None:
    picture, pen = _blank()
    for y, colour in enumerate((WOOD[0], WOOD[1], WOOD[1], WOOD[2])):
        pen.line((0, y, 7, y), colour)
    pen.line((7, 0, 7, 4), WOOD[2])
    sheet.add("plank", picture)
    picture, pen = _blank()
    for y in (1, 5):
        pen.line((3, y, 7, y), WOOD[0])
        pen.line((3, y + 1, 7, y + 1), WOOD[2])
    pen.line((2, 0, 2, 7), WOOD[0])
    pen.line((3, 0, 3, 7), WOOD[1])
    sheet.add("ladder", picture)
    picture, pen = _blank(colour=WOOD[1])
    pen.line((0, 0, 0, 7), WOOD[0])
    pen.line((7, 0, 7, 7), WOOD[2])
    pen.rectangle((0, 3, 7, 4), "#4a5068")
    sheet.add("sluice", picture)
    picture, pen = _blank()
    for x in (0, 4):
        pen.polygon([(x, 7), (x + 1, 1), (x + 3, 7)], "#8a90b0")
        pen.line((x + 1, 1, x + 1, 7), "#f4f1e8")
    sheet.add("spikes", picture)


def _plants(sheet: Sheet, rng: random.Random) -> None:
    for name, bloom in (("grass", None), ("poppy", "#ff7a8a"), ("daisy", "#fff2b0")):
        blades = [(x, rng.randint(2, 5)) for x in (1, 3, 4, 6)]
        for lean in (0, 1, 0, -1):
            picture, pen = _blank()
            for x, height in blades:
                pen.line((x, 7, x + lean * (height > 2), 8 - height), GRASS[1 + 2 * (x % 2)])
            if bloom:
                pen.line((4, 7, 4 + lean, 2), GRASS[3])
                pen.ellipse((3 + lean, 0, 5 + lean, 2), bloom)
            sheet.add(name, picture)
    for length in (1, 2, 3):
        picture, pen = _blank(1, 3)
        for y in range(length * CELL - 2):
            x = 3 + round(math.sin(y / 2.5 + length))
            pen.point((x, y), LEAVES[1])
            if y % 3 == 1:
                pen.line((x, y, x + (2 if y % 2 else -2), y + 1), LEAVES[2])
        sheet.add("vine", picture)
    for x, height in ((2, 3), (4, 5)):
        picture, pen = _blank()
        pen.line((x, 7, x, 8 - height), "#d8e8e0")
        pen.pieslice((x - 2, 5 - height, x + 2, 11 - height), 180, 360, "#5ff0d8")
        sheet.add("mushroom", picture)


def _things(sheet: Sheet, _: random.Random) -> None:
    for sway, height in ((0, 7), (1, 6), (0, 8), (-1, 6)):
        picture, pen = _blank(1, 2)
        pen.rectangle((3, 10, 4, 15), WOOD[2])
        pen.rectangle((1, 9, 6, 10), "#4a5068")
        for inset, colour in enumerate(FIRE):
            pen.polygon([(1 + inset, 8), (4 + sway, 8 - height + 2 * inset), (6 - inset, 8)], colour)
        sheet.add("torch", picture)
    picture, pen = _blank()
    pen.polygon([(3, 0), (4, 0), (7, 3), (4, 7), (3, 7), (0, 3)], "#5ff0d8", "#1f7f8a")
    pen.polygon([(3, 1), (3, 3), (1, 3)], "#ffffff")
    sheet.add("gem", picture)
    picture, pen = _blank(2, 2)
    pen.rectangle((7, 9, 8, 15), WOOD[2])
    pen.rectangle((1, 1, 14, 9), WOOD[0], WOOD[2])
    pen.line([(4, 5), (11, 5), (9, 3), (11, 5), (9, 7)], WOOD[2])
    sheet.add("sign", picture)
    picture, pen = _blank(2, 2)
    pen.line((8, 13, 3, 4), "#aab3c2", 2)
    pen.ellipse((1, 1, 5, 5), FIRE[0], RIM)
    pen.pieslice((3, 11, 12, 20), 180, 360, "#4a5068", RIM)
    sheet.add("lever", picture)
    picture, pen = _blank(2, 2)
    pen.rounded_rectangle((3, 0, 12, 10), 2, FIRE[1], WOOD[1])
    pen.rectangle((1, 11, 14, 15), FIRE[1], WOOD[1])
    pen.line([(4, 9), (4, 1), (10, 1)], FIRE[2])
    pen.line((6, 8, 9, 8), WOOD[2])
    for x in (5, 9):
        pen.rectangle((x, 4, x + 1, 5), "#1f7f8a")
    sheet.add("idol", picture)


def _trees(sheet: Sheet, rng: random.Random) -> None:
    for _ in range(2):
        picture, pen = _blank(9, 11)
        pen.polygon([(29, 87), (33, 80), (34, 40), (39, 40), (39, 80), (44, 87)], WOOD[2])
        pen.line([(31, 87), (34, 79), (35, 44)], WOOD[1])
        for x, y in ((18, 38), (54, 34)):
            pen.line([(36, y + 22), ((36 + x) // 2, y + 15), (x, y)], WOOD[2], 3)
        crowns = [(36, 17, 21), (52, 31, 15), (19, 34, 15), (37, 35, 13)]
        for middle, level, spread in crowns:
            # Each lighter shade is smaller, and lies further towards the sun.
            for shade, colour in enumerate(LEAVES):
                for _ in range(46 - 9 * shade):
                    angle, far = rng.uniform(0, math.tau), rng.random() ** 0.5 * (spread - 2 - 2.4 * shade)
                    x = middle + far * math.cos(angle) + shade
                    y = level + 0.6 * far * math.sin(angle) - 1.7 * shade
                    radius = 4.2 - shade
                    pen.ellipse((x - radius, y - radius * 0.8, x + radius, y + radius * 0.8), colour)
        sheet.add("tree", picture)
