"""Asking how blocks behave. `set_block` changes it."""

from ...world.block_shapes import SHAPES, shape_of
from ..command import Query, Result, command
from ..editor import Editor


@command
class BlockBehaviour(Query, tag="block_behaviour"):
    """The name of a `block`'s `shape`, its `outline`, whether it `stops_liquid`, and its `properties`."""

    block: int | str

    def apply(self, editor: Editor) -> Result:
        block = editor.world.spec.block(self.block)
        shape = shape_of(block)
        facts = {"shape": shape.name, "outline": shape.outline, "stops_liquid": shape.stops_liquid}
        return {"block": block.id, "name": block.name, **facts, "properties": block.properties}


@command
class ListShapes(Query, tag="list_shapes"):
    """The `shapes` that have names, each with its `outline` and whether it `stops_liquid`."""

    def apply(self, editor: Editor) -> Result:
        shown = ("name", "outline", "stops_liquid")
        return {"shapes": [{field: getattr(shape, field) for field in shown} for shape in SHAPES.values()]}
