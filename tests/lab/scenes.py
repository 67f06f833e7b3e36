"""Small worlds in which a lot happens."""

import numpy as np
from msgspec.structs import replace

from cenote.edit.editor import Editor
from cenote.entities.kinds import new_entity
from cenote.world.liquid_table import DEFAULT_REACTIONS, Reaction
from cenote.world.spec import BLOCKS, LIQUIDS
from tests.helpers import grid

HARDENING = Reaction(liquid=6, touching=1, gives_block=1)


def stirred(make_editor, width=100, height=70):
    """Random rock and liquids that fall, drain, react and harden, with a crate and a creature."""
    world = make_editor(width, height).world
    world.set_spec(replace(world.spec, reactions=(*DEFAULT_REACTIONS, HARDENING)))
    random, shape = np.random.default_rng(1), (height, width)
    world.write(BLOCKS, world.spec.bounds, (random.random(shape) < 0.1) * (np.arange(height)[:, None] > 15))
    world.write(LIQUIDS, world.spec.bounds, random.integers(1, 7, shape) * (random.random(shape) < 0.3))
    world.add_entities([new_entity("crate", 20, 4), new_entity("creature", 63, 6)])
    world.commit()
    return Editor(world)


def drawn(make_editor, text, **fields):
    """From rows in which 9 is stone and another digit is a liquid."""
    picture = grid(text)
    world = make_editor(*picture.shape[::-1], **{"drain_depth": 0, **fields}).world
    world.write(BLOCKS, world.spec.bounds, (picture == 9).astype(int))
    world.write(LIQUIDS, world.spec.bounds, picture * (picture != 9))
    world.commit()
    return Editor(world)
