"""Giving a world the level's blocks, layers, rules and kinds."""

import io
from typing import Any

import backdrops
from PIL import Image
from tiles import CELL, COLUMNS, SLOPES, Sheet, draw_sheet

from cenote import OpenWorld

BLOCKS: dict[str, dict[str, Any]] = {
    "earth": {},
    "brick": {},
    "plank": {"shape": "one_way"},
    "ladder": {"shape": "ladder"},
    "rock": {},
    "cinder": {},
    "frieze": {},
    "sluice": {},
    "ramp": {"shape": "slope_bottom_right"},
    "slab": {"shape": "half_bottom"},
    "spikes": {"shape": [[0, 1], [0.2, 0.4], [0.8, 0.4], [1, 1]], "properties": {"damage": 1}},
    "torch": {"shape": "none", "properties": {"light": 1.3}},
    "tree": {"shape": "none"},
} | {name: {"shape": name} for name in SLOPES}
OVERSIZED = {"tree": [4, 10, 4, 0], "torch": [0, 1, 0, 0], "vine": [0, 0, 0, 2]} | {
    f"{name} top": [0, 0, 0, 1] for name in SLOPES
}
FRAME_MS = {"torch": 110, "grass": 420, "poppy": 380, "daisy": 460}


class Art:
    def __init__(self, world: OpenWorld) -> None:
        self._world, self._drawn = world, draw_sheet()
        world.do("remove_reaction", liquid="magma", touching="groundwater")
        world.do("remove_sheet", sheet="built-in")
        files = {"falls.png": _png(self._drawn.picture)}
        added = world.do("add_tileset", files=files, cell_size=CELL, margin=0, spacing=0, layout="plain")
        self._sheet = world.do("block_rules", block=added["blocks"][0])["block"]["sprites"][0]["sheet"]
        self.ids = dict(zip(BLOCKS, added["blocks"], strict=False))
        for spare in added["blocks"][len(BLOCKS) :]:
            world.do("remove_block", block=spare)
        self._add_blocks()
        self._add_layers()
        self._add_rules()
        self._add_kinds(self._drawn)

    def _tiles(self, name: str) -> list[int]:
        """An oversized tile is known by the cell that it stands on."""
        left, top, _, _ = OVERSIZED.get(name, [0] * 4)
        return [corner + top * COLUMNS + left for corner in self._drawn.places[name]]

    def _sprites(self, name: str) -> list[dict[str, int]]:
        tiles = self._tiles(name)[: 1 if name in FRAME_MS else None]
        return [{"sheet": self._sheet, "index": index} for index in tiles]

    def _add_blocks(self) -> None:
        do = self._world.do
        for name, overhang in OVERSIZED.items():
            for sprite in self._sprites(name):
                do("set_tile", **sprite, overhang=overhang)
        for name, ms in FRAME_MS.items():
            do(
                "set_tile",
                **self._sprites(name)[0],
                frames=[{"index": n, "ms": ms} for n in self._tiles(name)],
            )
        for name, fields in BLOCKS.items():
            do("set_block", block=self.ids[name], name=name, sprites=self._sprites(name), **fields)

    def _add_layers(self) -> None:
        do = self._world.do
        for position, (draw, parallax, tint) in enumerate(
            [
                (backdrops.sky, [0.03, 0.3], "#ffffff"),
                (backdrops.mountains, [0.15, 0.45], "#ffffff"),
                (backdrops.jungle, [0.4, 0.7], "#5c5484"),
            ]
        ):
            do("add_layer", name=draw.__name__, image=_png(draw()), position=position)
            do("set_layer", layer=draw.__name__, parallax=parallax, tint=tint, repeat_x=True)
        do("set_layer", layer="sky", offset=[0, -backdrops.HEADROOM])
        do("set_world", parallax_origin=[320, 250])
        do("set_layer", layer="walls", tint="#8c84a4")
        do("add_layer", name="trees", position=3)

    def _add_rules(self) -> None:
        """They mend the picture wherever the player digs."""

        def rule(name: str, tests: dict[tuple[int, int], str], **fields: Any) -> dict[str, Any]:
            pattern = [{"x": x, "y": y, "set": wanted} for (x, y), wanted in tests.items()]
            variants = [{"tiles": [sprite]} for sprite in self._sprites(name)]
            return {"pattern": pattern, "variants": variants, "stops": False, **fields}

        def add(
            name: str, source: str, position: int, rules: list[dict[str, Any]], **sets: list[int]
        ) -> None:
            named = [{"name": key, "blocks": blocks} for key, blocks in sets.items()]
            groups = [{"name": name, "rules": rules}]
            self._world.do(
                "add_rule_layer", name=name, source=source, position=position, sets=named, groups=groups
            )

        ids = self.ids
        sets = {name: [ids[name]] for name in ("earth", "rock", *SLOPES)}
        sets["open"] = [0, *(ids[name] for name in ("plank", "ladder", "torch", "spikes"))]
        sets |= {"air": [0], "solid": [ids[name] for name in ("earth", "rock", "brick", "frieze")]}
        floor, roof = {(0, 0): "air", (0, 1): "earth"}, {(0, 0): "air", (0, -1): "solid"}
        behind = [
            rule("poppy", floor, chance=0.1, seed=1, stops=True),
            rule("daisy", floor, chance=0.08, seed=2, stops=True),
            rule("mushroom", {(0, 0): "air", (0, 1): "rock"}, chance=0.2, seed=3, stops=True),
            rule("grass", floor, chance=0.6, seed=4, offset_x=[-2, 2]),
            rule("vine", roof | {(0, 2): "air"}, chance=0.55, seed=5, noise={"size": 6, "cover": 0.5}),
        ]
        add("plants", "blocks", 5, behind, **sets)
        edges = [
            *(rule(f"{name} top", {(0, 0): name}) for name in SLOPES),
            rule("turf top", {(0, 0): "earth", (0, -1): "open"}),
            rule("ledge", {(0, 0): "rock", (0, -1): "open"}),
            rule("side", {(0, 0): "solid", (-1, 0): "open"}, flip_x=True),
            rule("underside", {(0, 0): "solid", (0, 1): "open"}),
        ]
        add("edges", "blocks", 7, edges, **sets)

    def _add_kinds(self, drawn: Sheet) -> None:
        """The web game knows the fields `says`, `worth` and `opens`."""
        says, worth = (
            {"name": "says", "type": "text"},
            {"name": "worth", "type": "int", "default": 1, "min": 1},
        )
        self._world.do("set_kind", name="gate", colour="#e0a060")
        opens = {"name": "opens", "type": "entity", "kinds": ["gate"], "required": True}
        kinds = {
            "gem": (1, [worth]),
            "sign": (2, [says]),
            "lever": (2, [opens, says]),
            "idol": (2, [worth, says]),
        }
        for name, (side, fields) in kinds.items():
            row, column = divmod(drawn.places[name][0], COLUMNS)
            sprite = {"sheet": self._sheet, "column": column, "row": row, "columns": side, "rows": side}
            self._world.do("set_kind", name=name, size=[side, side], sprite=sprite, fields=fields)


def _png(picture: Image.Image) -> bytes:
    picture.save(file := io.BytesIO(), "PNG")
    return file.getvalue()
