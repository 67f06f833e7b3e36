"""A stamp, and the clipboard within one world, go on meaning the same blocks, liquids and layers."""

import base64
import shutil
from dataclasses import replace

import pytest

from cenote.edit.editor import Editor
from cenote.errors import CenoteError
from cenote.world.grid import Rect
from cenote.world.world import World
from tests.helpers import ROOT, cells, cenote, do

BOX = [{"box": [0, 0, 2, 1]}]


@pytest.fixture
def editor(make_editor):
    """At (0, 0), the block `peat` on `blocks` and on `deco`; at (1, 0), the liquid `brine`."""
    editor = make_editor(20, 20)
    do(editor, "set_block", block=do(editor, "copy_block", block=1)["block"], name="peat")
    do(editor, "add_layer", name="deco")
    do(editor, "add_liquid", name="brine")
    for layer, value, x in (("blocks", "peat", 0), ("deco", "peat", 0), ("liquids", "brine", 1)):
        do(editor, "paint", layer=layer, value=value, points=[[x, 0]])
    return editor


@pytest.fixture(params=["stamp", "clipboard", "clip"])
def source(request, editor):
    """The fields of a `paste` of those two cells."""
    if request.param == "stamp":
        do(editor, "save_stamp", name="hut", selection=BOX)
        return {"stamp": "hut"}
    clip = base64.b64encode(do(editor, "copy", selection=BOX)["clip"]).decode()
    return {"clip": clip} if request.param == "clip" else {}


def at(editor, y):
    world = editor.world
    found = {
        name: world.read(plane, Rect(0, y, 2, 1))[0].tolist() for name, plane in world.spec.planes.items()
    }
    return {name: row for name, row in found.items() if any(row)}


def test_renaming_and_giving_the_old_names_to_others(editor, source):
    do(editor, "set_block", block="peat", name="lichen")
    do(editor, "set_block", block=2, name="peat")
    do(editor, "set_liquid", liquid="brine", name="tears")
    do(editor, "add_liquid", name="brine")
    do(editor, "set_layer", layer="deco", name="front")
    do(editor, "set_layer", layer="walls", name="deco")
    assert do(editor, "paste", at=[0, 5], **source) == {}
    assert at(editor, 5) == at(editor, 0) != {}
    do(editor, "paste", at=[0, 6], layers=["front", "blocks"], **source)
    assert at(editor, 6).keys() == {"front", "blocks"}


def test_a_successor_with_the_same_id_and_name_is_another_thing(editor, source):
    before = editor.world.spec
    do(editor, "remove_layer", layer="deco")
    do(editor, "add_layer", name="deco")
    do(editor, "remove_liquid", liquid="brine")
    do(editor, "add_liquid", name="brine")
    assert (editor.world.spec.layers, editor.world.spec.liquids) == (before.layers, before.liquids)
    do(editor, "rectangle", layer="deco", value=3, box=[0, 5, 2, 1])
    do(editor, "rectangle", layer="liquids", value=1, box=[0, 5, 2, 1])
    assert do(editor, "paste", at=[0, 5], **source) == {"missing": ["liquid brine", "layer deco"]}
    assert at(editor, 5) == {"blocks": [before.block("peat").id, 0], "deco": [3, 3], "liquids": [0, 1]}
    for _ in range(7):
        do(editor, "undo")
    assert do(editor, "paste", at=[0, 5], **source) == {}
    assert at(editor, 5) == at(editor, 0)


def test_the_clipboard_outlives_an_undone_block_and_erases_nothing_in_its_place(make_editor):
    editor = make_editor(20, 20)
    first = do(editor, "copy_block", block=1)["block"]
    do(editor, "paint", value=first, points=[[0, 0]])
    do(editor, "copy", selection=BOX)
    name = editor.world.spec.block(first).name
    do(editor, "undo")
    do(editor, "undo")
    assert do(editor, "copy_block", block=2)["block"] == first
    do(editor, "rectangle", value=3, box=[0, 5, 2, 1])
    assert do(editor, "paste", at=[0, 5]) == {"missing": [f"block {name}"]}
    assert at(editor, 5) == {"blocks": [3, 0]}


def test_a_block_or_its_sheet_stays_while_a_stamp_holds_it(editor):
    do(editor, "save_stamp", name="hut", selection=BOX)
    do(editor, "delete", selection=BOX)
    do(editor, "set_block", block="peat", name="lichen")
    with pytest.raises(CenoteError, match="lichen is still in the stamp 'hut'"):
        do(editor, "remove_block", block="lichen")
    do(editor, "remove_stamp", stamp="hut")
    do(editor, "remove_block", block="lichen")


def test_a_snapshot_brings_back_its_own_names(editor):
    do(editor, "save_stamp", name="hut", selection=BOX)
    do(editor, "take_snapshot", name="then")
    do(editor, "remove_layer", layer="deco")
    do(editor, "restore_snapshot", name="then")
    assert do(editor, "paste", stamp="hut", at=[0, 5]) == {}
    assert at(editor, 5) == at(editor, 0)


def test_another_world_goes_by_the_names_at_the_time_of_copying(editor, make_editor):
    do(editor, "paint", value=1, points=[[0, 0]])
    do(editor, "set_block", block=2, name="spare")
    do(editor, "set_block", block=1, name=(other := make_editor(2, 1)).world.spec.block(2).name)
    clip = base64.b64encode(do(editor, "copy", selection=BOX, layers=["blocks"])["clip"]).decode()
    do(other, "paste", clip=clip, at=[0, 0])
    assert at(other, 0) == {"blocks": [2, 0]}


def test_a_stamp_of_format_1_follows_too(tmp_path):
    path = shutil.copyfile(ROOT / "tests" / "fixtures" / "format-1.cenote", tmp_path / "old.cenote")
    stored = path.read_bytes()
    with World(path, writable=False) as world:
        assert do(Editor(world), "preview_clip", stamp="cup")["missing"] == []
    assert path.read_bytes() == stored
    with World(path) as world:
        editor, name = Editor(world), world.spec.block(300).name
        do(editor, "set_block", block=300, name="renamed")
        do(editor, "set_block", block=2, name=name)
        do(editor, "set_liquid", liquid="ichor", name="gore")
        do(editor, "set_liquid", liquid="water", name="ichor")
    with World(path) as world:
        assert do(Editor(world), "paste", stamp="cup", at=[0, 0]) == {}
        for layer in ("blocks", "liquids"):
            assert (cells(world, layer)[:4, :6] == cells(world, layer)[62:66, 61:67]).all(), layer


def test_a_clip_from_before_the_lineage_follows_its_layers(make_editor):
    editor = make_editor(20, 20)
    do(editor, "paint", layer="walls", value=2, points=[[0, 0]])
    do(editor, "copy", selection=BOX)
    editor.clipboard = replace(editor.clipboard, identities=None)
    do(editor, "set_layer", layer="walls", name="back")
    do(editor, "add_layer", name="walls")
    do(editor, "paste", at=[0, 5])
    assert at(editor, 5) == {"back": [2, 0]}


def test_a_recipe_takes_a_stamp_under_todays_names(editor, tmp_path):
    do(editor, "save_stamp", name="hut", selection=BOX)
    do(editor, "set_block", block="peat", name="lichen")
    do(editor, "set_layer", layer="deco", name="front")
    do(
        editor,
        "set_liquid",
        liquid="brine",
        fades=0.5,
        fades_to=do(editor, "add_liquid", name="salt")["liquid"],
    )
    (tmp_path / "r.toml").write_text(
        'bands = [{ top = 0, block = "stone" }]\n'
        '[[structures]]\nname = "hut"\nplace = "buried"\nspacing = 16\n'
        'stamp = { world = "world-0.cenote", name = "hut" }'
    )
    made = cenote("new", tmp_path / "new.cenote", "--size", "64x64", "--recipe", tmp_path / "r.toml")
    assert made.returncode == 0, made.stderr
    with World(tmp_path / "new.cenote") as world:
        assert cells(world, "front").max() == world.spec.block("lichen").id
        assert world.spec.liquid("brine").fades_to == world.spec.liquid("salt").id
