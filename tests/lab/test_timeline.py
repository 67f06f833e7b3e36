"""The timeline against remembered full states, with the history of edits mixed in."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cenote.edit.command import parse
from cenote.entities.kinds import new_entity
from cenote.errors import Cancelled, CenoteError, StorageError
from cenote.lab import timeline
from cenote.lab.simulation import Simulation
from cenote.world.grid import Rect
from cenote.world.spec import LIQUIDS
from tests.helpers import cells, do, state
from tests.lab.scenes import stirred


def extent(editor):
    return editor.run.timeline.span()[:2]


def paint(editor, x, **fields):
    do(editor, "paint", layer="blocks", value=1, points=[[x, 20]], size=5, **fields)


@pytest.fixture(params=[True, False], ids=["stepwise", "leaping"])
def editor(request, make_editor):
    editor = stirred(make_editor)
    editor.run.stepwise = request.param
    return editor


def test_every_step_can_be_reached_from_any_other(editor, make_editor):
    twin = stirred(make_editor).world
    simulation, states = Simulation(twin), [state(twin)]
    for _ in range(40):
        simulation.step(None)
        states.append(state(twin))
    assert states[0][2]["blocks"] != states[40][2]["blocks"], "a reaction should have made blocks"
    assert states[0][3] != states[40][3], "entities should have moved"
    do(editor, "step", count=40)
    for step in [40, 39, 3, 27, 0, 40, 12, 13]:
        do(editor, "seek", step=step)
        assert state(editor.world) == states[step]


def test_going_back_and_running_again_gives_the_same_world(editor):
    do(editor, "step", count=30)
    ending = state(editor.world)
    do(editor, "back", count=25)
    do(editor, "keep")
    do(editor, "step", count=25)
    assert state(editor.world) == ending


def test_running_in_the_past_replays_later_edits(editor):
    do(editor, "step", count=5)
    paint(editor, 30)
    do(editor, "step", count=5)
    ending = state(editor.world)
    do(editor, "seek", step=2)
    assert not editor.history.done
    do(editor, "step", count=8)
    assert state(editor.world) == ending
    assert len(editor.history.done) == 1


def test_an_undone_edit_is_not_replayed_but_can_be_redone(editor):
    paint(editor, 30)
    do(editor, "step", count=5)
    ending = state(editor.world)
    do(editor, "undo")
    do(editor, "step", count=9)
    assert not editor.history.done
    do(editor, "redo")
    assert state(editor.world) == ending
    assert extent(editor) == (0, 5)


def test_an_edit_in_the_past_cuts_off_the_future_and_keeps_the_past(editor):
    start = state(editor.world)
    do(editor, "step", count=20)
    do(editor, "seek", step=8)
    paint(editor, 30)
    assert extent(editor) == (0, 8)
    do(editor, "step", count=3)
    assert cells(editor.world)[20, 30] == 1
    do(editor, "seek", step=0)
    assert state(editor.world) == start


def test_rewind_goes_to_the_start_of_each_run_in_turn(editor):
    first = state(editor.world)
    do(editor, "step", count=6)
    paint(editor, 30)
    second = state(editor.world)
    do(editor, "step", count=6)
    for expected in (second, first, first):
        do(editor, "rewind")
        assert state(editor.world) == expected


def test_memory_stays_under_its_bound_and_rewind_reaches_a_start_that_has_left_it(editor, monkeypatch):
    monkeypatch.setattr(timeline, "MAX_BYTES", 50_000)
    paint(editor, 30)
    start = state(editor.world)
    for _ in range(120):
        do(editor, "step")
        assert editor.run.timeline.bytes <= 50_000
    first = extent(editor)[0]
    assert 1 < first < 115
    with pytest.raises(CenoteError, match=f"runs from {first} to 120"):
        do(editor, "seek", step=first - 1)
    do(editor, "rewind")
    assert state(editor.world) == start


def test_it_does_not_reach_past_what_the_history_has_forgotten(editor):
    do(editor, "set_world", history_edits=2)
    for x in (10, 20, 30, 40):
        do(editor, "step", count=2)
        paint(editor, x)
    assert extent(editor) == (4, 8)
    do(editor, "back", count=100)
    assert editor.world.step == 4


def test_a_rollback_starts_the_timeline_afresh(editor, monkeypatch):
    do(editor, "step", count=4)
    saved = state(editor.world)
    with monkeypatch.context() as patch, pytest.raises(StorageError):
        patch.setattr(editor.world.store, "commit", lambda: (_ for _ in ()).throw(StorageError("full")))
        do(editor, "step", count=4)
    assert extent(editor) == (4, 4)
    do(editor, "step", count=2)
    do(editor, "back", count=2)
    assert state(editor.world) == saved


def test_a_cancelled_settle_changes_nothing(editor):
    start, calls = state(editor.world), []

    def cancel_later(label, share):
        calls.append(label)
        if editor.world.step or len(calls) > 1:
            raise Cancelled

    editor.progress = cancel_later
    with pytest.raises(Cancelled):
        do(editor, "settle")
    assert state(editor.world) == start


def test_settling_is_one_moment_and_one_undo_step(editor):
    start = state(editor.world)
    answer = do(editor, "settle")
    assert answer == {"steps": editor.world.step, "at_rest": True}
    rested = state(editor.world)
    for op, expected in (("back", start), ("step", rested), ("undo", start)):
        do(editor, op)
        assert state(editor.world) == expected


@pytest.mark.parametrize("count", [-1, 10**9, 1.5, "many"])
def test_absurd_counts_are_refused(editor, count):
    with pytest.raises(CenoteError, match="count"):
        do(editor, "step", count=count)


ACTIONS = [
    "step",
    "step",
    "window",
    "edit",
    "stroke",
    "spec",
    "fail",
    "loose",
    "seek",
    "seek",
    "undo",
    "redo",
]


@settings(max_examples=25)
@given(seed=st.integers(0, 2**32), stepwise=st.booleans())
def test_any_mix_of_steps_edits_seeks_undos_and_redos(make_editor, seed, stepwise):
    random = np.random.default_rng(seed)
    editor = stirred(make_editor, 70, 40)
    editor.run.stepwise = stepwise
    world, edits = editor.world, editor.history

    def act(op, **fields):
        return editor.apply(parse({"op": op, **fields}))

    def now():
        return state(world), [entry.id for entry in edits.done]

    def branching_from(line):
        return {step: seen for step, seen in line.items() if step < world.step} | {world.step: now()}

    # The state seen at each step of the timeline; and by entry, the state before it and the line it was on.
    line, before, line_of = {0: now()}, {}, {}
    for action in random.choice(ACTIONS, 40):
        was, (first, last), point = now(), extent(editor), random.integers(0, 40, 2).tolist()
        line_of |= dict.fromkeys(was[1], line)
        editor.active = frozenset({(0, 0)}) if action == "window" else None
        if action in ("step", "window"):
            act("step", count=int(random.integers(1, 5)))
        elif action == "seek":
            act("seek", step=int(random.integers(first, last + 1)))
        elif action == "fail":
            with pytest.raises(CenoteError), edits.edit("Failing"):
                world.write(LIQUIDS, world.spec.bounds, 3)
                raise CenoteError("refused")
        elif action == "undo" and edits.done:
            act("undo")
            assert now() == before[was[1][-1]]
            line = branching_from(line)
        elif action == "redo" and edits.undone:
            act("redo")
            act("seek", step=world.step)  # Other edits of this step may still lie ahead.
            line = branching_from(line_of[edits.done[-1].id])
        elif action == "loose":
            with editor.run.timeline.meddling():
                world.add_entities([new_entity("crate", *point)])
            line = branching_from(line)
        elif action in ("spec", "edit", "stroke"):
            brush = {"layer": "liquids", "value": int(random.integers(7)), "points": [point], "size": 7}
            if action == "spec":
                act("set_world", drain_depth=int(random.integers(9)))
            else:
                act("paint", **brush, stroke="drag" if action == "stroke" else None)
            if now() != was:
                before.setdefault(edits.done[-1].id, was)
                line = branching_from(line)
        assert line.setdefault(world.step, now()) == now()
        assert act("ledger")["balanced"]
        assert extent(editor)[0] == first or action in ("undo", "redo"), "the past should stay reachable"
    first, last = extent(editor)
    for step in sorted(step for step in line if first <= step <= last):
        act("seek", step=step)
        assert now() == line[step]


def test_settling_under_another_model_is_still_one_undo_step(editor):
    before = state(editor.world)
    assert do(editor, "settle", model="level")["at_rest"]
    assert editor.world.spec.model == "level"
    do(editor, "undo")
    assert state(editor.world) == before


def test_the_windows_of_a_moving_camera_count_towards_the_bound(make_editor):
    run = make_editor(4096, 4096).run
    windows = [frozenset(Rect(x, 0, 40, 40).positions()) for x in range(5)]
    for window in windows:
        run.advance(1, window)
    (stretches,) = run.timeline.stretches.values()
    assert [stretch.active for stretch in stretches] == windows
    assert run.timeline.bytes > 4 * sum(map(len, windows))
