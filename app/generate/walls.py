"""The layer that takes a recipe's back walls and decorations."""

from ..world.spec import BLOCKS, Spec


def wall_plane(spec: Spec) -> int:
    """The one called walls, or else the nearest behind the blocks. 0 if there is none."""
    layers = [layer for layer in spec.layers if not layer.stand_in]
    behind = layers[: [layer.id for layer in layers].index(BLOCKS)]
    named = [layer for layer in layers if layer.name.casefold() == "walls"]
    return next((layer.id for layer in (*named, *reversed(behind))), 0)
