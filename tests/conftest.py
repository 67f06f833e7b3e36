import itertools

import pytest
from hypothesis import HealthCheck, settings

from cenote.edit.editor import Editor
from cenote.tiles.builtin import with_builtin_tileset
from cenote.world.spec import Spec
from cenote.world.world import World

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=30, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def make_world(tmp_path):
    """Makes an open, empty world with the built-in blocks. Keywords are fields of `Spec`."""
    worlds = []
    numbers = itertools.count()

    def make(width=200, height=200, **fields):
        path = tmp_path / f"world-{next(numbers)}.cenote"
        with World.create(path, Spec(width, height, **fields)) as draft:
            with_builtin_tileset(draft)
        worlds.append(World(path))
        return worlds[-1]

    yield make
    for world in worlds:
        world.close()


@pytest.fixture
def make_editor(make_world):
    return lambda *size, **fields: Editor(make_world(*size, **fields))
