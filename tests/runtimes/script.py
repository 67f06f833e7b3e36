"""The drivers' protocol, and the editor's answers to it.

Each engine has `tests/runtimes/ENGINE/driver.py`, whose `command(folder)` is given a fresh export for that
engine. It compiles what it must, skips the test if the engine is absent, and returns a command line. The
suite adds the paths of a script and of a file for the answers. A script has one request a line, in words
and numbers with a space between them. The driver answers each with one line, through the runtime's public
methods alone. FILE is a name in the script's folder, and LAYER a tile layer's name.

    load FILE              `ok WIDTH HEIGHT STEP`, or `error MESSAGE`. Later requests go to this world.
    step COUNT             the step number afterwards
    block X Y ID LAYER     `ok`
    liquid X Y ID          `ok`
    pour X Y ID MAX        how many cells were filled
    focus X Y              `ok`
    unfocus                `ok`
    save FILE              `ok`
    restore FILE           `ok STEP`, or `error MESSAGE`
    blocks X Y W H LAYER   the ids, row by row
    liquids X Y W H        the ids, row by row
    sprites CX CY LAYER    the chunk's 4,096 sprite numbers
    drawn CX CY LAYER      for each cell of a rule layer's chunk, its number of parts, then their sprites from
                           the back
    colliders CX CY        x, y, width and height of each rectangle, in order; an empty line if there is none
    platforms CX CY        x, y and width of each run, in order
    polygons CX CY         x and y of every corner of every piece, in order, times 1,024 and rounded half up
    shape X Y              the name of its shape, `none` if it is empty, and the number of its properties
    entities CX CY         the ids of the chunk's entities
    entity ID              found by id alone: facing, flip_y (0 or 1), turn, layer, then x and y of each of
                           its points, the turn and points times 1,000; `none` if there is no such entity
    fields ID              its kind's fields in order, from the runtime's typed values. Empty: `none`. A list:
                           `list N` and its items. A record: its fields. int, bool: the number. float: times
                           1,000. text, file, enum: the length in UTF-8 bytes. colour: r g b a, 0 to 255.
                           point: x y. entity: its id and floor(x). tile: width and height in pixels
    forces X Y W H         buoyancy and kept, each times 1,000,000 and rounded, then the liquid
    edit FILE              `ok`, having applied an edit of the live link. Unity is not asked.
"""

import itertools
from math import floor

from cenote.entities.body import Body
from cenote.entities.colliders import rectangles, runs
from cenote.entities.forces import immersion, liquids_by_id, stored_liquids
from cenote.errors import CenoteError
from cenote.formats.game.data_file import data_file
from cenote.formats.writing import Export, ExportOptions
from cenote.liquids.cavity import pour
from cenote.liquids.flow import Flow
from cenote.live.window import follow
from cenote.progress import silent
from cenote.tiles.look import Look
from cenote.world.entity import Entity
from cenote.world.grid import Rect, chunk_rect
from cenote.world.solidity import solidity
from cenote.world.spec import BLOCKS, LIQUIDS

_numbers = itertools.count()


def game_file(world, name="scene"):
    return data_file(Export(world, world.store.path, ExportOptions(), silent), name).content


class Script:
    """Each method does to the editor's world what it asks of a runtime, and notes the right answer."""

    def __init__(self, title, world):
        self.title, self.world = title, world
        self.requests, self.answers, self.files = [], [], {}
        self.saves = {}
        """The step and the cells that each save should hold."""
        self._flow, self._look, self._window = Flow(world), Look(world), None
        stem = f"scene-{next(_numbers)}"
        self.data = f"{stem}.cenote.bytes"
        self.files[self.data] = game_file(world, stem)
        self._start = self._state()
        self.load()

    def file(self, content):
        name = f"file-{next(_numbers)}.bytes"
        self.files[name] = content
        return name

    def ask(self, *request, answer=("ok",)):
        """An answer that begins with `error` is right if the runtime's holds the words after it."""
        self.requests.append(" ".join(map(str, request)))
        self.answers.append(" ".join(map(str, answer)))

    def load(self):
        self._return_to(self._start)
        self._window = None
        self.ask("load", self.data, answer=("ok", *self.world.spec.bounds[2:], self.world.step))

    def step(self, count):
        active = self._window and set(self._window.active.clip(self.world.spec.area).positions())
        self._flow.run(count, active)
        self.ask("step", count, answer=[self.world.step])

    def block(self, x, y, block, layer="blocks"):
        self.world.write(self.world.spec.plane(layer), Rect(x, y, 1, 1), block)
        self.ask("block", x, y, block, layer)

    def liquid(self, x, y, liquid):
        self.world.write(LIQUIDS, Rect(x, y, 1, 1), liquid)
        self.ask("liquid", x, y, liquid)

    def pour(self, x, y, liquid, max_fill):
        try:
            filled = pour(self.world, (x, y), liquid, max_fill)
        except CenoteError:
            filled = 0
        self.ask("pour", x, y, liquid, max_fill, answer=[filled])

    def focus(self, x, y):
        self._window = follow(self._window, Rect(x - 1, y - 1, 2, 2), "game")
        self.ask("focus", x, y)

    def unfocus(self):
        self._window = None
        self.ask("unfocus")

    def save(self):
        name = f"save-{next(_numbers)}.cenotesave"
        self.saves[name] = self._state()
        self.ask("save", name)
        return name

    def restore(self, name):
        self._return_to(self.saves[name])
        self.ask("restore", name, answer=("ok", self.world.step))

    def cells(self, rect=None, layers=("blocks",)):
        rect = rect or self.world.spec.bounds
        self.ask("liquids", *rect, answer=self.world.read(LIQUIDS, rect).ravel().tolist())
        for layer in layers:
            cells = self.world.read(self.world.spec.plane(layer), rect)
            self.ask("blocks", *rect, layer, answer=cells.ravel().tolist())

    def chunk(self, key):
        """Its sprites in every layer, its colliders and its entities."""
        rect = chunk_rect(key)
        for layer in self.world.spec.layers:
            self.ask("sprites", *key, layer.name, answer=self._look.resolve(layer.id, rect).ravel().tolist())
        found = rectangles(solidity(self.world.spec).of_kind("solid", self.world.cells(BLOCKS, key)))
        self.ask(
            "colliders", *key, answer=[n for x, y, *size in found for n in (rect.x + x, rect.y + y, *size)]
        )
        self.ask("entities", *key, answer=sorted(entity.id for entity in self.world.entities(key)))

    def drawn(self, key, layer):
        stack = self._look.stack(self.world.spec.plane(layer), chunk_rect(key))
        cells = (
            list(filter(None, cell)) for cell in zip(*(each.ravel().tolist() for each in stack), strict=True)
        )
        self.ask("drawn", *key, layer, answer=[n for sprites in cells for n in (len(sprites), *sprites)])

    def shapes(self, key):
        """Its platforms and polygons, and what the cells of its first row are."""
        spec, rect = self.world.spec, chunk_rect(key)
        shapes = solidity(spec)
        cells = self.world.read(BLOCKS, rect._replace(y=rect.y - 1, height=rect.height + 1))
        found = runs(shapes.platforms(cells))
        self.ask("platforms", *key, answer=[n for x, y, w, _ in found for n in (rect.x + x, rect.y + y, w)])
        corners = [
            floor((at + by) * 1024 + 0.5)
            for cell, block in zip(rect.positions(), cells[1:].ravel().tolist(), strict=True)
            for piece in shapes.shape(block).pieces
            for corner in piece
            for at, by in zip(cell, corner, strict=True)
        ]
        self.ask("polygons", *key, answer=corners)
        for x, block in enumerate(cells[1].tolist(), rect.x):
            properties = spec.block(block).properties if block else {}
            self.ask("shape", x, rect.y, answer=(shapes.shape(block).name, len(properties)))

    def forces(self, x, y, width, height):
        body = Body(Entity(0, "crate", x + width / 2, y + height / 2, width, height))
        *shares, liquid = immersion(body, stored_liquids(self.world), liquids_by_id(self.world))
        self.ask("forces", x, y, width, height, answer=[*(floor(s * 1e6 + 0.5) for s in shares), liquid])

    def _state(self):
        spec = self.world.spec
        return self.world.step, {plane: self.world.read(plane, spec.bounds) for plane in spec.planes.values()}

    def _return_to(self, state):
        self.world.step, planes = state
        for plane, cells in planes.items():
            self.world.write(plane, self.world.spec.bounds, cells)
