"""A world with a field of every type."""

import io

from PIL import Image

from cenote.edit.editor import Editor
from tests.helpers import do

FIELDS = [
    {"name": "hp", "type": "int", "default": 10},
    {"name": "speed", "type": "float"},
    {"name": "awake", "type": "bool"},
    {"name": "says", "type": "text"},
    {"name": "tint", "type": "colour"},
    {"name": "script", "type": "file"},
    {"name": "drops", "type": "enum", "enum": "Item"},
    {"name": "nest", "type": "point"},
    {"name": "guards", "type": "entity"},
    {"name": "badge", "type": "tile"},
    {"name": "route", "type": "list", "of": "point"},
    {
        "name": "orders",
        "type": "list",
        "of": "record",
        "fields": [{"name": "target", "type": "entity"}, {"name": "wait", "type": "float"}],
    },
]
VALUES = {
    "hp": 3,
    "speed": 2.0,
    "awake": True,
    "says": 'a "洞窟"',
    "tint": "#ff800040",
    "script": "ai/bat.gd",
    "drops": "gem",
    "nest": [70, 9],
    "guards": 1,
    "badge": {"sheet": 1, "column": 2, "row": 1, "columns": 2, "rows": 1},
    "route": [[12, 8], [90, 30]],
    "orders": [{"target": 1, "wait": 0.25}],
}


def with_typed_entities(world):
    """A zone (1) on another layer and chunk, a bat with every value (2), and one with none (3)."""
    editor = Editor(world)
    Image.new("RGB", (5, 7), "red").save(png := io.BytesIO(), "PNG")
    image = do(editor, "add_image", name="bat.png", data=png.getvalue())["image"]
    do(editor, "set_enum", name="Item", values=["coin", {"name": "gem", "icon": {"sheet": 1, "column": 1}}])
    do(editor, "set_kind", name="bat", size=[2, 1], sprite={"image": image}, fields=FIELDS)
    do(editor, "set_kind", name="zone", shape="polygon")
    do(editor, "add_entity_layer", name="triggers")
    do(editor, "place_entity", kind="zone", at=[80, 20], layer="triggers", points=[[0, -2], [4, 2], [-4, 2]])
    do(editor, "place_entity", kind="bat", at=[10, 8], name="Bruce", turn=90, flip_y=True, properties=VALUES)
    do(editor, "place_entity", kind="bat", at=[20, 8], properties={"loose": [1, "a"]})
    return world
