"""The history as the file keeps it: reopening, designs and runs, cut-off futures, several people, bounds."""

import base64
import io
import json

import numpy as np
import pytest
from PIL import Image

import cenote as api
from cenote.edit.command import parse
from cenote.edit.editor import Editor
from cenote.errors import CenoteError
from cenote.world.world import World
from tests.helpers import cells, cenote, do, state
from tests.lab.scenes import stirred
from tests.server import add_world


def dot(editor, x, value=1, by=None, **fields):
    editor.execute(parse({"op": "paint", "value": value, "points": [[x, 0]], **fields}), by)


def ask(editor, by, op, **fields):
    editor.execute(parse({"op": op, **fields}), by)


def row(editor, length=6):
    return "".join(map(str, cells(editor.world)[0, :length])).replace("0", ".")


@pytest.fixture
def reopened():
    worlds = []

    def reopen(editor):
        editor.world.close()
        worlds.append(World(editor.world.store.path))
        return Editor(worlds[-1])

    yield reopen
    for world in worlds:
        world.close()


def test_undo_redo_and_rewind_work_after_reopening(make_editor, reopened):
    editor = stirred(make_editor)
    start = state(editor.world)
    dot(editor, 1)
    design = state(editor.world)
    do(editor, "step", count=9)
    end = state(editor.world)
    for op, expected in (("undo", start), ("redo", end), ("rewind", design), ("undo", start)):
        do(editor := reopened(editor), op)
        assert state(editor.world) == expected


def test_the_command_line_and_python_share_the_history(tmp_path):
    path = add_world(tmp_path)
    lines = [
        {"op": "paint", "layer": layer, "value": 1, "points": [[3, 3]]} for layer in ("walls", "liquids")
    ]
    assert cenote("edit", path, "-", stdin="\n".join(map(json.dumps, lines))).returncode == 0
    for _ in range(2):
        assert cenote("step", path, "--steps", 5).returncode == 0
    assert cenote("edit", path, "-", stdin='{"op": "rewind"}').returncode == 0
    with api.open_world(path) as world:
        assert (world.info()["step"], world.cells("liquids")[3, 3]) == (0, 1)
        world.do("undo")
        assert (world.cells("liquids").any(), world.cells("walls")[3, 3]) == (False, 1)


def test_a_kept_run_becomes_the_design(make_editor, reopened):
    editor = stirred(make_editor)
    do(editor, "step", count=4)
    editor = reopened(editor)
    assert editor.history.has_moved_on
    do(editor, "keep")
    kept = state(editor.world)
    editor = reopened(editor)
    assert not editor.history.has_moved_on
    do(editor, "step", count=4)
    do(editor, "rewind")
    assert state(editor.world) == kept


@pytest.mark.parametrize("going", [{"op": "rewind"}, {"op": "back", "count": 7}])
def test_edits_crossed_by_going_back_outlast_hiding_a_layer_and_reopening(make_editor, reopened, going):
    editor = stirred(make_editor)
    do(editor, "step", count=5)
    dot(editor, 1, value=5)
    edited = state(editor.world)[1:]
    do(editor, going["op"], **{name: going[name] for name in going.keys() - {"op"}})
    assert cells(editor.world)[0, 1] != 5
    do(editor, "set_layer", layer="walls", visible=False)
    do(editor := reopened(editor), "redo")
    assert state(editor.world)[1:] == edited
    assert not editor.world.spec.layers[0].visible


@pytest.mark.parametrize("change", [{"visible": False}, {"locked": True}, {"opacity": 0.5}])
def test_hiding_locking_or_fading_keeps_redo_and_can_be_undone(make_editor, change):
    editor = make_editor()
    layers = editor.world.spec.layers
    dot(editor, 1)
    do(editor, "undo")
    do(editor, "set_layer", layer="walls", **change)
    do(editor, "undo")
    assert editor.world.spec.layers == layers
    do(editor, "redo")
    assert editor.world.spec.layers != layers
    do(editor, "redo")
    assert row(editor) == ".1...."


def test_a_future_that_an_edit_cuts_off_can_be_restored_and_the_present_becomes_one(make_editor, reopened):
    editor = make_editor()
    for x in range(3):
        dot(editor, x)
    do(editor, "undo")
    do(editor, "undo")
    dot(editor, 5)
    for edits, expected in ((2, "111..."), (1, "1....1")):
        (future,) = (editor := reopened(editor)).history.cut_off()
        do(editor, "go_to_edit", entry=future[-1].id)
        assert (len(future), row(editor)) == (edits, expected)


def test_a_personal_undo_leaves_what_others_have_changed_since(make_editor):
    editor = make_editor()
    dot(editor, 0, 1, "one")
    ask(editor, "one", "paint", value=2, points=[[1, 0], [3, 0]])
    dot(editor, 2, 3, "two")
    for op, expected in (("undo", "1.3..."), ("undo", "..3..."), ("redo", "1.3..."), ("redo", "1232..")):
        ask(editor, "one", op, mine=True)
        assert row(editor) == expected
    with pytest.raises(CenoteError, match="nothing of yours"):
        ask(editor, "three", "undo", mine=True)


def test_a_personal_undo_is_refused_if_others_have_built_on_the_edit(make_editor):
    editor = make_editor()
    ask(editor, "one", "add_layer", name="front")
    dot(editor, 1, by="two", layer="front")
    with pytest.raises(CenoteError, match="later edits build on"):
        ask(editor, "one", "undo", mine=True)


def test_two_strokes_at_once_are_one_entry_each(make_editor):
    editor = make_editor()
    for x in range(3):
        dot(editor, x, 1, "one", stroke="s")
        dot(editor, 5 - x, 2, "two", stroke="s")
    for op, expected in (("undo", "111..."), ("undo", "......"), ("redo", "111..."), ("redo", "111222")):
        do(editor, op)
        assert row(editor) == expected
    ask(editor, "one", "cancel_stroke", stroke="s")
    assert row(editor) == "...222"


def test_opening_reads_no_patch(make_editor, reopened):
    editor = make_editor()
    for x in range(5):
        dot(editor, x)
    editor.world.close()
    with World(editor.world.store.path) as world:
        statements = []
        world.store._db.set_trace_callback(statements.append)
        assert len(Editor(world).history.done) == 5
    assert not [sql for sql in statements if "patches" in sql]


def noise_sheet(seed):
    pixels = np.random.default_rng(seed).integers(0, 256, (256, 256, 3), np.uint8)
    Image.fromarray(pixels).save(png := io.BytesIO(), "PNG")
    return {"noise.png": base64.b64encode(png.getvalue()).decode()}


def test_replaced_sheets_count_towards_the_bound_and_compacting_drops_the_rest(tmp_path):
    path = add_world(tmp_path, history_megabytes=1)
    with api.open_world(path) as world:
        world.do("add_tileset", files=noise_sheet(0), cell_size=64, layout="plain")
        world.do("take_snapshot", name="first art")
        for seed in range(1, 20):
            world.do("replace_sheet", sheet="noise", files=noise_sheet(seed))
        world.do("undo")
    assert 1_000_000 < path.stat().st_size < 2_200_000
    done = cenote("compact", path)
    assert (done.returncode, path.stat().st_size < 750_000) == (0, True), done.stderr
    with api.open_world(path) as world:
        with pytest.raises(CenoteError, match="nothing to undo"):
            world.do("undo")
        world.do("restore_snapshot", name="first art")
        assert world.info()["damaged_parts"] == []


def test_a_huge_undo_shows_progress(make_editor):
    editor, labels = make_editor(2200, 2200), []
    do(editor, "rectangle", value=1, box=[0, 0, 2200, 2200])
    editor.progress = lambda label, share: labels.append(label)
    do(editor, "undo")
    assert labels.count("Restoring chunks") == 35 * 35
