"""The timeline against remembered full states, with the history of edits mixed in."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cenote.edit.command import parse
from cenote.entities.kinds import new_entity
from cenote.errors import Cancelled, CenoteError, StorageError
from cenote.lab import difference, tape
from cenote.lab.simulation import Simulation
from cenote.world import history
from cenote.world.grid import Rect
from cenote.world.spec import LIQUIDS
from tests.helpers import cells, do, state
from tests.lab.scenes import stirred


def extent(editor):
    moments = editor.run.timeline.sync().moments
    return moments[0].step, moments[-1].step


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
    editor.run.timeline.tape.cut()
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


def test_an_edit_in_the_past_drops_the_future_and_keeps_the_past(editor):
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


def test_rewind_reaches_a_start_that_has_left_the_timeline(editor, monkeypatch):
    monkeypatch.setattr(tape, "MAX_MOMENTS", 10)
    paint(editor, 30)
    start = state(editor.world)
    for _ in range(30):
        do(editor, "step")
    with pytest.raises(CenoteError, match="runs from 21 to 30"):
        do(editor, "seek", step=20)
    do(editor, "rewind")
    assert state(editor.world) == start


def test_memory_stays_under_its_bound(editor, monkeypatch):
    monkeypatch.setattr(tape, "MAX_BYTES", 50_000)
    for _ in range(60):
        do(editor, "step")
        assert sum(moment.bytes for moment in editor.run.timeline.tape.moments) <= 50_000
    assert 0 < extent(editor)[0] < 55


def test_an_edit_too_large_to_keep_is_still_crossed(editor, monkeypatch):
    start = state(editor.world)
    do(editor, "step", count=3)
    with monkeypatch.context() as patch:
        patch.setattr(difference, "MAX_CHUNKS", 1)
        paint(editor, 64)
    ending = state(editor.world)
    for step, expected in ((0, start), (3, ending)):
        do(editor, "seek", step=step)
        assert state(editor.world) == expected


def test_it_does_not_reach_past_what_the_history_has_forgotten(editor, monkeypatch):
    monkeypatch.setattr(history, "MAX_ENTRIES", 2)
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
    assert [moment.active for moment in run.timeline.tape.moments[1:]] == windows
    assert run.timeline.tape.bytes > 4 * sum(map(len, windows))
