"""Edits, steps, undos, rewinds, reopenings and kills in any order, against a model of whole copies."""

import os
import random
from dataclasses import dataclass, replace

import numpy as np
import pytest

from cenote.world.world import World
from tests.server import add_world

SIZE = 70
LAYERS = ("blocks", "walls")
ACTIONS = ["paint"] * 5 + ["step"] * 3 + ["undo", "mine", "redo"] * 2 + ["rewind", "keep"]
SEEDS = range(20 if os.environ.get("CENOTE_LONG_TESTS") else 2)


@dataclass(frozen=True)
class Moment:
    """The world holds one drop in an empty shaft, so a step can be modelled: it falls one cell."""

    cells: np.ndarray
    step: int = 0
    kind: str = "start"
    client: str | None = None
    takes_back: "Moment | None" = None

    __eq__, __hash__ = object.__eq__, object.__hash__


class Model:
    def __init__(self):
        self.past = [Moment(np.zeros((len(LAYERS), SIZE, SIZE), int))]
        self.line = list(self.past)
        """To where redo leads."""

    @property
    def now(self):
        return self.past[-1]

    def edits(self):
        return [moment for moment in self.past if moment.kind == "edit"]

    def undone(self):
        return [moment for moment in self.line if moment.kind == "edit" and moment not in self.past]

    def edit(self, cells, client, takes_back=None):
        self.past.append(Moment(cells, self.now.step, "edit", client, takes_back))
        self.line = list(self.past)

    def step(self, count):
        self.past.append(Moment(self.now.cells, self.now.step + count, "run"))

    def keep(self):
        if self.now.kind == "run":
            self.past[-1] = replace(self.now, kind="kept")

    def undo(self):
        if not self.undone():
            self.line = list(self.past)
        self.past = self.past[: self.past.index(self.edits()[-1])]

    def redo(self):
        following = self.undone()[1:]
        self.past = self.line[: self.line.index(following[0])] if following else list(self.line)

    def rewind(self):
        while self.now.kind == "run":
            self.past.pop()

    def own(self, client):
        edits = [moment for moment in self.edits() if moment.client == client]
        taken = [moment.takes_back for moment in edits]
        return [moment for moment in edits if not moment.takes_back and moment not in taken]

    def undo_own(self, client):
        edit = self.own(client)[-1]
        if edit is self.edits()[-1]:
            return self.undo()
        before, now = self.past[self.past.index(edit) - 1].cells, self.now.cells
        self.edit(np.where(now == edit.cells, before, now), client, edit)


def act(action, model, socket, client, dice):
    if action == "paint":
        layer, value = dice.randrange(len(LAYERS)), dice.randrange(4)
        x, y, width, height = (
            dice.randrange(50, 66),
            dice.randrange(50, 66),
            dice.randint(1, 9),
            dice.randint(1, 9),
        )
        socket.do("rectangle", layer=LAYERS[layer], value=value, box=[x, y, width, height])
        cells = model.now.cells.copy()
        cells[layer, y : y + height, x : x + width] = value
        model.edit(cells, client)
    elif action == "step":
        socket.do("step", count=(count := dice.randint(1, 3)))
        model.step(count)
    elif action in ("undo", "mine", "redo"):
        ack = socket.ask("redo") if action == "redo" else socket.ask("undo", mine=action == "mine")
        is_possible = {"undo": model.edits(), "mine": model.own(client), "redo": model.undone()}[action]
        assert ("error" not in ack) == bool(is_possible), ack
        if is_possible:
            {"undo": model.undo, "mine": lambda: model.undo_own(client), "redo": model.redo}[action]()
    elif action == "keep":
        socket.do("keep")
        model.keep()
    elif model.now.kind == "run":
        socket.do("rewind")
        model.rewind()


@pytest.mark.parametrize("seed", SEEDS)
def test_any_mix_of_edits_steps_undos_rewinds_reopenings_and_kills(server, seed):
    dice, model = random.Random(seed), Model()
    path = add_world(server.folder, "model", SIZE, SIZE, drain_depth=0)
    with World(path) as world:
        world.write(0, world.spec.bounds._replace(width=1, height=1), 1)
        world.write(1, world.spec.bounds._replace(x=1, width=1), 1)
        world.commit()
    model.now.cells[0, :, 1] = 1
    for life in range(4):
        sockets = {name: server.socket("model", f"?client={name}") for name in ("one", "two")}
        for socket in sockets.values():
            socket.ids = iter(range(1000 * (life + 1), 10**6))
        for _ in range(40):
            action, client = dice.choice(ACTIONS), dice.choice(list(sockets))
            print(action, client)
            act(action, model, sockets[client], client, dice)
            with server.read("model") as world:
                found = [world.read(world.spec.plane(layer), world.spec.bounds) for layer in LAYERS]
                drop = np.argwhere(world.read(0, world.spec.bounds)).tolist()
                assert (world.step, drop) == (model.now.step, [[min(model.now.step, SIZE - 1), 0]])
                assert (np.array(found) == model.now.cells).all()
        server.process.kill() if life % 2 else server.process.terminate()
        server.process.wait()
        server.kill()
        server.start()
