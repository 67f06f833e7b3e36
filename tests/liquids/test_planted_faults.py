"""The comparison with the reference notices each of these small faults, planted in the kernel."""

import importlib
import inspect
import textwrap
from functools import reduce

import msgspec
import numpy as np
import pytest

from cenote.liquids.kernel.stepping import stepped
from cenote.liquids.rules import rules_of
from cenote.world.grid import Rect
from cenote.world.spec import Spec
from tests.liquids import reference, vectors
from tests.liquids.scenes import random_room, random_tables

# fmt: off
FAULTS = [
    ("chance.coins", "n * _G", "(n + 1) * _G"),
    ("chance.lively", "step + 1", "step + 2"),
    ("chance.failed_rolls", "(change + 1)", "change"),
    ("chance.failed_rolls", 'digit == "1"', 'digit == "0"'),
    ("chance.lots", "xs, y", "xs + 1, y"),
    ("layout.Layout.stacks_on", "while tops.size", "while False"),
    ("palette.Palette.lighter_liquids", " < ", " > "),
    ("board.Board.build", "other == block", "False"),
    ("vertical.fall", "heavy & ~held,", "heavy,"),
    ("vertical.fall", "|= 1 << LAST", "|= 0"),
    ("vertical.sink", "cells = cells.only(~step.marked[cells.words])", "pass"),
    ("vertical.rise", "heavy & ~step.marked", "heavy"),
    ("vertical.rise", "step.mark_beneath(lowered)", "step.mark_beneath(uppers)"),
    ("vertical.sort", "step.number // 2", "step.number"),
    ("vertical._unheld", "held[uppers.words] | ", ""),
    ("supply._drain_cells", "- board.rules.drain_depth", "- board.rules.drain_depth + 1"),
    ("supply._taps", "spring.y, board.rules.seed", "0, board.rules.seed"),
    ("supply._taps", "sorted(turns.items())", "sorted(turns.items(), reverse=True)"),
    ("changes._find", "subjects[changing.words] ^= changing.bits", "pass"),
    ("changes._touching", "near[1:] |= causes[:-1]", "pass"),
    ("sideways.slide", 'thin | board.kind("liquid")', "thin"),
    ("sideways.slide", "step.marked | unsupported", "unsupported"),
    ("sideways.drift", "board.free() | liquid", "board.free()"),
    ("sideways.spread", "standing |= step.marked", "pass"),
    ("sideways._go_sideways", "held | right(held)", "held"),
    ("sideways._choose_sides", "rightward[:-1], leftward[1:]", "leftward[1:], rightward[:-1]"),
    ("levelling.layers", "palette.ranks[code]", "code"),
    ("openings._side_openings", " & ~unbacked", ""),
    ("pairs._queued", "np.rint", "np.floor"),
    ("pairs._matched", "< possible", "<= possible"),
    ("outlets.outlets_of", "in (-1, 1)", "in (1, -1)"),
    ("levelling._unheld", " | is_set(held, others)", ""),
]
# fmt: on


@pytest.fixture(scope="module")
def cases():
    """The arguments of `stepped`, each with the right result."""
    found = []
    for seed in range(16):
        random, room = np.random.default_rng(seed), Rect(52, 52, 24, 24)
        tables = random_tables(random, room)
        spec = Spec(76, 76, seed=seed, model=("classic", "level")[seed % 2], drain_depth=2, **tables)
        blocks, liquids = np.full((76, 76), 4, np.uint16), np.zeros((76, 76), np.uint8)
        blocks[52:, 52:], liquids[52:, 52:] = random_room(random, 24)
        scene = reference.Scene(msgspec.to_builtins(spec), blocks.tolist(), liquids.tolist())
        found.append(
            ((blocks, liquids, rules_of(spec), range(15)), np.array(reference.step(scene, 15).rows()))
        )
    for vector in map(vectors.load, ("level-dam", "level-tank", "level-corner")):
        steps = range(vector.step, vector.step + 10)
        found.append(((*vector.cells[0], rules_of(Spec(**vector.fields)), steps), vector.cells[10]))
    return found


def agrees(cases):
    return all(np.array_equal(stepped(*arguments), expected) for arguments, expected in cases)


def test_the_kernel_as_it_is_agrees(cases):
    assert agrees(cases)


@pytest.mark.parametrize(("where", "right", "wrong"), FAULTS)
def test_a_fault_is_caught(cases, monkeypatch, where, right, wrong):
    name, *path = where.split(".")
    module = importlib.import_module(f"cenote.liquids.kernel.{name}")
    function = reduce(getattr, path, module)
    source = textwrap.dedent(inspect.getsource(function))
    assert right in source
    exec(source.replace(right, wrong), scope := vars(module).copy())
    monkeypatch.setattr(function, "__code__", scope[path[-1]].__code__)
    assert not agrees(cases)
