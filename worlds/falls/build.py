"""Builds a small platformer level, with art that it draws itself: python worlds/falls/build.py [WORLD]."""

import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
from art import Art

import cenote
from cenote import OpenWorld

WIDTH, HEIGHT = 176, 72
SURFACE = [
    (0, 40),
    (22, 40),
    (30, 36),
    (36, 36),
    (40, 32),
    (144, 32),
    (152, 36),
    (160, 36),
    (163, 33),
    (176, 33),
]
"""The corners of the ground's outline, as x and y."""
CAVES = [
    (64, 44, 15, 11),
    (82, 51, 14, 5),
    (102, 55, 15, 6),
    (120, 55, 14, 7),
    (144, 56, 18, 8),
    (164, 55, 8, 5),
]
"""Ellipses: x and y of the middle, and the two radii."""


def build(path: Path) -> None:
    cenote.create_world(path, size=(WIDTH, HEIGHT), recipe="blank")
    with cenote.open_world(path) as world, world.transaction("Build the level"):
        ids = Art(world).ids
        world.do("set_world", model="level", drain_depth=0, sky_rows=44, background="#1a1428")
        _land(world, ids)
        _temple(world)
        _waters(world)
        _things(world)


def _fill(world: OpenWorld, value: str | int, *boxes: tuple[int, int, int, int], **options: object) -> None:
    for box in boxes:
        world.do("rectangle", value=value, box=box, **options)


def _ladder(world: OpenWorld, x: int, top: int, bottom: int) -> None:
    """Its right half is its left half, flipped."""
    for flip in (0, 1):
        _fill(world, "ladder", (x + flip, top, 1, bottom - top), flip=flip)


def _land(world: OpenWorld, ids: dict[str, int]) -> None:
    rows, columns = np.mgrid[:HEIGHT, :WIDTH]
    levels = np.interp(np.arange(WIDTH + 1), *zip(*SURFACE, strict=True))
    blocks = (rows >= np.maximum(levels[:-1], levels[1:])) * ids["earth"]
    walls = (rows >= levels[:-1] + 3) * ids["earth"]
    for x, (left, right) in enumerate(pairwise(levels)):
        if left != right:
            side, top = "right" if right < left else "left", min(left, right)
            part = "thin" if top % 1 else "thick"
            name = f"slope_bottom_{side}" if abs(left - right) == 1 else f"gentle_bottom_{side}_{part}"
            blocks[int(top), x] = ids[name]
    is_deep = rows > 42 + 1.5 * np.sin(columns / 5) + 6 * (columns < 44) * np.sin(columns / 14)
    blocks[is_deep], walls[is_deep] = ids["rock"], ids["rock"]
    for x, y, across, down in CAVES:
        lumps = 0.12 * np.sin(columns * 0.7) + 0.08 * np.sin(rows * 0.9 + columns * 0.3)
        blocks[((columns - x) / across) ** 2 + ((rows - y) / down) ** 2 < 1 + lumps] = 0
    blocks[:42, 52:76] = 0
    walls[(rows < 44 - ((columns - 64) / 4) ** 2 + np.sin(columns))] &= 0
    blocks[((columns - 64) / 8) ** 2 + ((rows - 15) / (6 + np.sin(columns * 1.7))) ** 2 < 1] = ids["earth"]
    blocks[:15, 50:80] = 0
    world.set_cells("blocks", blocks)
    world.set_cells("walls", walls)
    _fill(world, "plank", (52, 32, 6, 1), (61, 31, 4, 1), (70, 32, 4, 1), (47, 26, 5, 1), (50, 20, 5, 1))
    _ladder(world, 74, 32, 54)
    _fill(world, 0, (84, 32, 5, 2))
    _fill(world, "spikes", (84, 33, 5, 1))
    for x, y in ((4, 39), (18, 39), (43, 31), (60, 14), (94, 31), (156, 35), (169, 32)):
        _fill(world, "tree", (x, y, 1, 1), layer="trees", flip=x % 2)


def _temple(world: OpenWorld) -> None:
    for tier, (x, width) in enumerate([(102, 38), (107, 28), (113, 16)]):
        top = 25 - 6 * tier
        _fill(world, "brick", (x, top, width, 7))
        _fill(world, "frieze", (x, top + 1, width, 1))
        _fill(world, "slab", (x + 1, top - 1, width - 2, 1), only=0)
        for flip, column in enumerate((x, x + width - 1)):
            _fill(world, "ramp", (column, top, 1, 1), flip=flip)
    _fill(
        world, "brick", (103, 26, 36, 7), (103, 33, 38, 11), (108, 20, 26, 6), (114, 14, 14, 6), layer="walls"
    )
    _fill(world, "brick", (100, 32, 42, 2), (124, 34, 18, 10))
    _fill(world, 0, (102, 27, 38, 5), (110, 21, 22, 6), (113, 15, 16, 4), (126, 35, 14, 7), (116, 32, 4, 18))
    _fill(world, "plank", (116, 32, 4, 1), (124, 26, 6, 1))
    _ladder(world, 117, 19, 61)
    _fill(world, "sluice", (137, 42, 3, 2))
    _fill(world, 0, (137, 44, 3, 6))
    for x, y in ((105, 29), (136, 29), (112, 24), (129, 23), (121, 17), (122, 53), (159, 55), (169, 55)):
        _fill(world, "torch", (x, y, 1, 1))


def _waters(world: OpenWorld) -> None:
    world.do("add_materials", names=["steam"])
    world.do("set_reaction", liquid="magma", touching="groundwater", gives_block="cinder", sides="any")
    _fill(world, "rock", (93, 53, 3, 10), (92, 47, 4, 7), (110, 59, 3, 5), (128, 59, 5, 6), (155, 59, 18, 8))
    _fill(world, "groundwater", (48, 45, 44, 12), (126, 36, 14, 6), layer="liquids")
    _fill(world, "glowing algae", (96, 59, 14, 4), layer="liquids")
    _fill(world, "magma", (133, 61, 22, 5), layer="liquids")
    world.do("add_spring", at=[66, 19], size=[2, 3], liquid="groundwater")
    for x, width in ((50, 15), (69, 9)):
        world.do("add_spring", at=[x, 44], size=[width, 1], takes=True)
    world.do("step", count=60)


def _things(world: OpenWorld) -> None:
    def place(kind: str, x: float, y: float, **properties: object) -> int:
        return int(world.do("place_entity", kind=kind, at=[x, y], properties=properties)["entity"])

    place("spawn", 9, 38.5)
    place("sign", 13, 39, says="The idol lies under the temple, beyond the magma.")
    for x, y in (
        (26, 34),
        (33, 32),
        (49.5, 23),
        (52.5, 17),
        (68, 12),
        (63, 28),
        (62, 52),
        (86.5, 26),
        (127, 24),
    ):
        place("gem", x, y)
    place("gem", 102, 57, worth=3)
    place("crate", 80, 31)
    place("creature", 156, 35)
    world.do("add_entity_layer", name="wiring")
    gate = world.do("place_entity", kind="gate", at=[138.5, 43], size=[3, 2], layer="wiring")["entity"]
    world.do("set_entity_layer", layer="wiring", visible=False)
    place("lever", 130, 58, opens=gate, says="The cistern opens.")
    place("idol", 165, 58, worth=10, says="You have found the idol!")


if __name__ == "__main__":
    try:
        build(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent.with_suffix(".cenote"))
    except cenote.CenoteError as error:
        sys.exit(str(error))
