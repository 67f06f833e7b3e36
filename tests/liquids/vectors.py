"""Golden vectors: scenes, and their cells after 1, 10 and 200 steps. docs/simulation.md gives the format."""

import json
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from cenote.world.spec import BLOCKS, LIQUIDS, Spec

FOLDER = Path(__file__).with_name("golden")
NAMES = sorted(path.stem for path in FOLDER.glob("*.json"))


class Vector(NamedTuple):
    fields: dict
    """Of `Spec`. Its blocks are the built-in ones."""
    step: int
    active: set | None
    focus: list | None
    """A cell whose game window is `active`."""
    cells: dict
    """Blocks and liquids, by the number of steps taken, from 0."""

    def world(self, make_world):
        world = make_world(self.fields["width"], self.fields["height"])
        world.set_spec(msgspec.structs.replace(world.spec, **self.fields))
        for plane, cells in zip((BLOCKS, LIQUIDS), self.cells[0], strict=True):
            world.write(plane, world.spec.bounds, cells)
        world.step = self.step
        return world


def load(name):
    data = json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))
    spec = msgspec.convert(data["spec"], Spec)

    def unpacked(runs, dtype):
        return np.repeat(runs[::2], runs[1::2]).astype(dtype).reshape(spec.height, spec.width)

    cells = {
        int(steps): (unpacked(each["blocks"], np.uint16), unpacked(each["liquids"], np.uint8))
        for steps, each in data["cells"].items()
    }
    active = data["active"] and set(map(tuple, data["active"]))
    fields = {field: getattr(spec, field) for field in data["spec"]}
    return Vector(fields, data["step"], active, data["focus"], cells)
