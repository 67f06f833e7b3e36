"""A map's tree of layers as a flat list, and the choice of the solid one."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ...errors import CenoteError
from ..naming import Names, chosen_layer
from ..parsing import MAX_DEPTH
from ..reading import Report
from ..solidity import unlikelihood
from . import model
from .origin import OUR_COLLIDERS, PROPERTY

_SOLID_PROPERTIES = ("solid", "collides", "collision", "collidable")


class FlatLayer(NamedTuple):
    path: str
    """Its name after those of its groups, as in `cave/ground`. No two are the same."""
    layer: model.Layer
    """With the opacity, visibility, offset and so on of its groups worked in."""


def flatten(tiled_map: model.Map) -> list[FlatLayer]:
    """Back to front. The colliders of our own export follow from its blocks, and are left out."""
    paths = Names()
    leaves = _leaves(model.Layer("group", layers=tiled_map.layers), ())
    return [
        FlatLayer(paths.claim("/".join(path)), layer)
        for path, layer in leaves
        if layer.values.get(PROPERTY) != OUR_COLLIDERS
    ]


def _leaves(group: model.Layer, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], model.Layer]]:
    if len(path) > MAX_DEPTH:
        raise CenoteError(f"its groups are nested more than {MAX_DEPTH} deep")
    for child in group.layers:
        layer = replace(
            child,
            visible=child.visible and group.visible,
            locked=child.locked or group.locked,
            opacity=min(max(child.opacity, 0.0), 1.0) * group.opacity,
            offsetx=child.offsetx + group.offsetx,
            offsety=child.offsety + group.offsety,
            parallaxx=child.parallaxx * group.parallaxx,
            parallaxy=child.parallaxy * group.parallaxy,
            tintcolor=_both_tints(child.tintcolor, group.tintcolor),
        )
        if layer.type == "group":
            yield from _leaves(layer, (*path, layer.name))
        else:
            yield (*path, layer.name), layer


def tint_of(text: str) -> tuple[int, ...]:
    """Red, green, blue and alpha."""
    found = re.fullmatch(r"#?([0-9a-f]{2})?([0-9a-f]{6})", text.lower())
    return tuple(bytes.fromhex(found[2] + (found[1] or "ff") if found else "ffffffff"))


def _both_tints(one: str, other: str) -> str:
    *colour, alpha = (round(a * b / 255) for a, b in zip(tint_of(one), tint_of(other), strict=True))
    return f"#{bytes([alpha, *colour]).hex()}" if one and other else one or other


def drawn_layers(layers: Sequence[FlatLayer]) -> list[FlatLayer]:
    """Those that become a world's layers."""
    return [flat for flat in layers if flat.layer.type == "tilelayer" or flat.layer.image]


def tile_layers(layers: Sequence[FlatLayer]) -> list[FlatLayer]:
    return [flat for flat in layers if flat.layer.type == "tilelayer"]


def solid_layer(layers: Sequence[FlatLayer], wanted: str) -> FlatLayer | None:
    """The user's choice among tile layers."""
    place = chosen_layer(wanted, [flat.path for flat in layers], "tile layer")
    return None if place is None else layers[place]


def likeliest_solid(layers: Sequence[FlatLayer], is_empty: Callable[[int], bool]) -> FlatLayer | None:
    """An empty layer wins only if it is marked as solid, or called `blocks`."""

    def rank(place: int) -> tuple[bool, tuple[bool, int], bool]:
        layer = layers[place].layer
        return not _is_marked_solid(layer), unlikelihood(layer.name), not layer.visible

    ranked = sorted(range(len(layers)), key=rank)
    for place in ranked:
        layer = layers[place].layer
        if _is_marked_solid(layer) or layer.name == "blocks" or not is_empty(place):
            return layers[place]
    return layers[ranked[0]] if ranked else None


def _is_marked_solid(layer: model.Layer) -> bool:
    values = layer.values.items()
    return any(key.casefold() in _SOLID_PROPERTIES and value in (True, "true") for key, value in values)


def whole_cell_shift(layer: model.Layer, tiled_map: model.Map) -> tuple[int, int] | None:
    """A tile layer's offset in cells, if that is a whole number of them."""
    x, y = layer.x + layer.offsetx / tiled_map.tilewidth, layer.y + layer.offsety / tiled_map.tileheight
    return (int(x), int(y)) if x.is_integer() and y.is_integer() else None


def note_losses(flat: FlatLayer, report: Report) -> None:
    layer = flat.layer
    if layer.type not in ("tilelayer", "objectgroup") and not layer.image:
        kind = "Empty image layer" if layer.type == "imagelayer" else "Unknown kind of layer"
        report.note(f"{kind} {flat.path!r} was left out.")
        return
    losses = {
        "parallax is": layer.type == "objectgroup" and (layer.parallaxx, layer.parallaxy) != (1, 1),
        "tint is": layer.type == "objectgroup" and min(tint_of(layer.tintcolor)) < 255,
        f"blend mode ({layer.mode[:20]}) is": layer.mode != "normal",
        "custom properties are": bool(layer.properties),
        "opacity is": bool(layer.objects) and layer.opacity < 1,
    }
    for loss, applies in losses.items():
        if applies:
            report.note(f"Layer {flat.path!r}: its {loss} not kept.")
