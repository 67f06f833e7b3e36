"""Traces, explanations, trails, the ledger and breakpoints, through their commands."""

import base64

import numpy as np
import pytest

from cenote.errors import CenoteError
from cenote.lab.ledger import Totals
from tests.helpers import cells, do, grid, state
from tests.lab.scenes import drawn, stirred

EVERYTHING = [0, 0, 200, 200]


def why(editor, *at):
    return " | ".join(reason["text"] for reason in do(editor, "explain", at=at)["reasons"])


def test_a_step_is_shown_phase_by_phase_while_the_world_stays_whole(make_editor):
    editor = drawn(make_editor, "3919. .9294 9999. 9999.", drain_depth=2)
    do(editor, "step")
    whole, shown = state(editor.world), {}
    for phase in ("fall", "drain", "react", "spread"):
        data = do(editor, "trace", box=[0, 0, 5, 4], phase=phase)["cells"]
        shown[phase] = np.frombuffer(base64.b64decode(data), np.uint8).reshape(4, 5).tolist()
    assert shown["fall"] == grid("..1.. 3.2.. ....4 .....").tolist()
    assert shown["drain"] == grid("..1.. 3.2.. ..... .....").tolist()
    assert shown["react"] == shown["spread"] == grid("..2.. 3.2.. ..... .....").tolist()
    assert do(editor, "trace", box=EVERYTHING)["counts"] == {"fall": 2, "drain": 1, "react": 1, "spread": 0}
    assert state(editor.world) == whole


def test_a_past_step_is_explained_as_it_was_when_it_ran(make_editor):
    editor = stirred(make_editor)
    do(editor, "step", count=4)
    do(editor, "trace", box=EVERYTHING)
    do(editor, "step")
    as_it_ran, then = do(editor, "trace", box=EVERYTHING), state(editor.world)
    do(editor, "step", count=20)
    do(editor, "seek", step=5)
    assert do(editor, "trace", box=EVERYTHING) == as_it_ran
    assert as_it_ran["moves"] and as_it_ran["drains"]
    assert state(editor.world) == then


def test_explanations(make_editor):
    editor = drawn(make_editor, ".1.939 999999")
    assert "take one" in why(editor, 1, 0)
    do(editor, "step")
    side = "left" if cells(editor.world, "liquids")[0, 0] else "right"
    assert f"the coin chose {side}" in why(editor, 1, 0)
    assert "blocked" in why(editor, 4, 0)
    assert why(editor, -1, 0) == "outside the world"
    editor.active = frozenset()
    do(editor, "step")
    assert "frozen" in why(editor, 4, 0)


def test_nothing_is_traced_unless_someone_looks(make_editor, monkeypatch):
    editor, traced = stirred(make_editor), []
    step = editor.run.flow.step
    monkeypatch.setattr(
        editor.run.flow,
        "step",
        lambda active, trace, progress=None: traced.append(trace) or step(active, trace),
    )
    do(editor, "step")
    do(editor, "explain", at=[5, 5])
    for _ in range(40):
        do(editor, "step")
    assert (traced[0], traced[2], traced[-1]) == (False, True, False)


def test_a_trail_follows_a_drop_through_rewinds_to_its_fate(make_editor):
    editor = drawn(make_editor, "1 . . . . .", drain_depth=1)
    do(editor, "step", count=8)
    do(editor, "seek", step=1)
    do(editor, "follow", at=[0, 1])
    do(editor, "step", count=2)
    assert do(editor, "trail") == {"first": 1, "places": [(0, 1), (0, 2), (0, 3)], "fate": None}
    do(editor, "seek", step=8)
    assert do(editor, "trail") == {"first": 1, "places": [(0, 1), (0, 2), (0, 3), (0, 4)], "fate": "drained"}
    do(editor, "seek", step=2)
    assert do(editor, "trail") == {"first": 1, "places": [(0, 1), (0, 2)], "fate": None}
    with pytest.raises(CenoteError, match="no liquid"):
        do(editor, "follow", at=[0, 0])


def test_the_ledger_balances_against_a_count_of_the_cells(make_editor):
    editor = stirred(make_editor)
    start = np.bincount(cells(editor.world, "liquids").ravel())
    do(editor, "step", count=10)
    do(editor, "ledger")
    before = np.bincount(cells(editor.world, "liquids").ravel())
    do(editor, "paint", layer="liquids", value=3, points=[[50, 10]], size=9)
    painted = np.bincount(cells(editor.world, "liquids").ravel()) - before
    do(editor, "settle", limit=30)
    ledger, now = do(editor, "ledger", samples=50), np.bincount(cells(editor.world, "liquids").ravel())
    for row, line in zip(ledger["liquids"], ledger["chart"]["amounts"], strict=True):
        liquid = row["id"]
        assert (row["start"], row["painted"], row["now"]) == (start[liquid], painted[liquid], now[liquid])
        assert row["start"] + row["painted"] + row["converted"] - row["drained"] == row["now"]
        assert (line[0], line[-1]) == (row["start"], row["now"])
        assert row["drained"] > 0
    assert ledger["liquids"][0]["converted"] == -ledger["liquids"][1]["converted"] < 0
    assert ledger["balanced"]


def test_the_ledger_notices_liquid_that_was_not_booked(make_editor, monkeypatch):
    editor = stirred(make_editor)
    do(editor, "ledger")
    monkeypatch.setattr(Totals, "of", lambda report: Totals())
    do(editor, "step", count=3)
    assert not do(editor, "ledger")["balanced"]


def test_a_run_pauses_when_liquid_reaches_a_marked_region(make_editor):
    editor = drawn(make_editor, "3. .. .1 .. .. .. .. ..")
    do(editor, "pause_when", regions=[{"box": [0, 5, 2, 3], "liquid": "oil"}])
    for _ in ("as it runs", "and as it is replayed"):
        assert do(editor, "step", count=100) == {"stopped": "oil reached the marked region at (0, 5)"}
        assert editor.world.step == 5
        assert do(editor, "step", count=10) is None
        do(editor, "rewind")


def test_a_run_pauses_on_a_reaction(make_editor):
    editor = drawn(make_editor, "1 . . . 2")
    do(editor, "pause_when", reaction=True)
    assert do(editor, "step", count=100) == {"stopped": "1 cell reacted"}
    assert editor.world.step == 3


@pytest.mark.parametrize(
    ("region", "cause"),
    [
        ({"box": [-9, 0, 4, 4]}, "outside the world"),
        ({"box": [0, 0, 2000, 2000]}, "at most"),
        ({"box": [0, 0, 4, 4], "liquid": "tea"}, "unknown liquid"),
    ],
)
def test_bad_breakpoints_are_refused(make_editor, region, cause):
    with pytest.raises(CenoteError, match=cause):
        do(make_editor(2000, 2000), "pause_when", regions=[region])


def test_a_step_that_also_holds_an_edit_can_be_examined(make_editor):
    editor = drawn(make_editor, "1.. ... ... ...")
    do(editor, "step", count=2)
    do(editor, "paint", value=1, points=[[2, 3]])
    assert [move[:4] for move in do(editor, "trace", box=[0, 0, 3, 4])["moves"]] == [[0, 1, 0, 2]]
    assert cells(editor.world)[3, 2] == 1
