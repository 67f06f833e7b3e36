"""A world's settings and materials as the runtimes read them, with every default written out."""

from typing import Any

from ...world.spec import SKY_COLOURS, Spec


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
        "layers": [_fields(layer, "id", "name", "visible", "opacity") for layer in spec.layers],
    }


def materials(spec: Spec) -> dict[str, Any]:
    by_density = sorted(spec.liquids, key=lambda liquid: (liquid.density, liquid.id))
    shown = ("id", "name", "colour", "opacity", "glow", "buoyancy", "velocity_kept", "density", "moves")
    changes = [
        (*each.subject, *each.cause, *each.result, each.sides, _threshold(each.chance))
        for each in spec.reactions
        if each.enabled
    ] + [
        (each.id, 0, 0, 0, each.fades_to or 0, 0, "none", _threshold(each.fades))
        for each in sorted(spec.liquids, key=lambda liquid: liquid.id)
        if each.fades
    ]
    names = (
        "liquid",
        "block",
        "touching",
        "touching_block",
        "gives_liquid",
        "gives_block",
        "sides",
        "chance",
    )
    return {
        "liquids": [
            {
                **_fields(liquid, *shown),
                "rank": by_density.index(liquid) + 1,
                "viscosity": _threshold(liquid.viscosity),
                "flickers": liquid.glow and liquid.fades > 0,
            }
            for liquid in spec.liquids
        ],
        "changes": [dict(zip(names, change, strict=True)) for change in changes],
        "springs": [
            {
                **_fields(spring, "x", "y", "width", "height", "takes"),
                "liquid": spring.liquid or 0,
                "rate": _threshold(spring.rate),
            }
            for spring in spec.springs
            if spring.enabled
        ],
    }


def _threshold(share: float) -> int:
    return max(1, int(share * 65536 + 0.5)) if share else 0


def _fields(record: object, *names: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}
