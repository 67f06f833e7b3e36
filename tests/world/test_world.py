"""Chunks, their events, and the file."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cenote.errors import CenoteError
from cenote.world.grid import CHUNK, Rect
from cenote.world.spec import BLOCKS, LIQUIDS, WALLS, Spec
from cenote.world.world import World
from tests.helpers import cells

rects = st.builds(Rect, st.integers(-20, 150), st.integers(-20, 90), st.integers(1, 140), st.integers(1, 90))


@given(st.lists(st.tuples(st.sampled_from([BLOCKS, WALLS, LIQUIDS]), rects, st.integers(0, 3)), max_size=12))
def test_writes_equal_plain_arrays_even_with_one_chunk_in_memory(tmp_path_factory, writes):
    path = tmp_path_factory.mktemp("world") / "w.cenote"
    with World.create(path, Spec(150, 70)):
        pass
    plain = {plane: np.zeros((70, 150), int) for plane in (BLOCKS, WALLS, LIQUIDS)}
    with World(path, memory=1) as world:
        for plane, rect, value in writes:
            world.write(plane, rect, value)
            plain[plane][max(0, rect.y) : max(0, rect.bottom), max(0, rect.x) : max(0, rect.right)] = value
            plain[LIQUIDS][plain[BLOCKS] > 0] = 0
        assert len(world.chunks.loaded) <= 1
        world.commit()
    with World(path, writable=False) as world:
        for plane, expected in plain.items():
            assert np.array_equal(world.read(plane, world.spec.bounds), expected)


def test_a_change_raises_one_event_a_chunk_and_none_if_nothing_differs(make_world):
    world, updates = make_world(), []
    world.chunk_updated.connect(updates.append)
    for _ in range(2):
        world.write(BLOCKS, Rect(60, 60, 10, 2), 1)
    assert [(update.plane, update.key) for update in updates] == [(BLOCKS, (0, 0)), (BLOCKS, (1, 0))]


def test_a_chunk_that_is_emptied_costs_nothing(make_world):
    world = make_world()
    for value, stored in ((1, 16), (0, 0)):
        world.write(BLOCKS, world.spec.bounds, value)
        world.commit()
        assert world.store.query("SELECT count(*) FROM chunks") == [(stored,)]


def test_memory_is_bounded_while_a_big_world_is_read(tmp_path):
    with World.create(tmp_path / "w.cenote", Spec(1024, 1024)) as draft:
        draft.write(BLOCKS, draft.spec.bounds, 1)
    with World(tmp_path / "w.cenote", memory=10 * 2 * CHUNK * CHUNK) as world:
        assert not world.chunks.loaded
        assert cells(world).all()
        assert len(world.chunks.loaded) == 10


def test_a_reader_keeps_its_moment_and_a_rollback_returns_to_the_last_commit(make_world):
    world = make_world()
    with World(world.store.path, writable=False) as reader:
        world.write(BLOCKS, Rect(0, 0, 1, 1), 1)
        world.commit()
        assert not cells(reader).any()
    world.write(BLOCKS, Rect(0, 0, 5, 5), 2)
    world.step = 9
    world.rollback()
    assert (cells(world).sum(), world.step) == (1, 0)


@pytest.mark.parametrize("content", [b"", b"not a database, but long enough to be looked at " * 40])
def test_a_file_that_is_not_a_world_is_refused_untouched(tmp_path, content):
    path = tmp_path / "w.cenote"
    path.write_bytes(content)
    with pytest.raises(CenoteError, match="is not a Cenote world"):
        World(path)
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("w.cenote", content)]
