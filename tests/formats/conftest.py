import itertools

import pytest

from cenote.errors import CenoteError
from cenote.formats.importing import import_world
from cenote.formats.reading import ImportOptions
from cenote.world.world import World


@pytest.fixture
def imported(tmp_path):
    """Imports a file, and gives the open world and the report's text. Keywords are options."""
    worlds, numbers = [], itertools.count()

    def run(source, **options):
        path = tmp_path / f"imported-{next(numbers)}.cenote"
        report = import_world(source, path, ImportOptions(**options))
        worlds.append(World(path))
        return worlds[-1], report.text()

    yield run
    for world in worlds:
        world.close()


@pytest.fixture
def refusal(tmp_path):
    """The message with which a file is refused, having checked that nothing is left behind."""
    folder = tmp_path / "refused"
    folder.mkdir()

    def run(source, **options):
        with pytest.raises(CenoteError) as caught:
            import_world(source, folder / "world.cenote", ImportOptions(**options))
        assert list(folder.iterdir()) == []
        return str(caught.value)

    return run
