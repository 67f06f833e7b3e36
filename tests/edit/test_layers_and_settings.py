import numpy as np
import pytest

from cenote.errors import CenoteError
from cenote.world.entity import Entity
from cenote.world.grid import Rect
from cenote.world.springs import Spring
from tests.helpers import cells, do, state


def test_layers_are_added_changed_and_removed(make_editor):
    editor = make_editor()
    do(editor, "add_layer", name="vines")
    do(editor, "paint", layer="vines", value=1, points=[[1, 1]])
    do(editor, "set_layer", layer="vines", name="ツタ", position=0, opacity=0.5, visible=False)
    layer = editor.world.spec.layers[0]
    assert (layer.name, layer.opacity, layer.visible, layer.locked) == ("ツタ", 0.5, False, False)
    assert cells(editor.world, "ツタ")[1, 1] == 1
    do(editor, "remove_layer", layer="ツタ")
    do(editor, "add_layer", name="mist", position=1)
    assert list(editor.world.spec.planes) == ["walls", "mist", "blocks", "liquids"]
    assert not cells(editor.world, "mist").any()


@pytest.mark.parametrize(
    ("op", "fields", "cause"),
    [
        ("add_layer", {"name": "Walls"}, "already a layer"),
        ("add_layer", {"name": "liquids"}, "reserved"),
        ("add_layer", {"name": "  "}, "blank"),
        ("set_layer", {"layer": "blocks", "name": "rock"}, "cannot be renamed"),
        ("set_layer", {"layer": "liquids", "locked": True}, "not a tile layer"),
        ("remove_layer", {"layer": "blocks"}, "or removed"),
        ("resize", {"width": 40000, "height": 1}, "width"),
        ("set_world", {"background": "red"}, "background"),
    ],
)
def test_refusals(make_editor, op, fields, cause):
    editor = make_editor()
    before = state(editor.world)
    with pytest.raises(CenoteError, match=cause):
        do(editor, op, **fields)
    assert state(editor.world) == before


def test_only_the_given_settings_change(make_editor):
    editor = make_editor()
    do(editor, "set_world", drain_depth=0, model="level")
    spec = editor.world.spec
    assert (spec.drain_depth, spec.model, spec.cell_size) == (0, "level", 8)


@pytest.mark.parametrize(
    ("size", "anchor", "shift"),
    [
        ((70, 300), "top_left", (0, 0)),
        ((300, 231), "centre", (75, 45)),
        ((61, 90), "bottom_right", (-89, -50)),
        ((180, 70), "bottom_right", (30, -70)),
        ((100, 141), "bottom", (-25, 1)),
    ],
)
def test_resizing_moves_cells_and_entities_and_leaves_nothing_outside(make_editor, size, anchor, shift):
    editor = make_editor(150, 140)
    world, (dx, dy) = editor.world, shift
    random = np.random.default_rng(1)
    for plane in world.spec.planes.values():
        world.write(plane, Rect(0, 0, 150, 110), random.integers(0, 3, (110, 150)))
    entities = world.add_entities(Entity(0, "marker", x + 0.5, x + 0.5) for x in (3, 60, 100))
    wanted = {name: world.read(plane, Rect(-dx, -dy, *size)) for name, plane in world.spec.planes.items()}
    first = state(world)
    do(editor, "resize", width=size[0], height=size[1], anchor=anchor)
    moved = {(e.id, e.x + dx, e.y + dy) for e in entities if world.spec.bounds.contains(e.x + dx, e.y + dy)}
    assert {(e.id, e.x, e.y) for e in world.all_entities()} == moved
    do(editor, "resize", width=400, height=400)
    for name, expected in wanted.items():
        assert np.array_equal(cells(world, name), np.pad(expected, ((0, 400 - size[1]), (0, 400 - size[0]))))
    do(editor, "undo")
    do(editor, "undo")
    assert state(world) == first


@pytest.mark.parametrize("anchor", ["top_left", "centre", "bottom_right"])
@pytest.mark.parametrize("size", [(70, 130), (300, 1), (201, 200)])
def test_a_crop_says_beforehand_what_it_will_remove(make_editor, anchor, size):
    editor = make_editor(springs=(Spring(1, 5, 5, liquid=1), Spring(2, 150, 150, liquid=1)))
    do(editor, "rectangle", value=1, box=[3, 3, 150, 100])
    do(editor, "rectangle", value=2, layer="liquids", box=[60, 90, 140, 100])
    do(editor, "place_entity", kind="crate", at=[20, 150])

    def counts():
        world = editor.world
        filled = sum(np.count_nonzero(cells(world, layer)) for layer in world.spec.planes)
        return np.array([filled, len(list(world.all_entities())), len(world.spec.springs)])

    fields, before = {"width": size[0], "height": size[1], "anchor": anchor}, counts()
    told = do(editor, "preview_resize", **fields)
    do(editor, "resize", **fields)
    assert [told["cells"], told["entities"], told["springs"]] == (before - counts()).tolist()
