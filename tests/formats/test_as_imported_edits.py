"""Whatever is done to a world, the map that it gives back shows the same when it is imported again."""

import random
import sqlite3
from contextlib import closing, suppress

import pytest

from cenote.edit.editor import Editor
from cenote.entities.geometry import in_world
from cenote.errors import CenoteError
from cenote.world.world import World
from tests.formats.export_scene import difference, export, pixels
from tests.formats.maps import layer, tmx
from tests.formats.returning import layers_of, objects_of, properties_of, read_by_tiled
from tests.formats.test_as_imported import ROCK, rich_map
from tests.helpers import cenote, do


def random_edit(world, dice):
    spec, entities = world.spec, list(world.all_entities())
    cell = [dice.randrange(spec.width), dice.randrange(spec.height)]
    tiles = {"layer": dice.choice(spec.layers).name}
    one = {"entity": dice.choice(entities).id if entities else 0}
    place = {"at": [dice.uniform(0.1, spec.width - 0.1), dice.uniform(0.1, spec.height - 0.1)]}
    anchor = dice.choice(["centre", "bottom_right", "top"])
    return dice.choice(
        [
            ("paint", tiles | {"value": dice.randrange(9), "points": [cell], "flip": dice.randrange(8)}),
            ("set_layer", tiles | {"position": dice.randrange(4)}),
            ("set_layer", tiles | {"opacity": dice.choice([0.25, 1]), "offset": [dice.randrange(3), 0]}),
            ("add_layer", {"name": f"new {dice.random()}", "position": dice.randrange(4)}),
            ("resize", {"width": spec.width + 2, "height": spec.height + 1, "anchor": anchor}),
            ("place_entity", place | {"kind": dice.choice(list(spec.all_kinds))}),
            ("edit_entity", one | place),
            ("edit_entity", one | {"size": [dice.uniform(0.5, 2), 1.5]}),
            (
                "edit_entity",
                one | {"turn": dice.randrange(360), "flip_x": True, "flip_y": dice.random() < 0.5},
            ),
            ("edit_entity", one | {"layer": dice.choice(spec.entity_layers).id}),
            ("edit_entity", one | {"shape": "polygon", "points": [[-1, 0], [1, dice.random()], [0, -1]]}),
            ("delete_entity", one),
            ("undo", {}),
        ]
    )


def figures(world):
    """Each entity's kind, name, layer and outline. Ids may differ."""
    spec, found = world.spec, []
    layers = {each.id: each.name for each in spec.entity_layers}
    for entity in world.all_entities():
        shape = entity.shape or spec.all_kinds[entity.kind].shape
        box = [(x * entity.width / 2, y * entity.height / 2) for x in (-1, 1) for y in (-1, 1)]
        corners = [(0, 0)] if shape == "point" else entity.points or box
        outline = sorted([round(part + 1e-5, 2) for part in in_world(entity, *at)] for at in corners)
        found.append((entity.kind, entity.name, layers[entity.layer], shape, outline))
    return sorted(found)


@pytest.mark.parametrize("seed", range(12))
def test_random_edits(imported, tmp_path, seed):
    source, dice = rich_map(tmp_path), random.Random(seed)
    source.write_text(source.read_text("utf-8").replace('x="-90"', 'x="9"'), "utf-8")
    world, _ = imported(source)
    editor = Editor(world)
    for _ in range(30):
        op, fields = random_edit(world, dice)
        with suppress(CenoteError):
            do(editor, op, **fields)
    back, _ = imported(
        export(world, tmp_path / ("a.tmx", "a.tmj")[seed % 2], as_imported=True), solid="Ground"
    )
    assert figures(back) == figures(world)
    ours, theirs = (pixels(export(each, tmp_path / "a.png")) for each in (world, back))
    assert difference(ours, theirs) <= 1


def test_dressing_a_kind_changes_no_object(imported, tmp_path):
    world, _ = imported(source := rich_map(tmp_path))
    do(Editor(world), "set_kind", name="lever", sprite={"sheet": 1}, colour="#ff0000")
    assert export(world, tmp_path / "a.tmx", as_imported=True).read_bytes() == source.read_bytes()


def test_editing_one_object_gives_it_no_property_of_the_others(imported, tmp_path):
    gold = '<properties><property name="gold" type="int" value="2"/></properties>'
    objects = f'<object id="1" type="box" x="4" y="4">{gold}</object><object id="2" type="box" x="4" y="4"/>'
    world, _ = imported(tmx(tmp_path, f"<objectgroup>{objects}</objectgroup>"))
    do(Editor(world), "edit_entity", entity=2, properties={"lid": "shut"})
    after = read_by_tiled(export(world, tmp_path / "a.tmx", as_imported=True), tmp_path)
    assert properties_of(objects_of(after)[2]) == {"lid": ("string", "shut")}


def test_more_object_layers_than_a_world_has_come_back(imported, tmp_path):
    groups = (f'<objectgroup name="{n}"><object id="{n}" x="4" y="4"/></objectgroup>' for n in range(1, 260))
    world, _ = imported(source := tmx(tmp_path, *groups))
    assert export(world, tmp_path / "a.tmx", as_imported=True).read_bytes() == source.read_bytes()


def test_a_rule_layer_goes_back_as_tiles(imported, tmp_path):
    world, _ = imported(tmx(tmp_path, layer("Ground", ROCK)))
    rule = {"pattern": [{"x": 0, "y": 0, "set": "rock"}], "variants": [{"tiles": [{"sheet": 1, "index": 5}]}]}
    sets = [{"name": "rock", "blocks": [block.id for block in world.spec.blocks]}]
    do(
        Editor(world),
        "add_rule_layer",
        name="trim",
        source="blocks",
        sets=sets,
        groups=[{"name": "a", "rules": [rule]}],
    )
    after = read_by_tiled(export(world, tmp_path / "a.tmx", as_imported=True), tmp_path)
    assert layers_of(after)["trim"]["data"] == [0, 0, 6, 6, 6, 6] and len(after["tilesets"]) == 1


def test_the_copy_of_the_map_outlives_compacting_and_its_loss_is_repaired(tmp_path):
    source, path, out = rich_map(tmp_path), tmp_path / "a.cenote", tmp_path / "a.tmx"
    for command in (("import", source, path), ("compact", path), ("export", path, out, "--as-imported")):
        assert cenote(*command).returncode == 0
    with World(path, writable=False) as world:
        assets = [world.spec.imported.asset, world.spec.images[0].asset]
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE assets SET data = x'00' WHERE name IN (?, ?)", assets)
    assert "is damaged" in cenote("export", path, out, "--as-imported").stderr
    assert "'map.tmx' is damaged" in cenote("info", path).stderr
    lost = cenote("repair", path, tmp_path / "b.cenote").stdout
    assert "the copy of map.tmx" in lost and "the image 'rock 2'" in lost
    assert not cenote("info", tmp_path / "b.cenote").stderr
