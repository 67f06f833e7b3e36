"""Random commands of every kind, with the simulation running between them, undo and redo exactly."""

import base64
import io
import random

from PIL import Image

from cenote.edit.command import Edit, commands
from cenote.errors import CenoteError
from tests.helpers import cells, do, state

ROCK = base64.b64encode(b"bands = [{ top = 0, block = 1 }]\ncaverns = [{ share = 0.4, size = 9 }]").decode()
RULE = {
    "pattern": [{"x": 0, "y": 1, "block": 1}],
    "variants": [{"tiles": [{"sheet": 1, "index": 5, "x": 3}]}],
}
FIELDS = [{"name": type_, "type": type_} for type_ in ("int", "point", "entity")]


def last(rows):
    return rows[-1].id if rows else 0


def random_sheet(rng):
    Image.frombytes("RGB", (16, 8), rng.randbytes(16 * 8 * 3)).save(png := io.BytesIO(), "PNG")
    return {"files": {"art.png": base64.b64encode(png.getvalue()).decode()}, "cell_size": 8}


def random_commands(rng, world):
    """One of each kind, by op."""

    def point():
        return [rng.randrange(-5, world.spec.width + 5), rng.randrange(-5, world.spec.height + 5)]

    def box():
        return [*point(), rng.randint(1, 80), rng.randint(1, 80)]

    layer, name = rng.choice(list(world.spec.planes)), rng.choice("abcd")
    selection = [
        {"box": box()},
        rng.choice([{"box": box()}, {"wand": point()}]) | {"subtract": rng.random() < 0.3},
    ]
    limits = rng.choice([{}, {}, {"only": rng.randrange(2)}, {"selection": selection}])
    paint = {"layer": layer, "value": rng.randrange(5), **limits}
    brush = {**paint, "points": [point(), point(), point()], "size": rng.randint(1, 20)}
    tile = {"value": rng.choice([1, "flower"]), "layer": "blocks", "flip": rng.randrange(8)}
    turn = {"flip_x": rng.random() < 0.5, "turns": rng.randrange(4), "transparent": rng.random() < 0.5}
    stamp = rng.choice([stamp.name for stamp in world.spec.stamps] or [None])
    entity = rng.choice([entity.id for entity in world.all_entities()] or [0])
    liquid, block = world.spec.liquids[-1].id, world.spec.blocks[-1].id
    sheet = rng.choice([sheet.id for sheet in world.spec.sheets[1:]] or [0])
    ruled = rng.choice([layer.name for layer in world.spec.layers if layer.rules] or ["none"])
    reactions = [{"liquid": one.liquid, "touching": one.touching} for one in world.spec.reactions]
    return {
        "paint": {**brush, "stroke": rng.choice([None, "one"])},
        "spray": {**brush, "seed": rng.randrange(99)},
        "rectangle": {**paint, "box": box(), "outline": rng.randrange(3)},
        "ellipse": {**rng.choice([paint, tile]), "box": box(), "outline": rng.randrange(3)},
        "set_cells": {"layer": layer, "at": point(), "width": 2, "cells": "AQACAAAAAwA="},
        "fill": {**paint, "at": point()},
        "replace": {**paint, "old": rng.randrange(1, 5)},
        "pour": {"at": point(), "value": rng.randint(1, 6), "max_fill": 20_000},
        "cut": {"selection": selection},
        "delete": {"selection": selection, "layers": [layer]},
        "move": {"selection": selection, "by": [rng.randint(-70, 70), rng.randint(-70, 70)], **turn},
        "flip": {"selection": selection, "axis": rng.choice("xy")},
        "rotate": {"selection": selection},
        "paste": {"at": point(), "stamp": rng.choice([stamp, None]), **turn},
        "save_stamp": {"name": name, "selection": selection},
        "rename_stamp": {"stamp": stamp, "name": name},
        "remove_stamp": {"stamp": stamp},
        "add_layer": {"name": name, "position": rng.randrange(3)},
        "set_layer": {"layer": layer, "locked": rng.random() < 0.2, "position": rng.randrange(3)},
        "add_rule_layer": {"name": f"ruled {name}", "groups": [{"name": name, "rules": [RULE]}]},
        "set_rules": {"layer": ruled, "seed": rng.randrange(99)},
        "bake_layer": {"layer": ruled},
        "remove_layer": {"layer": layer},
        "set_world": {"model": rng.choice(["classic", "level"]), "drain_depth": rng.randrange(4)},
        "set_liquids": {"reactions": [{"liquid": 1, "touching": rng.randint(2, 6), "gives_block": 2}]},
        "resize": {
            "width": rng.randint(60, 150),
            "height": rng.randint(60, 150),
            "anchor": rng.choice(["top_left", "centre", "bottom_right"]),
        },
        "place_entity": {"kind": rng.choice(["crate", "creature", "a", "b"]), "at": point()},
        "edit_entity": {"entity": entity, "at": point()},
        "delete_entity": {"entity": entity},
        "set_kind": {"name": name, "fields": rng.sample(FIELDS, 2), "discard": True},
        "remove_kind": {"kind": last(world.spec.kinds), "entities": rng.choice(["keep", "delete"])},
        "set_enum": {"name": name, "values": rng.sample("xyz", 2)},
        "remove_enum": {"enum": last(world.spec.enums)},
        "add_image": {"name": name, "data": random_sheet(rng)["files"]["art.png"]},
        "remove_image": {"image": last(world.spec.images)},
        "add_entity_layer": {"name": f"things {name}"},
        "set_entity_layer": {"layer": last(world.spec.entity_layers), "visible": rng.random() < 0.5},
        "remove_entity_layer": {"layer": last(world.spec.entity_layers)},
        "add_liquid": {"name": name},
        "set_liquid": {"liquid": liquid, "density": rng.randint(1, 3)},
        "remove_liquid": {"liquid": liquid},
        "set_reaction": {"liquid": 3, "touching": liquid, "gives_block": 2},
        "remove_reaction": rng.choice(reactions or [{}]),
        "add_materials": {"names": [rng.choice(["sand", "fire", "acid"])]},
        "add_spring": {"at": point(), "liquid": liquid},
        "set_spring": {"spring": 1, "rate": 0.5},
        "remove_spring": {"spring": 1},
        "set_block": {"block": block, "group": name},
        "copy_block": {"block": 1},
        "remove_block": {"block": block},
        "add_tileset": {**random_sheet(rng), "name": name},
        "replace_sheet": {**random_sheet(rng), "sheet": sheet},
        "make_autotile": {"sheet": 1, "box": [rng.randrange(5), 0, 3, 3]},
        "set_tile": {"sheet": 1, "index": 46, "frames": [{"index": rng.randrange(9), "ms": 50}]},
        "unlink_sheet": {"sheet": 1},
        "rename_sheet": {"sheet": sheet, "name": name},
        "remove_sheet": {"sheet": sheet},
        "regenerate": {"selection": [{"box": box()}], "seed": rng.randrange(99), "toml": ROCK},
        "settle": {"limit": 3},
        "restore_snapshot": {"name": "first"},
    }


def test_undoing_everything_gives_the_first_world_and_redoing_gives_the_last(make_editor):
    applied = set()
    for seed in range(6):
        applied |= edit_undo_and_redo(random.Random(seed), make_editor(130, 100))
    assert applied == {op for op, kind in commands().items() if issubclass(kind, Edit)} - {"resolve"}


def edit_undo_and_redo(rng, editor):
    """Gives the ops that were applied, not refused."""
    applied = set()
    world, history = editor.world, editor.history
    moments = [state(world)]  # The world just before each entry of the history, and at the end.
    do(editor, "ellipse", layer="liquids", value=1, box=[20, 10, 90, 60])
    do(editor, "take_snapshot", name="first")
    ops = list(random_commands(rng, world)) * 3
    rng.shuffle(ops)
    for op in ops:
        before, entries = state(world), len(history.done)
        try:
            do(editor, op, **random_commands(rng, world)[op])
            applied.add(op)
        except CenoteError:
            assert state(world) == before, f"a refused {op} changed the world"
        moments += [before] * (len(history.done) - entries)
        assert not (cells(world).astype(bool) & cells(world, "liquids").astype(bool)).any()
        if rng.random() < 0.3:
            do(editor, "step", count=rng.randint(1, 4))
    moments.append(state(world))
    assert len(moments) > len(ops) / 2 and world.step > 0
    for moment in reversed(moments[:-1]):
        do(editor, "undo")
        assert state(world) == moment
    for moment in moments[1:]:
        do(editor, "redo")
        assert state(world) == moment
    return applied
