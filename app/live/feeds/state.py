"""The world's tables, its file and its clock."""

import hashlib
from collections.abc import Iterator
from typing import Any

import msgspec

from ...tiles.look import appearance
from ...world.block_shapes import shape_of
from ...world.blocks import Block
from ...world.spec import SKY_COLOURS, Spec
from ..feed import Feed, Message, feed


@feed
class SpecFeed(Feed):
    order = 0

    def messages(self) -> Iterator[Message]:
        spec = self.world.spec
        store, watch = self.world.store, self.live.editor.file
        file = {
            "name": store.path.stem,
            "identity": store.identity,
            "replacements": watch.replacements,
            "problem": watch.problem,
        }
        if self.is_new("file", file):
            yield {"type": "file", **file}
        if self.is_new("spec", spec):
            yield {"type": "spec", "spec": _for_page(spec)}
        if self.is_new("damaged", damaged := self.world.damaged()):
            yield {"type": "damaged", "chunks": damaged}


@feed
class StateFeed(Feed):
    order = 90

    def messages(self) -> Iterator[Message]:
        clock, busy, history = self.live.clock, self.live.busy, self.live.editor.history
        state = {
            "step": self.world.step,
            "playing": clock.playing,
            "speed": clock.speed,
            "stopped_because": clock.stopped_because,
            "moved_on": history.has_moved_on,
            "busy": busy and {"label": busy[0], "share": busy[1]},
        }
        if self.is_new("state", state):
            yield {"type": "state", **state}


def _for_page(spec: Spec) -> dict[str, Any]:
    """With every default written out, and without the blocks' rules, which are most of its size."""
    tables = ("layers", "sheets", "liquids", "reactions", "stamps")
    return msgspec.structs.asdict(spec) | {
        **{table: [msgspec.structs.asdict(row) for row in getattr(spec, table)] for table in tables},
        "blocks": [
            {
                "id": block.id,
                "name": block.name,
                "group": block.group,
                "turned": block.turned,
                "tile": _tile(block),
                "shape": None if block.shape == "solid" else (shape_of(block).name, shape_of(block).outline),
            }
            for block in spec.blocks
        ],
        "overhang": spec.overhang,
        "cell_pixels": spec.cell_pixels,
        "sky_colours": SKY_COLOURS,
        "look": hashlib.sha256(msgspec.json.encode(appearance(spec))).hexdigest()[:16],
    }


def _tile(block: Block) -> tuple[int, int] | None:
    return (block.sprites[0].sheet, block.sprites[0].index) if block.sprites and not block.rules else None
