import itertools

import pytest
from hypothesis import HealthCheck, settings

from cenote.edit.editor import Editor
from cenote.world.world import World
from tests.server import Server, add_world

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=30, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_settings(tmp_path_factory):
    """Keeps the tests' exports out of the user's own list."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CENOTE_SETTINGS", str(tmp_path_factory.mktemp("settings")))
        yield


@pytest.fixture
def make_world(tmp_path):
    """Makes an open, empty world with the built-in blocks. Keywords are fields of `Spec`."""
    worlds = []
    numbers = itertools.count()

    def make(width=200, height=200, **fields):
        worlds.append(World(add_world(tmp_path, f"world-{next(numbers)}", width, height, **fields)))
        return worlds[-1]

    yield make
    for world in worlds:
        world.close()


@pytest.fixture
def make_editor(make_world):
    return lambda *size, **fields: Editor(make_world(*size, **fields))


@pytest.fixture
def server(tmp_path):
    """A real server whose folder holds an empty 200 x 200 world called `test`."""
    folder = tmp_path / "worlds"
    folder.mkdir()
    add_world(folder)
    with Server(folder) as running:
        yield running
