"""Asking how blocks behave. `set_block` changes it."""

from ...world.block_shapes import SHAPES, shape_of
from .. import results
from ..command import Query, command
from ..editor import Editor


@command
class BlockBehaviour(Query, tag="block_behaviour"):
    """The name of a `block`'s `shape`, its `outline`, whether it `stops_liquid`, and its `properties`."""

    block: int | str

    def apply(self, editor: Editor) -> results.Behaviour:
        block = editor.world.spec.block(self.block)
        shape = shape_of(block)
        return {
            "block": block.id,
            "name": block.name,
            "shape": shape.name,
            "outline": shape.outline,
            "stops_liquid": shape.stops_liquid,
            "properties": block.properties,
        }


@command
class ListShapes(Query, tag="list_shapes"):
    """The `shapes` that have names, each with its `outline` and whether it `stops_liquid`."""

    def apply(self, editor: Editor) -> results.ShapeList:
        return {
            "shapes": [
                {"name": shape.name, "outline": shape.outline, "stops_liquid": shape.stops_liquid}
                for shape in SHAPES.values()
            ]
        }
