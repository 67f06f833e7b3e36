import numpy as np
import pytest

from cenote.errors import CenoteError
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS
from tests.helpers import cells, do, grid, state
from tests.lab.scenes import drawn

CAVE = "9.....9 9.99.99 9.9...9 9999999"


def test_a_pour_goes_sideways_and_down_but_never_up(make_editor):
    editor = drawn(make_editor, "9.9...9 9.9.9.9 9...9.9 9999999")
    do(editor, "pour", at=[1, 1], value="oil")
    assert (cells(editor.world, "liquids") == grid("....... .3..... .333... .......")).all()


def test_other_liquid_is_a_wall(make_editor):
    editor = drawn(make_editor, "..1.. .11..")
    do(editor, "pour", at=[4, 0], value=4)
    assert (cells(editor.world, "liquids") == grid("..144 .1144")).all()


def test_max_fill_is_exact_and_a_refusal_changes_nothing(make_editor):
    editor = drawn(make_editor, CAVE)
    before = state(editor.world)
    with pytest.raises(CenoteError, match="more than 10 cells"):
        do(editor, "pour", at=[3, 0], value=1, max_fill=10)
    assert (state(editor.world), editor.history.done) == (before, ())
    do(editor, "pour", at=[3, 0], value=1, max_fill=11)
    assert np.count_nonzero(cells(editor.world, "liquids")) == 11


def test_the_preview_is_what_would_be_filled(make_editor):
    editor = drawn(make_editor, CAVE)
    preview = do(editor, "preview_pour", at=[4, 1])
    assert preview == {"cells": 4, "over": False, "runs": [1, 4, 1, 2, 3, 3], "reason": None}
    assert do(editor, "preview_pour", at=[4, 1], max_fill=3)["over"]
    assert not cells(editor.world, "liquids").any()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"at": [0, 0]}, "solid block"),
        ({"at": [1, 0]}, "already holds liquid"),
        ({"at": [3, 0]}, "outside the world"),
        ({"value": 99}, "99"),
        ({"value": 0}, "liquid"),
        ({"max_fill": 10**12}, "max_fill"),
    ],
)
def test_a_pour_that_cannot_be_says_why(make_editor, fields, cause):
    with pytest.raises(CenoteError, match=cause):
        do(drawn(make_editor, "91."), "pour", **{"at": [2, 0], "value": 1, **fields})


@pytest.mark.parametrize("shape", ["hall", "serpent"])
def test_a_cavity_of_500_000_cells_fills(make_editor, shape):
    editor = make_editor(1000, 500 if shape == "hall" else 1000)
    if shape == "serpent":
        for y in range(1, 1000, 2):
            editor.world.write(BLOCKS, Rect(y // 2 % 2, y, 999, 1), 1)
    do(editor, "pour", at=[0, 0], value=1, max_fill=600_000)
    assert (cells(editor.world, "liquids") == (cells(editor.world) == 0)).all()
    assert np.count_nonzero(cells(editor.world, "liquids")) >= 500_000
