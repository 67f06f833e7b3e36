import numpy as np
import pytest

from cenote.errors import Cancelled
from cenote.world.flood import flood
from cenote.world.grid import Rect, chunk_rect
from cenote.world.region import Region

SIDE = 192
WHOLE = Rect(0, 0, SIDE, SIDE)


def chunks_of(passable):
    return lambda key: passable[chunk_rect(key).within(WHOLE)]


def plain_flood(passable, start, bounds, upward):
    found, stack = np.zeros_like(passable), [start]
    while stack:
        x, y = stack.pop()
        if bounds.contains(x, y) and passable[y, x] and not found[y, x]:
            found[y, x] = True
            stack += [(x - 1, y), (x + 1, y), (x, y + 1)] + [(x, y - 1)] * upward
    return found


@pytest.mark.parametrize("upward", [True, False])
@pytest.mark.parametrize("seed", range(8))
def test_masks_and_runs_equal_a_plain_flood(seed, upward):
    random = np.random.default_rng(seed)
    passable = random.random((SIDE, SIDE)) < random.uniform(0.62, 0.95)
    passable[30:33, 60:70] = True
    bounds = Rect(*random.integers(0, 30, 2).tolist(), *random.integers(70, 160, 2).tolist())
    expected = plain_flood(passable, (64, 31), bounds, upward)

    region = flood((64, 31), chunks_of(passable), bounds, upward=upward)

    from_masks, from_runs = np.zeros_like(passable), np.zeros_like(passable)
    for key in region.parts:
        from_masks[chunk_rect(key).within(WHOLE)] = region.mask(key)
    for y, left, right in np.concatenate(list(region.runs())):
        from_runs[y, left:right] = True
    assert len(region) == expected.sum()
    assert (from_masks == expected).all()
    assert (from_runs == expected).all()


def test_runs_are_joined_across_chunks():
    region = flood((5, 7), chunks_of(np.ones((SIDE, SIDE), bool)), Rect(3, 7, 189, 2))
    assert [band.tolist() for band in region.runs()] == [[[7, 3, 192], [8, 3, 192]]]


def test_the_limit_is_exact_and_stops_the_search_early():
    asked = []

    def everywhere(key):
        asked.append(key)
        return np.ones((64, 64), bool)

    assert flood((0, 0), everywhere, Rect(0, 0, 32_768, 32_768), limit=5000) is None
    assert len(asked) == 2
    assert len(flood((0, 0), everywhere, Rect(0, 0, 100, 50), limit=5000)) == 5000
    assert flood((0, 0), everywhere, Rect(0, 0, 100, 50), limit=4999) is None


@pytest.mark.parametrize("start", [(0, 0), (-1, 5), (5, SIDE)])
def test_a_closed_or_outside_start_gives_nothing(start):
    region = flood(start, chunks_of(~np.eye(SIDE, dtype=bool)), WHOLE)
    assert (len(region), list(region.runs())) == (0, [])


def test_progress_can_cancel():
    def cancel(label, share):
        raise Cancelled

    with pytest.raises(Cancelled):
        flood((0, 0), chunks_of(np.ones((SIDE, SIDE), bool)), WHOLE, progress=cancel)


@pytest.mark.parametrize("seed", range(12))
def test_naming_the_clear_chunks_changes_nothing(seed):
    rng = np.random.default_rng(seed)
    kinds = rng.choice([0, 0.55, 1, 1], (7, 9))
    kinds[3, 4] = 1
    passable = rng.random((7 * 64, 9 * 64)) < kinds.repeat(64, 0).repeat(64, 1)
    clear = [sum(1 << int(x) for x in np.flatnonzero(row == 1)) for row in kinds]
    arguments = (270, 200), Region.of_mask(passable).mask, Rect(0, 0, 9 * 64, 7 * 64)
    plain = flood(*arguments)
    assert flood(*arguments, clear=clear, limit=len(plain)).parts == plain.parts
    assert flood(*arguments, clear=clear, limit=len(plain) - 1) is None
