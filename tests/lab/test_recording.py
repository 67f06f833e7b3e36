"""Recordings are read back with Pillow and csv, and held against the world itself."""

import csv

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image, ImageSequence

from cenote.edit.editor import Editor
from cenote.entities.picture import draw_entities
from cenote.errors import Cancelled, CenoteError
from cenote.lab.animation import write_apng, write_gif
from cenote.lab.recording import Plan, record
from cenote.tiles.look import Look
from cenote.world.grid import Rect
from tests.helpers import cells, cenote, do, state
from tests.lab.scenes import stirred
from tests.pictures import render

REGION = Rect(10, 0, 70, 40)


def frames(path):
    with Image.open(path) as image:
        return [np.array(frame.convert("RGBA")) for frame in ImageSequence.Iterator(image)]


def record_from(editor, out, plan, **options):
    with (run := editor.run.copy()).world:
        record(run, out, plan, **options)


def picture(world):
    layers = Image.fromarray(render(Look(world), REGION))
    pixels = np.array(Image.alpha_composite(Image.new("RGBA", layers.size, world.spec.background), layers))
    draw_entities(pixels, world, REGION)
    return pixels.astype(int)


@pytest.mark.parametrize(("write", "name"), [(write_gif, "a.gif"), (write_apng, "a.png")])
def test_frames_come_back_exactly(tmp_path, write, name):
    random = np.random.default_rng(0)
    colours = np.c_[random.integers(0, 256, (255, 3)), np.full(255, 255)].astype(np.uint8)
    film = [colours[random.integers(0, 255, (40, 50))]] * 2
    for _ in range(4):
        film.append(np.where(random.random((40, 50, 1)) < 0.01, colours[random.integers(255)], film[-1]))
    with (tmp_path / name).open("wb") as file:
        write(file, film, len(film), 25)
    assert np.array_equal(frames(tmp_path / name), film)
    with Image.open(tmp_path / name) as image:
        assert (image.info["duration"], image.info["loop"]) == (40, 0)


def test_a_gif_approximates_more_colours_than_it_can_hold(tmp_path):
    y, x = np.mgrid[:64, :64] * 4
    gradient = np.dstack([x, y, 0 * x, 0 * x + 255]).astype(np.uint8)
    with (tmp_path / "a.gif").open("wb") as file:
        write_gif(file, [gradient], 1, 25)
    assert np.abs(frames(tmp_path / "a.gif")[0].astype(int) - gradient).max() <= 16


@pytest.mark.parametrize("stepwise", [True, False])
def test_the_past_is_recorded_as_it_happened_and_the_future_as_it_will(make_editor, tmp_path, stepwise):
    editor, seen = stirred(make_editor), []
    editor.run.stepwise = stepwise
    for step in range(0, 13, 2):
        if step == 4:
            do(editor, "paint", layer="blocks", value=1, points=[[30, 10], [60, 10]], size=3)
        seen.append(picture(editor.world))
        if step == 8:
            do(editor, "back", count=2)
            before = state(editor.world)
            record_from(editor, tmp_path / "a.png", Plan("png", 12, REGION, first=0, every=2, scale=8))
            assert state(editor.world) == before
            do(editor, "seek", step=8)
        do(editor, "step", count=2)
    assert np.abs(np.array(frames(tmp_path / "a.png")) - seen).max() <= 2


@pytest.mark.parametrize("every", [1, 7])
def test_steps_taken_in_one_leap_are_recorded_one_by_one(make_editor, tmp_path, every):
    editor, plan = stirred(make_editor), Plan("csv", 28, first=2, every=every)
    record_from(editor, tmp_path / "ahead.csv", plan)
    do(editor, "step", count=12)
    do(editor, "step", count=12)
    record_from(editor, tmp_path / "behind.csv", plan)
    assert (tmp_path / "behind.csv").read_text() == (tmp_path / "ahead.csv").read_text()


def test_the_command_line_counts_a_region_and_leaves_the_world_alone(make_editor, tmp_path):
    editor = stirred(make_editor)
    world, out = editor.world, tmp_path / "counts.CSV"
    world.set_spec(
        replace(world.spec, liquids=(replace(world.spec.liquids[0], name="=水"), *world.spec.liquids[1:]))
    )
    world.commit()
    done = cenote("record", world.store.path, out, "--from", 2, "--steps", 3, "--region", "10,0,70,40")
    assert done.returncode == 0, done.stderr
    header, *rows = csv.reader(out.read_text(encoding="utf-8").splitlines())
    assert header[:3] + header[-1:] == ["step", "'=水", "glowing algae", "moving"]
    do(editor, "step")
    for row in rows:
        moved = len(editor.run.flow.step(trace=True).trace.moves(REGION))
        amounts = np.bincount(cells(world, "liquids")[:40, 10:80].ravel(), minlength=7)[1:]
        assert list(map(int, row)) == [world.step, *amounts, moved]
    assert len(rows) == 4


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        (Plan("gif", 5, Rect(500, 0, 9, 9)), "outside the world"),
        (Plan("gif", 5, scale=200), "too large"),
        (Plan("png", 50_000), "at most 10,000 frames"),
        (Plan("csv", 5, first=0), "step 0 is gone"),
        (Plan("csv", 5, first=10**12), "at most"),
    ],
)
def test_bad_plans_are_refused(make_editor, tmp_path, plan, cause):
    editor = stirred(make_editor)
    do(editor, "step")
    with pytest.raises(CenoteError, match=cause):
        record(Editor(editor.world).run, tmp_path / "out", plan)
    assert not (tmp_path / "out").exists()


def test_a_cancelled_recording_leaves_no_file(make_editor, tmp_path):
    def cancel_halfway(label, share):
        if share > 0.5:
            raise Cancelled

    (folder := tmp_path / "out").mkdir()
    with pytest.raises(Cancelled):
        record_from(stirred(make_editor), folder / "a.gif", Plan("gif", 6, scale=1), progress=cancel_halfway)
    assert not list(folder.iterdir())
