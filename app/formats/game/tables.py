"""A world's settings and materials as the runtimes read them, with every default written out."""

from typing import Any

from ...liquids.rules import Change, rules_of, threshold
from ...world.spec import SKY_COLOURS, Layer, Spec


def settings(spec: Spec) -> dict[str, Any]:
    return {
        "width": spec.width,
        "height": spec.height,
        "seed": str(spec.seed),
        "model": spec.model,
        "drain_depth": spec.drain_depth,
        "home": spec.home or (spec.width // 2, spec.height // 2),
        "background": spec.background,
        "sky_rows": spec.sky_rows,
        "sky_colours": SKY_COLOURS,
        "cell_pixels": spec.cell_pixels,
        "layers": [_layer(spec, layer) for layer in spec.layers],
    }


def _layer(spec: Spec, layer: Layer) -> dict[str, Any]:
    """Lengths are in cells, and the origin of parallax is worked into the offset."""
    (across, down), image = spec.cell_pixels, layer.image
    axes = zip(layer.offset, layer.parallax, spec.parallax_origin, spec.cell_pixels, strict=True)
    return {
        **_fields(layer, "id", "name", "visible", "opacity", "tint", "parallax"),
        "offset": [(offset - (1 - factor) * origin) / side for offset, factor, origin, side in axes],
        "image": image
        and {
            "width": image.width / across,
            "height": image.height / down,
            **_fields(image, "repeat_x", "repeat_y"),
        },
    }


def materials(spec: Spec) -> dict[str, Any]:
    rules = rules_of(spec)
    ranked = {each.id: {"rank": rank, **each._asdict()} for rank, each in enumerate(rules.materials, 1)}
    shown = ("name", "colour", "opacity", "glow", "buoyancy", "velocity_kept", "density")
    return {
        "liquids": [
            {**ranked[each.id], **_fields(each, *shown), "flickers": each.glow and each.fades > 0}
            for each in spec.liquids
        ],
        "changes": [_change(each) for each in rules.changes],
        "springs": [
            {
                **_fields(each, "x", "y", "width", "height", "takes"),
                "liquid": each.liquid or 0,
                "rate": threshold(each.rate),
            }
            for each in rules.springs
        ],
    }


def _change(change: Change) -> dict[str, Any]:
    names = ("liquid", "block", "touching", "touching_block", "gives_liquid", "gives_block")
    ids = (*change.subject, *(change.cause or (0, 0)), *change.result)
    sides = "any" if change.sideways else "vertical" if change.cause else "none"
    return {**dict(zip(names, ids, strict=True)), "sides": sides, "chance": change.chance}


def _fields(record: object, *names: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}
