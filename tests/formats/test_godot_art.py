"""A scene's animated and oversized tiles and its layers' looks, as the real Godot draws them."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.formats.export_scene import export, run
from tests.helpers import do
from tests.runtimes.godot.driver import godot
from tests.tiles.art import add, noise
from tests.tiles.test_art import OVERHANG, SHEET, TREE, encoded


@pytest.mark.parametrize("cell_shape", [(1, 1), (2, 1)])
def test_godot_draws_the_scene_as_the_picture_export_does(make_editor, tmp_path, cell_shape):
    editor, random = make_editor(40, 30, cell_size=4, cell_shape=cell_shape), np.random.default_rng(0)
    add(editor, SHEET[::2, ::2].repeat(2, 0).repeat(2, 1), cell_size=4)  # So that halving it loses nothing.
    frames = [{"index": 4, "ms": 1}, {"index": 5, "ms": 3_600_000}]
    do(editor, "set_tile", sheet="art", index=TREE, overhang=OVERHANG)
    do(editor, "set_tile", sheet="art", index=3, frames=frames)
    for layer in ("walls", "blocks"):
        for x, y in zip(random.integers(8, 20, 20).tolist(), range(4, 24), strict=True):
            tile, flip = f"art {random.choice([TREE, TREE, 3, 9])}", int(random.integers(8))
            do(editor, "paint", layer=layer, value=tile, points=[[x, y]], flip=flip)
    do(editor, "add_layer", name="hills", image=encoded(noise(7, 5, 1)), position=0)
    do(editor, "set_layer", layer="hills", offset=[-2, 7], repeat_x=True, parallax=[0.5, 1], opacity=0.5)
    do(editor, "set_layer", layer="walls", offset=[8, -4], tint="#ff8040")
    do(editor, "set_world", parallax_origin=[576, 324])
    (project := tmp_path / "game").mkdir()
    export(editor.world, project / "level.tscn")
    (project / "project.godot").write_text(
        "[rendering]\nenvironment/defaults/default_clear_color=Color(0,0,0,1)\n"
    )
    shutil.copy(Path(__file__).parent / "engines" / "godot_picture.gd", project)
    run(*godot(project, "--import"))
    run(*godot(project, "--rendering-method", "gl_compatibility", "-s", "godot_picture.gd", on_screen=True))

    do(editor, "set_tile", sheet="art", index=3, frames=frames[::-1])
    ours = Image.open(export(editor.world, tmp_path / "ours.png"))
    wanted = Image.alpha_composite(Image.new("RGBA", ours.size, "black"), ours)
    shown = Image.open(project / "shown.png").convert("RGBA").crop((0, 0, *ours.size))
    assert np.abs(np.asarray(wanted, int) - shown).max() <= 3
