import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cenote.entities.body import Body
from cenote.entities.colliders import Colliders, rectangles, rectangles_of_chunks
from cenote.world.entity import Entity
from cenote.world.grid import Rect, chunk_rect
from cenote.world.spec import BLOCKS, LIQUIDS, WALLS
from tests.helpers import grid


def rectangles_of(colliders, key):
    numbers = np.frombuffer(colliders.of(key).rectangles, np.uint8).reshape(-1, 4).tolist()
    origin = chunk_rect(key)
    return [Rect(origin.x + x, origin.y + y, width, height) for x, y, width, height in numbers]


def coverage(rects, shape):
    counts = np.zeros(shape, int)
    for rect in rects:
        counts[rect.y : rect.bottom, rect.x : rect.right] += 1
    return counts


def test_rectangles_are_merged():
    solid = grid("11.1 11.1 1111") > 0
    assert rectangles(solid) == [(0, 0, 2, 3), (3, 0, 1, 3), (2, 2, 1, 1)]
    assert rectangles(np.ones((64, 64), bool)) == [(0, 0, 64, 64)]


@given(st.integers(1, 90), st.integers(1, 90), st.floats(0, 1), st.integers(0, 999))
def test_rectangles_cover_each_solid_cell_once(width, height, density, seed):
    solid = np.random.default_rng(seed).random((height, width)) < density
    assert (coverage(rectangles(solid), solid.shape) == solid).all()


def test_chunk_colliders_follow_edits(make_world):
    world, random = make_world(150, 100), np.random.default_rng(1)
    colliders = Colliders(world)
    for _ in range(5):
        patch = Rect(*random.integers(0, 90, 2).tolist(), 70, 40)
        world.write(BLOCKS, patch, random.integers(0, 3, (40, 70)))
        rects = [rect for key in world.spec.area.positions() for rect in rectangles_of(colliders, key)]
        assert (coverage(rects, (100, 150)) == (world.read(BLOCKS, world.spec.bounds) > 0)).all()


def test_only_a_change_of_its_own_blocks_rebuilds_a_collider(make_world):
    world = make_world()
    colliders = Colliders(world)
    first = colliders.of((0, 0))
    world.write(LIQUIDS, Rect(3, 3, 1, 1), 1)
    world.write(WALLS, Rect(3, 3, 1, 1), 1)
    world.write(BLOCKS, Rect(64, 3, 1, 1), 1)
    assert colliders.of((0, 0)) is first
    world.write(BLOCKS, Rect(63, 3, 1, 1), 1)
    assert colliders.touch(63, 3, 63, 3)
    world.rollback()
    assert not colliders.touch(63, 3, 63, 3)


def test_colliders_stay_within_their_bound(make_world):
    world = make_world(640, 64)
    world.write(BLOCKS, Rect(0, 5, 640, 1), 1)
    colliders = Colliders(world, limit=3)
    assert all(colliders.touch(x, 5, x, 5) for x in range(640))
    assert len(colliders) == 3


@pytest.mark.parametrize("seed", range(4))
def test_a_slide_stops_where_the_rectangles_say(make_world, seed):
    world, random = make_world(150, 140), np.random.default_rng(seed)
    world.write(BLOCKS, world.spec.bounds, (random.random((140, 150)) < 0.01).astype(int))
    colliders = Colliders(world)
    walls = [Rect(-1, 0, 1, 140), Rect(150, 0, 1, 140), Rect(0, -1, 150, 1), Rect(0, 140, 150, 1)]
    walls += [rect for key in world.spec.area.positions() for rect in rectangles_of(colliders, key)]
    low = np.array(walls)[:, :2]
    high = low + np.array(walls)[:, 2:]
    tried = 0
    for _ in range(300):
        centre, half = random.uniform(5, 135, 2), random.uniform(0.2, 3, 2)
        overlaps = (centre - half < high) & (centre + half > low)
        body = Body(Entity(1, "crate", *centre, *(2 * half)))
        assert body.fits(colliders, body.x, body.y) != overlaps.all(axis=1).any()
        if overlaps.all(axis=1).any():
            continue
        tried += 1
        axis, distance = random.integers(2), random.uniform(-200, 200)
        in_line = overlaps[:, 1 - axis]
        most = low[in_line & (low[:, axis] > centre[axis]), axis].min() - half[axis]
        least = high[in_line & (high[:, axis] < centre[axis]), axis].max() + half[axis]
        hit = (body.slide_x, body.slide_y)[axis](colliders, distance)
        assert (body.x, body.y)[axis] == pytest.approx(np.clip(centre[axis] + distance, least, most))
        assert hit != (least < centre[axis] + distance < most)
    assert tried > 150


@pytest.mark.parametrize("size", [0.3, 1.0, 1.7, 2.0])
def test_nothing_snags_on_a_chunk_border(make_world, size):
    world = make_world(200, 200)
    world.write(BLOCKS, Rect(0, 192, 200, 1), 1)
    world.write(BLOCKS, Rect(192, 0, 1, 200), 1)
    colliders = Colliders(world)
    body = Body(Entity(1, "crate", 2, 192 - size / 2, size, size))
    for _ in range(600):
        assert body.slide_y(colliders, 0.1)
        assert not body.slide_x(colliders, 0.31)
    body.slide_x(colliders, 50)
    for _ in range(600):
        assert body.slide_x(colliders, 0.1)
        assert not body.slide_y(colliders, -0.31)


def test_many_chunks_at_once_get_the_rectangles_that_each_does_alone():
    shares = np.array([0, 0.1, 0.5, 0.9, 0.99, 1])[:, None, None]
    solid = np.random.default_rng(0).random((6, 64, 64)) < shares
    wanted = [[place, *rect] for place, chunk in enumerate(solid) for rect in rectangles(chunk)]
    assert rectangles_of_chunks(solid).tolist() == wanted
