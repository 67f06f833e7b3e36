import tracemalloc

import pytest

from cenote.errors import CenoteError
from cenote.world.codec import pack
from tests.helpers import cells, do, state
from tests.lab.scenes import stirred


def dot(editor, x, **fields):
    do(editor, "paint", value=1, points=[[x, 0]], **fields)


def painted(editor):
    return cells(editor.world)[0].nonzero()[0].tolist()


def test_undo_returns_to_before_the_edit_even_if_the_simulation_has_run(make_editor):
    editor = stirred(make_editor)
    do(editor, "step", count=3)
    before = state(editor.world)
    do(editor, "rectangle", value=0, box=[0, 20, 100, 10])
    do(editor, "step", count=20)
    after = state(editor.world)
    do(editor, "undo")
    assert state(editor.world) == before
    do(editor, "step", count=5)
    do(editor, "redo")
    assert state(editor.world) == after


def test_a_stroke_is_one_step_and_a_new_edit_ends_redo(make_editor):
    editor = make_editor()
    for x, stroke in ((1, "a"), (70, "a"), (3, "b")):
        dot(editor, x, stroke=stroke)
    do(editor, "undo")
    assert painted(editor) == [1, 70]
    do(editor, "undo")
    assert painted(editor) == []
    with pytest.raises(CenoteError, match="nothing to undo"):
        do(editor, "undo")
    dot(editor, 5)
    with pytest.raises(CenoteError, match="nothing to redo"):
        do(editor, "redo")


def test_any_entry_can_be_gone_to(make_editor):
    editor = make_editor()
    for x in range(4):
        dot(editor, x)
    ids = [0, *(entry.id for entry in editor.history.done)]
    for kept in (1, 3, 0, 4):
        do(editor, "go_to_edit", entry=ids[kept])
        assert painted(editor) == list(range(kept))
    with pytest.raises(CenoteError, match="no entry 99"):
        do(editor, "go_to_edit", entry=99)


def test_an_edit_that_fails_halfway_is_taken_back(make_editor):
    editor = make_editor()
    before = state(editor.world)

    def fail():
        with editor.history.edit("Half"):
            editor.world.write(editor.world.spec.plane("blocks"), editor.world.spec.bounds, 1)
            raise CenoteError("no")

    with pytest.raises(CenoteError):
        fail()
    assert (state(editor.world), editor.history.done) == (before, ())


def test_it_stores_changed_chunks_and_not_the_world(make_editor):
    editor = make_editor(1024, 1024)
    do(editor, "rectangle", value=2, box=[0, 0, 1024, 1024])
    dot(editor, 70)
    assert [key for _, key in editor.history.log.patch(editor.history.head).blobs] == [(1, 0)]


def test_the_oldest_entries_are_forgotten(make_editor):
    editor = make_editor(history_edits=3)
    for x in range(6):
        dot(editor, x)
    do(editor, "go_to_edit", entry=0)
    assert painted(editor) == [0, 1, 2]


def test_a_packed_chunk_takes_the_memory_that_the_bounds_count():
    pack(b"")
    tracemalloc.start()
    blobs = [pack(bytes(8192)) for _ in range(100)]
    taken, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert taken < sum(len(blob) + 200 for blob in blobs)
