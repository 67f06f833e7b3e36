import itertools
import shutil

import pytest

import cenote as api
from cenote.edit.editor import Editor
from cenote.merge.conflicts import resolve
from cenote.merge.merging import merge
from cenote.world.world import World
from tests.server import add_world


class Branches:
    """Makes versions of one world, and merges them."""

    def __init__(self, folder):
        self._folder, self._numbers = folder, itertools.count()
        self.start = add_world(folder, "start", 100, 100)

    def edited(self, source, *commands):
        path = shutil.copyfile(source, self._folder / f"{next(self._numbers)}.cenote")
        with api.open_world(path) as world:
            for command in commands:
                world.do(command["op"], **{name: command[name] for name in command.keys() - {"op"}})
        return path

    def merged(self, base, ours, theirs, prefer=None):
        path = self.edited(ours)
        with World(base, writable=False) as was, World(theirs, writable=False) as their, World(path) as world:
            with Editor(world).editing("Merge"):
                merge(was, world, their)
                if prefer:
                    resolve(world, world.spec.conflicts, prefer)
            world.commit()
        return path

    def of(self, ours, theirs, base=(), prefer=None):
        """From lists of commands. Returns the merged world, open."""
        start = self.edited(self.start, *base)
        return api.open_world(
            self.merged(start, self.edited(start, *ours), self.edited(start, *theirs), prefer)
        )


@pytest.fixture
def branches(tmp_path):
    return Branches(tmp_path)
