from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cenote.edit import shapes
from cenote.errors import Cancelled, CenoteError
from cenote.world.fields import REACH
from cenote.world.grid import Rect
from cenote.world.region import Region
from tests.helpers import cells, do, grid, state

BOUNDS = Rect(0, 0, 150, 100)
points = st.tuples(st.integers(-60, 210), st.integers(-60, 160))


def same(editor, text, layer="blocks"):
    assert cells(editor.world, layer).tolist() == grid(text).tolist()


def plain_line(start, end):
    length = max(abs(end[0] - start[0]), abs(end[1] - start[1]), 1)
    for step in range(length + 1):
        yield tuple(
            a + int(np.sign(b - a)) * int(Fraction(step * abs(b - a), length) + Fraction(1, 2))
            for a, b in zip(start, end, strict=True)
        )


@given(st.lists(points, min_size=1, max_size=4), st.integers(1, 70), st.sampled_from(["round", "square"]))
def test_a_stroke_is_the_brush_put_on_every_cell_of_its_lines(path, size, shape):
    box = Rect(0, 0, size, size)
    brush = Region.covering(shapes.figure(box, shape, 0), box).read(box)
    expected = np.zeros((500, 500), bool)
    for start, end in zip(path, [*path[1:], path[-1]], strict=True):
        for x, y in plain_line(start, end):
            left, top = 120 + x - (size - 1) // 2, 120 + y - (size - 1) // 2
            expected[top : top + size, left : left + size] |= brush
    stroke = shapes.stroke(path, size, shape, BOUNDS)
    assert np.array_equal(stroke.read(BOUNDS), expected[120:220, 120:270])
    assert len(stroke) == expected[120:220, 120:270].sum()


def test_size_one_is_exactly_the_line(make_editor):
    editor = make_editor(7, 3)
    do(editor, "paint", value="stone", points=[[0, 0], [6, 2], [6, 0]])
    same(editor, "11....1 ..111.1 .....11")


def test_brush_shapes(make_editor):
    editor = make_editor(14, 5)
    do(editor, "paint", value=1, points=[[2, 2]], size=5)
    do(editor, "paint", value=2, points=[[7, 2]], size=3)
    do(editor, "paint", value=3, points=[[11, 1]], size=4, shape="square")
    same(editor, ".111......3333 11111..2..3333 11111.222.3333 11111..2..3333 .111..........")


def test_far_away_points_are_clipped_without_bending_the_line(make_editor):
    editor = make_editor(4, 4)
    do(editor, "paint", value=1, points=[[-REACH, -REACH], [REACH, REACH], [REACH, -5], [-REACH, -5]])
    same(editor, "1... .1.. ..1. ...1")


def test_an_endless_scribble_is_refused(make_editor):
    with pytest.raises(CenoteError, match="send it in parts"):
        do(make_editor(32768, 32768), "paint", value=1, size=256, points=[[0, 0], [32767, 32767]] * 500)


@pytest.mark.parametrize(
    ("op", "fields", "cause"),
    [
        ("rectangle", {"box": [0, 0, 10**9, 10**9]}, "box"),
        ("ellipse", {"box": [0, 0, 9, 9], "outline": 10**9}, "outline"),
        ("paint", {"points": [[0, 0]] * 100_001}, "points"),
        ("spray", {"points": [[0, 0]], "density": 2}, "density"),
        ("fill", {"at": [0, 0], "selection": [{"box": [0, 0, 32768, 32768]}] * 9}, "too long or intricate"),
        ("fill", {"at": [0, 0], "selection": [{"wand": [x, 0]} for x in range(300)]}, "at most 256"),
    ],
)
def test_absurd_sizes_and_counts_are_refused_before_any_work(make_editor, op, fields, cause):
    editor = make_editor(32768, 32768)
    editor.progress = lambda label, share: pytest.fail(f"it began {label}")
    with pytest.raises(CenoteError, match=cause):
        do(editor, op, value=1, **fields)


def test_rectangles_and_ellipses(make_editor):
    editor = make_editor(12, 5)
    do(editor, "rectangle", value=1, box=[-1, 0, 5, 4], outline=1)
    do(editor, "ellipse", value=2, box=[5, 0, 7, 5], outline=1)
    do(editor, "rectangle", value=3, box=[0, 4, 2, 90])
    same(editor, "1111...222.. ...1..2...2. ...1.2.....2 1111..2...2. 33.....222..")


@given(st.integers(1, 90), st.integers(1, 90), st.integers(0, 9))
def test_an_ellipse_is_symmetric_touches_its_box_and_has_a_closed_rim(width, height, outline):
    box = Rect(3, 4, width, height)
    whole, rim = (Region.covering(shapes.figure(box, "round", t), BOUNDS).read(box) for t in (0, outline))
    assert np.array_equal(rim, rim[::-1, ::-1])
    assert whole.any(axis=0).all() and whole.any(axis=1).all()
    outside = np.pad(~whole, 1, constant_values=True)
    exposed = whole & (outside[:-2, 1:-1] | outside[2:, 1:-1] | outside[1:-1, :-2] | outside[1:-1, 2:])
    assert np.array_equal(rim, exposed) if outline == 1 else (rim >= exposed).all() and (rim <= whole).all()


def test_blocks_remove_liquid_and_liquid_stays_out_of_blocks(make_editor):
    editor = make_editor(5, 1)
    do(editor, "paint", value=1, points=[[0, 0]])
    do(editor, "paint", layer="liquids", value="oil", points=[[0, 0], [4, 0]])
    do(editor, "paint", value=1, points=[[3, 0]])
    same(editor, ".33.3", "liquids")


def test_masks_and_selections_limit_painting(make_editor):
    editor = make_editor(6, 1)
    row = {"points": [[0, 0], [5, 0]]}
    do(editor, "paint", value=1, points=[[1, 0], [2, 0]])
    do(editor, "paint", value=2, only=0, selection=[{"box": [0, 0, 5, 1]}], **row)
    same(editor, "21122.")
    do(editor, "paint", value=3, only="stone", **row)
    do(editor, "paint", value=4, selection=[], **row)
    same(editor, "23322.")


def test_fill_crosses_chunks_but_not_diagonals_or_the_edge(make_editor):
    editor = make_editor(150, 150)
    do(editor, "paint", value=1, points=[[0, 0], [149, 149]])
    do(editor, "fill", value=2, at=[5, 0])
    assert np.array_equal(cells(editor.world), 2 * np.triu(np.ones((150, 150)), 1) + np.eye(150))
    assert not editor.world.read(1, Rect(0, 0, 192, 192))[:, 150:].any()
    do(editor, "fill", layer="liquids", value=1, at=[0, 5])
    assert np.array_equal(cells(editor.world, "liquids"), np.tril(np.ones((150, 150)), -1))


def test_fill_cannot_leave_the_selection_and_come_back(make_editor):
    editor = make_editor(5, 1)
    do(editor, "fill", value=1, at=[0, 0], selection=[{"box": [0, 0, 2, 1]}, {"box": [3, 0, 2, 1]}])
    same(editor, "11...")


def test_replace_reaches_everywhere(make_editor):
    editor = make_editor(70, 2)
    for x in (0, 69):
        do(editor, "paint", value=1, points=[[x, 0]])
    do(editor, "replace", old="stone", value=2)
    do(editor, "replace", old=0, value=3)
    same(editor, f"2{'3' * 68}2 {'3' * 70}")
    assert np.count_nonzero(editor.world.cells(1, (1, 0))) == 12


def test_spray_follows_its_seed_and_density(make_editor):
    def sprayed(seed):
        editor = make_editor(100, 100)
        do(editor, "spray", value=1, points=[[50, 50]], size=200, density=0.3, seed=seed)
        return cells(editor.world)

    assert np.array_equal(sprayed(1), sprayed(1))
    assert 0.28 < sprayed(1).mean() < 0.32
    assert 0.07 < (sprayed(1) & sprayed(2)).mean() < 0.11


def test_a_stroke_in_batches_is_one_undo_step(make_editor):
    editor = make_editor()
    first = state(editor.world)
    for x in range(0, 150, 30):
        do(editor, "paint", value=1, points=[[x, 60], [x + 30, 66]], size=5, stroke="a")
    do(editor, "undo")
    assert state(editor.world) == first


def test_a_cancelled_fill_changes_nothing(make_editor):
    editor = make_editor()
    first = state(editor.world)

    def cancel_half_way(label, share):
        if label == "Painting" and share > 0.5:
            raise Cancelled

    editor.progress = cancel_half_way
    with pytest.raises(Cancelled):
        do(editor, "fill", value=1, at=[0, 0])
    assert state(editor.world) == first


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"value": 60000}, "unknown block 60000"),
        ({"value": -1}, "unknown block -1"),
        ({"layer": "roof"}, "unknown layer 'roof'"),
        ({"layer": "liquids", "value": "stone"}, "unknown liquid 'stone'"),
        ({"layer": "walls"}, "'walls' is locked"),
        ({"size": 10**6}, "size"),
        ({"points": []}, "points"),
        ({"selection": [{}]}, "one of"),
        ({"selection": [{"wand": [-1, 0]}]}, "outside the world"),
    ],
)
def test_bad_painting_names_its_cause(make_editor, fields, cause):
    editor = make_editor()
    do(editor, "set_layer", layer="walls", locked=True)
    before = state(editor.world)
    with pytest.raises(CenoteError, match=cause):
        do(editor, "paint", **{"value": 1, "points": [[1, 1]], **fields})
    assert state(editor.world) == before
